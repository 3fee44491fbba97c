"""Finding a rule set: by a name, by a path that the user gave, or for a stored game. Trust is decided here."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from ...events import Header, Refusal, limits, quoted
from ...rules import RuleSet
from ...rules.options import hyphenated
from ...rules.registry import RULE_SETS, Rulebook, book_of, built_in, read_options, rule_name, rules_under
from ..notation.text import decode
from . import house, trust

Rules = str | os.PathLike[str]
"""A built-in name, an added name, that of saved house rules, or a path that ends in `.py`."""

_WITH_DIGEST = re.compile(r"(.*?)\s+sha256:\s*(\S*)(?:\s+api:\s*([1-9]))?", re.IGNORECASE)


def is_a_path(rules: Rules) -> bool:
    return os.fspath(rules).strip().lower().endswith(".py")


def plain_name(text: str) -> str:
    """Return a name that is safe in a game's header and as a file's name."""
    return re.sub(r"[^\w-]+", "-", hyphenated(text))[:50].strip("-") or "rules"


def _loaded(name: str, source: str, file: str) -> Rulebook:
    from .loading import load

    return Rulebook(name, load(source, file), source)


def source_in(raw: bytes) -> str:
    """The text of a rules file, which is the same whichever encoding and line endings it was saved with."""
    limits.within(len(raw), limits.RULES_BYTES, "bytes a file of rules")
    return re.sub("\r+\n?", "\n", decode(raw)).rstrip("\x1a")


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return source_in(file.read(limits.RULES_BYTES + 1))
    except OSError as error:
        raise Refusal("not-found", f"The rules in {path} cannot be read: {error.strerror}.") from error
    except Refusal as refusal:
        refusal.where = str(path)
        raise


def find_rules(rules: Rules) -> Rulebook:
    """Find the rules that the user named, on the command line or in Python. To name a file is to trust it."""
    if not is_a_path(rules):
        return named_rules(os.fspath(rules))
    path = Path(rules).expanduser()
    book = _loaded(plain_name(path.stem), read_source(path), path.name)
    trust.trust(book.source, f"{path.stem}.py")
    return book


def check_is_a_name(typed: str) -> None:
    if is_a_path(typed):
        why = f"{quoted(typed)} is a file, and only a rule set's name is taken here."
        raise Refusal("untrusted", why).suggest("add-rules")


def named_rules(typed: str) -> Rulebook:
    """Find built-in, added or saved rules by name. This never reads a path, so the name may come from anyone."""
    check_is_a_name(typed)
    if hyphenated(typed) in RULE_SETS:
        return book_of(typed)
    added = trust.added()
    name = rule_name(typed, added_names())
    return _from_a_file(name, added[name]) if name in added else _house_rules(name)


def added_names() -> list[str]:
    """List the names that the user has given to rules files and to house rules."""
    return sorted({*trust.added(), *house.names()}.difference(RULE_SETS))


def _from_a_file(name: str, digest: str) -> Rulebook:
    if not (found := trust.trusted(digest)):
        raise Refusal("not-found", f"The source of {quoted(name)} is lost.").suggest("add-rules")
    return _loaded(name, *found)


def rules_as_saved(saved: house.Saved, name: str) -> Rulebook:
    book = _from_a_file(plain_name(saved.rules), saved.sha256) if saved.sha256 else book_of(saved.rules)
    return with_house_rules(book, name, saved.options)


def _house_rules(name: str) -> Rulebook:
    saved = house.read(name)
    try:
        return rules_as_saved(saved, name)
    except Refusal as refusal:
        raise house.damaged(name, refusal.why) from refusal


def with_house_rules(book: Rulebook, name: str, typed: Mapping[str, object]) -> Rulebook:
    """Return the rulebook with the typed options as its house rules.

    Those that it has already stay, unless they are typed again.
    """
    values, named = read_options(book, typed), {hyphenated(key) for key in (*dict(book.options), *typed)}
    chosen = (option for option in book.rules.options if hyphenated(option.name) in named)
    options = tuple((option.name, values.get(option.name, option.default)) for option in chosen)
    return book._replace(options=options, saved_as=name)


def rules_line(header: Header) -> str:
    """Return the text by which a `.tlog` names a game's rules."""
    edition = f" api:{header.api}" if header.api > 1 else ""
    return f"{header.rules} sha256:{trust.digest(header.source)}{edition}" if header.source else header.rules


def rules_in_a_file(line: str, folder: Path | None) -> Rulebook:
    """Find the rules that a `.tlog` names, which must be trusted already.

    A path is looked for beside the `.tlog`, if that is a file.
    """
    if found := _WITH_DIGEST.fullmatch(line):
        if known := trust.trusted(found[2].lower()):
            return _loaded(plain_name(found[1]), *known)._replace(api=int(found[3] or 1))
        why = f"The rules {quoted(found[1])} are code that is not trusted here, in the version that the file names."
        raise Refusal("untrusted", why, "A .jsonl export of the game would hold their source.").suggest("add-rules")
    if folder and is_a_path(line):
        for path in (folder / line, Path(line)):
            if path.is_file() and (known := trust.trusted(trust.digest(read_source(path)))):
                return _loaded(plain_name(path.stem), *known)
        why = f"{quoted(line)} is not a file of rules that you have trusted, and a log cannot trust it for you."
        raise Refusal("untrusted", why).suggest("add-rules")
    return named_rules(line)


def book_for(header: Header) -> Rulebook:
    """Return a stored game's rulebook. It is refused if it is not trusted, or cannot run."""
    if not header.source:
        return built_in(header)
    if not (known := trust.trusted(trust.digest(header.source))):
        why = f"The rules {quoted(header.rules)} came with this game as code, and do not run until you trust them."
        raise Refusal("untrusted", why).suggest("trust")
    return _loaded(header.rules, *known)


def rules_of(header: Header) -> RuleSet:
    return rules_under(header, book_for(header))


def rules_or_none(header: Header) -> RuleSet:
    """Return a game's rules. If they cannot run, return plain rules that are enough to read the game."""
    try:
        return rules_of(header)
    except Refusal:
        return RuleSet(header)


def title_of(rules: RuleSet) -> str:
    return rules.header.rules if type(rules) is RuleSet and rules.header.source else rules.title
