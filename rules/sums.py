"""Points as people write them on a score sheet: sums, products, decimals and fractions, all read exactly."""

import re
import unicodedata
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ..events import Refusal, limits, quoted
from ..events.points import Points, exact

_PARTS = "¼-¾⅐-⅞"
# Each character maps to one, so that offsets match the typed text. NFKC would turn 2½ into 21/2.
_PLAIN = str.maketrans("０１２３４５６７８９＋－−‐‑‒–—＊×X＝．，／⁄", "0123456789+-------*xx=.,//")
_NUMBER = rf"(?:[0-9]+ )?[0-9]+/[0-9]+|(?:[0-9]+ ?)?[{_PARTS}]|[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+"
_FIRST = re.compile(rf"(=?) ?([-+]?) ?({_NUMBER})")
_NEXT = re.compile(rf" ?([-+x*]) ?([-+]?) ?({_NUMBER})")
_END = re.compile(r"( ?\+)?[,;!]*(?: |$)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?")
_DECIMAL = re.compile(r"[0-9]*\.?[0-9]*|[0-9]+,(?![0-9]{3}$)[0-9]+")
_THREE_DIGITS = re.compile(r"[0-9]{3}(?!\w)")
_NUMBERS_ONLY = re.compile(rf"(?=.*[0-9{_PARTS}])[-+x*/=.,;() 0-9{_PARTS}]+")
_GOES_ON = re.compile(rf"[-+*/=÷^.,(][-+*/=(. ]*[0-9{_PARTS}]")
_STARTS = re.compile(rf"[-+=. ]*[0-9{_PARTS}]")
_EXPECTED = "Expected a number or a sum, such as 25, -5, 13.5, 2 1/2, 87+77 or 3x8."


class Sum(NamedTuple):
    """A score as it was written.

    `terms` are as typed, without spaces round their signs. If `sets` is true, the sum is the new total.
    """

    terms: str
    value: Points
    sets: bool

    def unspaced(self) -> str:
        """Write the sum with no spaces, since in a row of scores a space starts the next score."""
        if " " not in self.terms:
            return self.terms
        return f"={self.value}" if self.sets else str(self.value)


def _plain(text: str) -> str:
    return " ".join(text.split()).translate(_PLAIN)


def starts_with_a_number(text: str) -> bool:
    return _STARTS.match(_plain(text)) is not None


def is_only_numbers(text: str) -> bool:
    return _NUMBERS_ONLY.fullmatch(_plain(text)) is not None


def goes_on_with_a_sum(text: str) -> bool:
    """Whether the text would continue a sum, as `/ 2` does after a score."""
    return _GOES_ON.match(_plain(text)) is not None


def _fraction(text: str) -> Points:
    whole, _, part = text.rpartition(" ")
    above, below = map(int, part.split("/"))
    if not below or (whole and above >= below):
        raise Refusal("unreadable", f"{quoted(text)} is not a fraction that can be read.", _EXPECTED)
    return int(whole or 0) + Fraction(above, below)


def _number(text: str) -> Points:
    is_grouped = _THOUSANDS.fullmatch(text)
    digits = text.replace(",", "" if is_grouped else ".")
    limits.within(max(map(len, re.split("[ ./]", digits))), limits.DIGITS, "digits a number")
    if text.isascii() and text.isdigit():
        return int(text)
    if "/" in text:
        return _fraction(text)
    if not text.isascii():
        return _fraction(f"{text[:-1].strip()} {unicodedata.normalize('NFKC', text[-1]).translate(_PLAIN)}")
    if not (is_grouped or _DECIMAL.fullmatch(text)):
        advice = "Write thousands as 1250 or 1,250, decimals as 1.25, and separate scores with spaces."
        raise Refusal("ambiguous", f"The marks in {quoted(text)} could be read in more than one way.", advice)
    limits.within(len(digits.partition(".")[2]), limits.DECIMALS, "decimal places")
    return Fraction(digits)


def _signed(sign: str, number: str) -> Points:
    return -_number(number) if sign == "-" else _number(number)


def check_not_thousands(terms: str, rest: str) -> None:
    if terms[-1].isdigit() and (digits := _THREE_DIGITS.match(_plain(rest))):
        both = f"{quoted(f'{terms} {digits[0]}')} could be {terms}{digits[0]}, or {terms} with a label."
        raise Refusal("ambiguous", both, "Close the gap, or start the label with a word.")


def leading_sum(text: str) -> tuple[Sum, str]:
    """The sum that a text starts with, and the words after it."""
    typed, plain = " ".join(text.split()), _plain(text)
    if not (first := _FIRST.match(plain)):
        raise Refusal("unreadable", f"Cannot read {quoted(typed)} as points.", _EXPECTED)
    terms, products, at = ["".join(first.groups())], [[_signed(first[2], first[3])]], first.end()
    while term := _NEXT.match(plain, at):
        terms.append("".join(term.groups()))
        limits.within(len(terms), limits.TERMS, "terms a sum")
        number, at = _signed(term[2], term[3]), term.end()
        if term[1] in "x*":
            products[-1].append(number)
        else:
            products.append([-number if term[1] == "-" else number])
    if not (end := _END.match(plain, at)):
        raise Refusal("unreadable", f"Cannot read {quoted(typed)} as points.", _EXPECTED)
    value = exact(sum(prod(factors) for factors in products))
    limits.within(int(abs(value)), limits.POINTS, "points a score")
    found, rest = Sum("".join(terms) + (end[1] or "").strip(), value, bool(first[1])), typed[end.end() :]
    check_not_thousands(found.terms, rest)
    return found, rest


def read_sum(text: str) -> Sum:
    """Read a text that is one sum and nothing else."""
    found, rest = leading_sum(text)
    if rest:
        raise Refusal("unreadable", f"Cannot read {quoted(text)} as points.", _EXPECTED)
    return found
