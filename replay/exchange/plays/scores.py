"""A score as another program holds it: a number, or a sum that somebody typed."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import prod

from ....events import Refusal, fold, quoted
from .play import Score

_NUMBER = r"(?:(?:[0-9]+ )?[0-9]+/[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?|[0-9]+[.,]?[0-9]*|\.[0-9]+)"
_TERM = re.compile(rf"([-+]*)({_NUMBER}(?:x-?{_NUMBER})*)(?=[-+]|$)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?")
_GAP = re.compile(r"[0-9]+ [0-9]{3}")
_LONGEST = 1000


def decimal_text(value: Fraction) -> str:
    """Exact: a decimal where there is one, or else a fraction."""
    decimal = Decimal(value.numerator) / value.denominator
    return format(decimal, "f") if Fraction(decimal) == value else str(value)


def _value(number: str) -> Fraction:
    if number.startswith("-"):
        return -_value(number[1:])
    if _THOUSANDS.fullmatch(number):
        number = number.replace(",", "")
    return sum(map(Fraction, number.replace(",", ".").split()), Fraction(0))


def _not_a_score(text: str) -> Refusal:
    if _GAP.fullmatch(text.lstrip("-+")):
        return Refusal("ambiguous", f"{quoted(text)} could be one number or two.", "Close the gap, or put + in it.")
    return Refusal("unreadable", f"{quoted(text)} is not a score.", "Expected a number, or a sum such as 87+77.")


@lru_cache(maxsize=4096)
def typed_score(text: str) -> Score | None:
    """None if nothing was typed. The terms stay, in one spelling."""
    if len(text) > _LONGEST:
        raise _not_a_score(text)
    spaced = "".join(f" {letter}" if unicodedata.name(letter, "").startswith("VULGAR") else letter for letter in text)
    if any(unicodedata.category(letter) == "No" for letter in re.sub(" [¼-¾⅐-⅞]", "", spaced)):
        raise _not_a_score(text)  # Folding would turn 5² into 52.
    rest = re.sub(" ?([-+x]) ?", r"\1", re.sub("[*×]", "x", fold(spaced).replace("⁄", "/"))).rstrip("+-")
    if not rest:
        return None
    terms, total = "", Fraction(0)
    while rest:
        if not (term := _TERM.match(rest)):
            raise _not_a_score(text)
        factors = [_value(number) for number in term[2].split("x")]
        value = -prod(factors) if term[1].count("-") % 2 else prod(factors)
        terms += ("-" if value < 0 else "+") + "x".join(decimal_text(abs(factor)) for factor in factors)
        total, rest = total + value, rest[term.end() :]
    return Score(terms.removeprefix("+"), total)


def negated(score: Score) -> Score:
    return Score(decimal_text(-score.value), -score.value)
