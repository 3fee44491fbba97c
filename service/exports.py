"""Every export format. The library writes the plain ones; the viewer in one file is made from the page."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib.resources import files
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import quote

from ..events import MAIN, Refusal, quoted
from ..replay import Logbook
from ..replay.report import plain
from ..replay.store.refs import compose
from ..replay.views.frames import Still
from ..replay.views.listing import BranchInfo
from ..rules.wording import listed
from .film import Comparison, FilmedBranch, film
from .summary import summary_html

FORMATS = {"tlog": "text/plain", "jsonl": "application/jsonl", "csv": "text/csv", "html": "text/html"}

_MOST_REVIEWED = 2_000  # A viewer carries no review for a game with more entries than this.
_IMPORTED_PATH = re.compile(r'from "(\.[\w./-]+\.js)"(?=;)')
_SAFE_IN_A_URL = " !$&'()*+,/:;=@[]^`{|}"
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; \
style-src 'sha256-{style_hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - tablelog</title>
<style>{style}</style>
<div id="app">{summary}</div>
<script type="application/json" id="game">{data}</script>
<script type="importmap" nonce="{nonce}">{import_map}</script>
<script type="module" nonce="{nonce}">import "offline.js";</script>
</html>
"""


def to_the_end(log: Logbook, ref: str) -> str:
    shown = log.show(ref)
    return compose(shown.game, shown.branch)


def to_review(log: Logbook, ref: str) -> str:
    """Return the REF to review for an exported viewer. A very long game is refused."""
    if log.show(ref).length > _MOST_REVIEWED:
        raise Refusal("limit", f"A viewer carries the review of at most {_MOST_REVIEWED:,} entries.")
    return to_the_end(log, ref)


def export(log: Logbook, ref: str, form: str, bom: bool = False, review: object = None) -> bytes:
    """Export a game. `bom` puts a byte-order mark first, without which Excel does not read UTF-8."""
    if form not in FORMATS:
        raise Refusal("invalid", f"There is no format {quoted(form)}.", f"Expected {listed(FORMATS, 'or')}.")
    text = viewer(log, ref, review) if form == "html" else log.export(ref, form)  # pyright: ignore[reportArgumentType]
    return text.encode("utf-8-sig" if bom else "utf-8", errors="surrogateescape")


def _page_file(name: str) -> str:
    return files(__package__ or "").joinpath(f"page/{name}").read_text("utf-8")


def _import_map(main: str) -> dict[str, str]:
    """A data: URL for a module of the page, and for each one that it needs."""
    urls, waiting = dict[str, str](), [main]

    def from_the_root(found: re.Match[str]) -> str:
        """A data: URL has no folder, so the import of "../base/dom.js" must ask the map for "base/dom.js"."""
        waiting.append(normpath(join(dirname(name), found[1])))
        return f'from "{waiting[-1]}"'

    while waiting:
        if (name := waiting.pop()) not in urls:
            source = _IMPORTED_PATH.sub(from_the_root, _page_file(name))
            urls[name] = f"data:text/javascript,{quote(source, safe=_SAFE_IN_A_URL)}"
    return urls


def _exported_branches(log: Logbook, game: str, shown: str) -> list[BranchInfo]:
    """List the branches to export: those in use, the one asked for, and any archived ones that these were made from."""
    branches, needed = log.branches(game, archived=True), {MAIN, shown}
    for info in reversed(branches):
        if info.name in needed or not info.archived:
            needed |= {info.name, info.origin or MAIN}
    return [info for info in branches if info.name in needed]


def _numbered(numbers: dict[Any, int], things: Iterable[Any]) -> list[int]:
    """Equal things get the same number."""
    return [numbers.setdefault(thing, len(numbers)) for thing in things]


def _stills_data(filmed: Iterable[Still]) -> dict[str, Any]:
    """Pack the stills. A moment, a seat or a panel that recurs is written once, among the `parts`."""
    parts, stills = dict[Any, int](), list[Any]()
    for before, told, moment, seats, panels, headings in filmed:
        drawn = (*_numbered(parts, [moment]), _numbered(parts, seats), _numbered(parts, panels))
        stills.append((before, told, *drawn, headings))
    return {"stills": stills, "parts": list(parts)}


def _branch_data(branch: FilmedBranch) -> dict[str, Any]:
    state = branch.state
    return {
        "state": {key: getattr(state, key) for key in ("head", "length", "rules", "title", "players", "warning")},
        "awaiting": state.awaiting,
        "scored": branch.scored,
        "opening": branch.opening,
        "last": branch.last,
    }


def _comparisons_data(comparisons: Iterable[Comparison]) -> dict[str, Any]:
    """Pack the comparisons of branches. A difference that recurs is written once."""
    differences: dict[Any, int] = {}
    pairs = [(left, right, parts_at, _numbered(differences, words)) for left, right, parts_at, words in comparisons]
    return {"comparisons": pairs, "differences": list(differences)}


def viewer_data(log: Logbook, ref: str, review: object = None) -> dict[str, Any]:
    shown = log.show(ref)
    game, at = shown.game, shown.at if "@" in ref else 0
    branches = _exported_branches(log, game, shown.branch)
    about: dict[str, Any] = {
        "game": game,
        "branch": shown.branch,
        "at": at,
        "branches": branches,
        "audit": log.audit(game),
    }
    about["review"] = review
    filmed = film(log, game, branches)
    lines = [(branch.name, _branch_data(branch)) for branch in filmed.branches]
    return plain(about | {"lines": lines} | _stills_data(filmed.stills) | _comparisons_data(filmed.comparisons))


def _digest(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()


def viewer(log: Logbook, ref: str, review: object = None) -> str:
    data = viewer_data(log, ref, review)
    game = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    style = "".join(map(_page_file, re.findall(r'href="([\w/-]+\.css)"', _page_file("index.html"))))
    return _DOCUMENT.format(
        title=escape(data["game"]),
        data=game,
        summary=summary_html(log.show(to_the_end(log, ref))),
        import_map=json.dumps({"imports": _import_map("offline.js")}),
        # The policy needs a nonce, since imports inherit a nonce but not a hash. The game's digest is safe to use as
        # one, because no text in the game can contain it.
        nonce=_digest(game),
        style=style,
        style_hash=_digest(style),
    )
