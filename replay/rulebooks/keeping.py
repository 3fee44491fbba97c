"""Starting a file of rules, and giving one a name."""

import os
from importlib.resources import files
from pathlib import Path

from attrs import frozen

from ...events import Refusal, quoted
from ...rules.offers import listed
from ...rules.options import hyphenated
from ...rules.registry import RULE_SETS
from ..report import Report
from . import trust
from .finding import Rules, find_rules, is_a_path, plain_name

COMMANDS = ("new", "check", "add", "remove", "trust")


@frozen
class RulesFile(Report):
    """`sha256` is that of the source, as a `.tlog` export names it."""

    name: str
    sha256: str


def file_path(file: Rules) -> Path:
    if not is_a_path(file):
        raise Refusal(
            "invalid", f"{quoted(os.fspath(file))} is not a file of rules.", "Expected a path that ends in .py."
        )
    return Path(file).expanduser()


def _text_of(like: Rules | None) -> str:
    if like is None:
        return files(__package__ or "").joinpath("starter.txt").read_text("utf-8")
    book, games = find_rules(like), files("tablelog.rules.games")
    if book.source:
        return book.source
    if not (whole := games.joinpath(f"{book.name}.py")).is_file():
        others = listed((name for name in RULE_SETS if games.joinpath(f"{name}.py").is_file()), "or")
        raise Refusal("invalid", f"{book.name} is more than one file.", f"Expected {others}.")
    return whole.read_text("utf-8").replace("from .. import", "from tablelog.rules import")


def new_rules(file: Rules, *, like: Rules | None = None) -> RulesFile:
    """Write a small game that runs, or the whole text of a one-file game that it is to be `like`."""
    path, text = file_path(file), _text_of(like)
    try:
        with path.open("xb") as written:
            written.write(text.encode())
    except FileExistsError as error:
        raise Refusal("exists", f"There is already a file {path}.", "Choose another name.") from error
    except OSError as error:
        raise Refusal("storage", f"{path} cannot be written: {error.strerror}.") from error
    return RulesFile(plain_name(path.stem), trust.digest(text))


def add_rules(file: Rules, *, name: str | None = None) -> RulesFile:
    """Offer a file's rules by name, as they are now. Adding a name again gives it the newer text."""
    path = file_path(file)
    wanted = plain_name(path.stem if name is None else name)
    if name is not None and wanted != hyphenated(name):
        raise Refusal("invalid", f"{quoted(name)} cannot name a rule set.", "Expected letters, digits and hyphens.")
    if wanted in (*RULE_SETS, *COMMANDS):
        raise Refusal("exists", f"The name {quoted(wanted)} is tablelog's own.", "Give it another with --name.")
    source = find_rules(path).source
    trust.add(wanted, source)
    return RulesFile(wanted, trust.digest(source))


def remove_rules(name: str) -> RulesFile:
    """Stop offering a name. Games that were played under it keep their rules."""
    added, wanted = trust.added(), hyphenated(name)
    if wanted not in added:
        why = f"{wanted} is built in." if wanted in RULE_SETS else f"No rule set {quoted(name)} has been added."
        raise Refusal("not-found", why, f"Expected {listed(added, 'or')}." if added else "None has been added.")
    trust.remove(wanted)
    return RulesFile(wanted, added[wanted])
