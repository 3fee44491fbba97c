"""Rules or house rules that arrive as the bytes of a file. They are shown first, and added only as they were shown."""

from pathlib import PurePath

from attrs import frozen

from ...events import Refusal, limits, quoted
from ...rules.registry import Rulebook
from ..report import Report
from . import house, trust
from .adding import RulesFile, add_book, name_for
from .loading import load
from .lookup import added_names, is_a_path, plain_name, rules_as_saved, source_in


@frozen
class ReceivedRules(Report):
    """`name` is the one to propose, and `taken` are those that adding would replace. House rules are not code."""

    name: str
    taken: tuple[str, ...]
    is_code: bool
    source: str
    sha256: str


def read(raw: bytes, file_name: str) -> ReceivedRules | None:
    """None if the file is of another kind. Nothing in it is run."""
    is_code = is_a_path(file_name)
    if not (is_code or (len(raw) <= limits.RULES_BYTES and house.saved_in(raw))):
        return None
    source, name = source_in(raw), plain_name(PurePath(file_name).stem)
    return ReceivedRules(name, tuple(added_names()), is_code, source, trust.digest(source))


def add(raw: bytes, file_name: str, sha256: str, name: str) -> RulesFile:
    """Run and trust a file's rules, or save its house rules, if `sha256` shows that it is what the user read."""
    found = read(raw, file_name)
    if not (found and found.sha256 == sha256):
        raise Refusal("conflict", f"{quoted(file_name)} is not the text that was shown.", "Choose the file again.")
    name = name_for(file_name, name)
    if not found.is_code:
        saved = house.saved_in(raw)
        assert saved
        if saved.sha256 and not trust.trusted(saved.sha256):
            why = f"These house rules are for the rules {quoted(saved.rules)}, in a version that is not trusted here."
            raise Refusal("untrusted", why).suggest("add-rules")
        return add_book(rules_as_saved(saved, name), name)
    file = f"{found.name}.py"
    book = Rulebook(name, load(found.source, file), found.source)
    trust.trust(found.source, file)
    return add_book(book, name)
