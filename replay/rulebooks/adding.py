"""Starting a file of rules, and giving a name to one or to house rules."""

import os
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from attrs import frozen

from ...events import Refusal, quoted
from ...rules.options import hyphenated
from ...rules.registry import RULE_SETS, Rulebook
from ...rules.wording import listed
from ..report import Report
from . import house, trust
from .lookup import Rules, added_names, find_rules, is_a_path, plain_name, with_house_rules

COMMANDS = ("new", "check", "add", "remove", "trust")


@frozen
class RulesFile(Report):
    """A rule set that was added.

    `sha256` is its source's digest, by which a `.tlog` export names it. House rules for a built-in game have no digest.
    """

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
    """Write a rules file to start from: a small game that runs, or a copy of the one-file game that `like` names."""
    path, text = file_path(file), _text_of(like)
    try:
        with path.open("xb") as written:
            written.write(text.encode())
    except FileExistsError as error:
        raise Refusal("exists", f"There is already a file {path}.", "Choose another name.") from error
    except OSError as error:
        raise Refusal("storage", f"{path} cannot be written: {error.strerror}.") from error
    return RulesFile(plain_name(path.stem), trust.digest(text))


def name_for(rules: Rules, name: str | None) -> str:
    if name is None and not is_a_path(rules):
        name = os.fspath(rules)
    wanted = plain_name(Path(rules).stem if name is None else name)
    if name is not None and wanted != hyphenated(name):
        raise Refusal("invalid", f"{quoted(name)} cannot name a rule set.", "Expected letters, digits and hyphens.")
    if wanted in (*RULE_SETS, *COMMANDS):
        raise Refusal("exists", f"The name {quoted(wanted)} is tablelog's own.").suggest("give-name")
    return wanted


def add_rules(file: Rules, *, name: str | None = None, options: Mapping[str, object] | None = None) -> RulesFile:
    """Offer rules by name, as they are now: a file's, or any rule set's with `options` as its house rules.

    `file` is a path that ends in `.py`, or a rule set's name. Adding a name again replaces what it stood for.
    """
    if name is None and not options:
        file_path(file)
    wanted = name_for(file, name)
    return add_book(with_house_rules(find_rules(file), wanted, options or {}), wanted)


def add_book(book: Rulebook, wanted: str) -> RulesFile:
    sha256 = trust.digest(book.source) if book.source else ""
    if book.source and not book.options:
        trust.add(wanted, book.source)
        house.remove(wanted)
    else:
        house.save(wanted, house.Saved(book.name, sha256, dict(book.options)))
        trust.remove(wanted)
    return RulesFile(wanted, sha256)


def remove_rules(name: str) -> RulesFile:
    """Stop offering a name. Games that were played under it keep their rules."""
    names, wanted = added_names(), hyphenated(name)
    if wanted not in names:
        why = f"{wanted} is built in." if wanted in RULE_SETS else f"No rule set {quoted(name)} has been added."
        raise Refusal("not-found", why, f"Expected {listed(names, 'or')}." if names else "None has been added.")
    sha256 = trust.added().get(wanted, "")
    with suppress(Refusal):  # House rules that are damaged can be removed too.
        sha256 = sha256 or house.read(wanted).sha256
    trust.remove(wanted)
    house.remove(wanted)
    return RulesFile(wanted, sha256)
