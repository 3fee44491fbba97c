"""The rule code that came with a game."""

from attrs import frozen

from ...events import Refusal, Start
from ..report import Report
from ..rulebooks import trust
from ..rulebooks.lookup import plain_name
from ..store.journal import Journal


@frozen
class RuleSource(Report):
    rules: str
    sha256: str
    source: str
    trusted: bool


def sources_of(journal: Journal) -> list[RuleSource]:
    """The rule code of every branch, with no repeats."""
    headers = [row.header for row in list(journal.rows.values()) if isinstance(row, Start) and row.header.source]
    by_digest = {trust.digest(header.source): header for header in headers}
    return [RuleSource(h.rules, digest, h.source, bool(trust.trusted(digest))) for digest, h in by_digest.items()]


def trust_source(journal: Journal, sha256: str) -> RuleSource:
    """Trust the rule code with this digest. The digest makes sure that it is the code which the user read."""
    for found in sources_of(journal):
        if found.sha256 == sha256:
            if not found.trusted:
                trust.trust(found.source, f"{plain_name(found.rules)}.py")
            return RuleSource(found.rules, sha256, found.source, True)
    raise Refusal("not-found", f"{journal.name} holds no rules with that SHA-256.")
