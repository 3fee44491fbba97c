"""What earlier reviews of a game found, in the user's cache folder.

Each finding is filed under all the entries that led to it, so a correction makes only the later ones stale.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import Factory, define, frozen
from cattrs import Converter

from ....events import Refusal
from ....events.files import whole_file
from ...home import Home
from ...store.store import Location
from ..bots.seating import recipe_of
from ..intervals import Estimate
from .judge import Judge
from .mistakes import Judged

_VERSION = 6
"""Raise it with any change to how positions are valued or choices are weighed."""
_MOST_FILES, _MOST_FINDINGS = 200, 5_000
_A_FEW_ENTRIES = 4
_converter = Converter()


@frozen
class Valued:
    """A position's worth by seat, and the games that it took, which are 0 if it was solved."""

    worth: tuple[Estimate, ...]
    games: int


@define
class Findings:
    positions: dict[str, Valued] = Factory(dict[str, Valued])
    choices: dict[str, Judged] = Factory(dict[str, Judged])
    is_whole: bool = False
    """Whether the last review that found anything new ran to its end, and was of every player."""


def keys_of(location: Location) -> list[str]:
    """A key for each position from 0 on."""
    digest, keys = sha256(), [""]
    for step in location.timeline.steps[: location.at]:
        digest.update(ascii(step.entry).encode())
        keys.append(digest.hexdigest()[:20])
    return keys


def file_for(location: Location, judge: Judge) -> Path | None:
    """Nothing is kept of a first look, or of a bot that is a function, since that may change unseen."""
    study, header = judge.study, location.timeline.header
    if study.is_rough or (recipe := recipe_of(judge.rules, judge.bot)) is None:
        return None
    about = (_VERSION, location.ref.split("@")[0].split("/")[0], header, str(judge.bot), recipe)
    digest = sha256(ascii((*about, judge.unit, study.games, study.seed)).encode()).hexdigest()[:32]
    return Home.find().cache / "reviews" / f"{digest}.json"


def recall(file: Path | None) -> Findings:
    with suppress(Exception):  # JSON and cattrs raise many types between them, and a review can always start afresh.
        found = _converter.structure(json.loads(file.read_bytes()) if file else {}, Findings)
        if len(found.positions) + len(found.choices) < _MOST_FINDINGS:
            return found
    return Findings()


def is_mostly_remembered(location: Location, judge: Judge) -> bool:
    """Whether an earlier review came within a few entries of this position."""
    latest = set(keys_of(location)[1:][-_A_FEW_ENTRIES:])
    findings = recall(file_for(location, judge))
    return findings.is_whole and any(key.split(" ")[0] in latest for key in findings.positions)


def remember(file: Path | None, findings: Findings) -> None:
    if file:
        with suppress(OSError, Refusal):  # Without a cache it is only slower.
            file.parent.mkdir(parents=True, exist_ok=True)
            with whole_file(file) as scratch:
                scratch.write_text(json.dumps(_converter.unstructure(findings)), encoding="ascii")
            for old in sorted(file.parent.glob("*.json"), key=lambda each: -each.stat().st_mtime)[_MOST_FILES:]:
                old.unlink()
