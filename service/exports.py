"""Every export format. The library writes the plain ones; the viewer in one file is made from the page."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import Any

from ..events import MAIN, Refusal, quoted
from ..replay import Logbook, refs
from ..replay.diff import with_words
from ..replay.listing import BranchInfo
from ..replay.logbook import shelf_of
from ..replay.picture import frames
from ..replay.report import plain
from ..replay.timeline import Timeline
from ..rules.offers import listed

FORMATS = {"tlog": "text/plain", "jsonl": "application/jsonl", "csv": "text/csv", "html": "text/html"}

_IMPORT = re.compile(r'^import [^;]* from "\./([\w-]+\.js)";\n', re.MULTILINE)
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {script_hash}; \
style-src {style_hash}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - tablelog</title>
<style>{style}</style>
<div id="app"><noscript>This viewer needs JavaScript.</noscript></div>
<script type="application/json" id="game">{data}</script>
<script type="module">{script}</script>
</html>
"""


def export(log: Logbook, ref: str, form: str, bom: bool = False) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, which `bom` puts first."""
    if form not in FORMATS:
        raise Refusal("invalid", f"There is no format {quoted(form)}.", f"Expected {listed(FORMATS, 'or')}.")
    text = viewer(log, ref) if form == "html" else log.export(ref, form)  # pyright: ignore[reportArgumentType]
    return text.encode("utf-8-sig" if bom else "utf-8", errors="surrogateescape")


def _page_file(name: str) -> str:
    return files(__package__ or "").joinpath("page").joinpath(name).read_text("utf-8")


def _joined(name: str, done: set[str]) -> str:
    """A module after all that it imports, as one. The modules' top-level names must all differ."""
    if name in done:
        return ""
    done.add(name)
    source = _page_file(name)
    imported = "".join(_joined(other, done) for other in _IMPORT.findall(source))
    return imported + re.sub("^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)


def _exported_branches(log: Logbook, game: str, shown: str) -> list[BranchInfo]:
    """Those in use and the one asked for, with the archived ones that they were made from."""
    branches, needed = log.branches(game, archived=True), {MAIN, shown}
    for info in reversed(branches):
        if info.name in needed or not info.archived:
            needed |= {info.name, info.origin or MAIN}
    return [info for info in branches if info.name in needed]


def _starts(timeline: Timeline) -> list[tuple[str, int]]:
    """Where `r3` and `r3t2` lead."""
    starts: dict[str, int] = {}
    for boundary in timeline.boundaries:
        starts.setdefault(f"r{boundary.round}" + (f"t{boundary.number}" if boundary.number else ""), boundary.at)
    return list(starts.items())


def _numbered(numbers: dict[Any, int], things: Iterable[Any]) -> list[int]:
    """Equal things get the same number."""
    return [numbers.setdefault(thing, len(numbers)) for thing in things]


def _line_data(log: Logbook, game: str, branch: str, parts: dict[Any, int], steps: dict[Any, int]) -> dict[str, Any]:
    """Every position of a branch. `steps` and `unlike_main` are enough to compare it with any other."""
    line = refs.compose(game, branch)
    state, timeline = log.show(line), shelf_of(log).spot(line).timeline
    drawn = [(turn, _numbered(parts, seats), _numbered(parts, panels)) for turn, seats, panels in frames(timeline)]
    drawn[-1][0]["awaiting"] = state.awaiting
    unlike_main = with_words(log.diff(refs.compose(game, MAIN), line).differences)
    return {
        "state": {key: getattr(state, key) for key in ("head", "length", "rules", "title", "players", "warning")},
        "story": log.replay(line),
        "frames": drawn,
        "starts": _starts(timeline),
        "steps": _numbered(steps, ((step.entry, step.consequences) for step in timeline.steps)),
        "unlike_main": [(f"{found['what']}/{found['of'] or ''}", found["words"]) for found in unlike_main],
    }


def _game_data(log: Logbook, ref: str) -> dict[str, Any]:
    """Seats and panels that stay the same from one position to the next are written once, as `parts`."""
    shown = log.show(ref)
    game, parts, steps = shown.game, dict[Any, int](), dict[Any, int]()
    branches = _exported_branches(log, game, shown.branch)
    lines = [(info.name, _line_data(log, game, info.name, parts, steps)) for info in branches]
    at = shown.at if "@" in ref else 0
    about = {"game": game, "branch": shown.branch, "at": at, "branches": branches, "audit": log.audit(game)}
    return plain(about | {"lines": lines, "parts": list(parts)})


def _policy_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def viewer(log: Logbook, ref: str) -> str:
    data = _game_data(log, ref)
    script = _joined("offline.js", set())
    style = "".join(map(_page_file, re.findall(r'href="([\w-]+\.css)"', _page_file("index.html"))))
    return _DOCUMENT.format(
        title=escape(data["game"]),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        style=style,
        script_hash=_policy_hash(script),
        style_hash=_policy_hash(style),
    )
