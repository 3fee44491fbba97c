"""A score as another program holds it: a number, or a sum that somebody typed."""

from fractions import Fraction
from functools import lru_cache

from ....events import Refusal, limits, quoted
from ....events.points import points_text
from ....rules.sums import read_sum
from .play import Score


@lru_cache(maxsize=4096)
def typed_score(text: str) -> Score | None:
    """None if nothing was typed."""
    if not text:
        return None
    limits.within(len(text), limits.LINE_CHARACTERS, "characters a score")
    try:
        found = read_sum(text)
    except Refusal as refusal:
        if refusal.code == "limit":
            raise
        if refusal.code == "ambiguous":
            why = f"{quoted(text)} could be one number or two."
            raise Refusal("ambiguous", why, "Write thousands as 1250, and a sum with + in it.") from refusal
        raise _not_a_score(text) from refusal
    if found.sets:
        raise _not_a_score(text)
    return Score(found.terms.rstrip("+"), Fraction(found.value))


def _not_a_score(text: str) -> Refusal:
    return Refusal("unreadable", f"{quoted(text)} is not a score.", "Expected a number, or a sum such as 87+77.")


def negated(score: Score) -> Score:
    return Score(points_text(-score.value), -score.value)
