"""Scores on a sheet: one score with its label, or a row of scores.

Text that looks like a score is never stored as free words.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from ....events import Chose, Refusal, fold, limits, quoted
from ....events.points import Points, scoring
from ... import Play, RuleSet
from ...forms import Form, Slot, Values
from ...offers import Foul
from ...play import LEFT
from ...sums import check_not_thousands, goes_on_with_a_sum, is_only_numbers, leading_sum, read_sum
from ...wording import listed
from .typos import is_one_typo

BLANK = "-"
_SIGN_WORDS = {"plus": "+", "and": "+", "&": "+", "minus": "-", "less": "-", "times": "x"}
_SCORE = r"scor(?:e|es|ed):? ?[-+=]? ?\.?\d"
_ROLL = r"roll(?:s|ed)?:? ?(?:\d|d[\d%f])"
_SCORE_AMONG_WORDS = re.compile(rf"(?<!\w){_SCORE}")
_ANOTHER_ENTRY = re.compile(rf"(?:^|: ?)(?:{_SCORE}|{_ROLL})")
_AFTER_A_NAME = rf"(?!\w)[ :,=]*(?:[-+]? ?\.?\d|{_SCORE}|{_ROLL})"


def _as_one_sum(points: str, more: str) -> str:
    """Join `10` and `(+5)` as `10+5`, or `20` and `minus 5` as `20-5`. They are refused if they make no sum."""
    words = more.split()
    if fold(words[0]) in _SIGN_WORDS:
        return read_sum(" ".join([points, *(_SIGN_WORDS.get(fold(word), word) for word in words)])).terms
    for word in words:
        term = read_sum(word.rstrip(",;").removeprefix("(").removesuffix(")")).terms
        points += term if term[0] in "+-" else f"+{term}"
    return read_sum(points).terms


def _is_a_sum_in_words(label: str) -> bool:
    words = fold(label).rstrip("!").split()
    numbers = [word for word in words if word not in _SIGN_WORDS]
    return bool(words) and words[0] in _SIGN_WORDS and is_only_numbers(" ".join(numbers))


def _ways(points: str, label: str, present: Sequence[str], is_a_row: bool) -> Iterator[str]:
    """Suggest what the scribe could type instead. Only lines that would be accepted are suggested."""
    with suppress(Refusal):
        *others, last = points.split() if is_a_row else [points]
        total = _as_one_sum(last, label)
        terms = " ".join([*others, read_sum(total).unspaced() if is_a_row else total])
        yield f"For a sum, type: {'table: scores' if is_a_row else 'score'} {terms}"
    with suppress(Refusal):
        cells = [_cell(word) for word in f"{points} {label}".split()]
        if len(cells) == len(present):
            yield f"For a row, type: table: scores {' '.join(cells)}"


def _labelled(points: str, label: str, present: Sequence[str], is_a_row: bool = False) -> Values:
    if is_only_numbers(label):
        both = quoted(f"{points} {label}")
        why = f"A label cannot be only numbers, so {both} could be a sum, or a score for each player."
        raise Refusal("ambiguous", why, *_ways(points, label, present, is_a_row), "For a label, put a word in it.")
    if _is_a_sum_in_words(label):
        why = f"{quoted(label)} could be more of the sum, or a label."
        ways = _ways(points, label, present, is_a_row)
        raise Refusal("ambiguous", why, *ways, "For a label, put another word in it.")
    if goes_on_with_a_sum(label):
        why = f"{quoted(label)} could be more of the sum, or a label."
        raise Refusal("ambiguous", why, "A sum takes +, - and x. Start a label with a word.")
    return {"points": points, "label": label} if label else {"points": points}


@frozen
class ScoreForm(Form):
    present: tuple[str, ...] = ()

    def read(self, text: str) -> Values:
        found, label = leading_sum(text)
        return _labelled(found.terms, label, self.present)

    def read_field(self, slot: Slot, text: str) -> str:
        return read_sum(text).terms if slot.name == "points" else text


def _is_blank(word: str) -> bool:
    return fold(word).rstrip(",;") == BLANK


def _cell(word: str) -> str:
    return BLANK if _is_blank(word) else read_sum(word).terms


def _is_a_cell(word: str) -> bool:
    return _is_blank(word) or is_only_numbers(word.rstrip("!"))


@frozen
class RowForm(Form):
    """The form for a row of scores. `present` has the players who are still there, in seat order."""

    present: tuple[str, ...] = ()
    may_be_blank: bool = False

    def shape(self) -> str:
        return f"{self.verb} POINTS... [LABEL]"

    def read(self, text: str) -> Values:
        words, size = text.split(), len(self.present)
        if not size:
            raise Refusal("unreadable", "Nobody is left in the game to score.", "Expected: table: end")
        given = next((count for count, word in enumerate(words) if not _is_a_cell(word)), len(words))
        # One number too many can start a label, as in "3 of a kind".
        starts_a_label = given == size + 1 < len(words) and words[size].isdigit()
        if given != size and not starts_a_label:
            order = f"Expected one each for {listed(self.present)}, with - for a blank and no spaces in a sum."
            if not given:
                raise Refusal(
                    "unreadable", "A row is numbers in seat order, with no names or words before them.", order
                )
            why = f"The row has {given} score{'s' * (given != 1)}, for {size} player{'s' * (size != 1)}."
            commas = ["Separate scores with spaces."] if any("," in word[:-1] for word in words[:given]) else []
            raise Refusal("unreadable", why, order, *commas)
        cells = [_cell(word) for word in words[:size]]
        if all(cell == BLANK for cell in cells) and not self.may_be_blank:
            raise Refusal("unreadable", "The row is all blanks.", "Expected at least one score.")
        label = " ".join(words[size:])
        check_not_thousands(cells[-1], label)
        return _labelled(" ".join(cells), label, self.present, is_a_row=True)

    def read_field(self, slot: Slot, text: str) -> str:
        if slot.name != "points":
            return text
        values = self.read(text)
        if "label" in values:
            raise Refusal("unreadable", f"Cannot read {quoted(values['label'])} as points.")
        return values["points"]


def _name_before_a_number(text: str, names: Iterable[str], where: str) -> str | None:
    for name in names:
        if fold(name) in text and re.search(where + re.escape(fold(name)) + _AFTER_A_NAME, text):
            return name
    return None


def check_label(label: str, names: Sequence[str]) -> None:
    advice = 'Give each score its own name and colon, as in "Ann: score 4 Bob: score 13", or reword the label.'
    if name := _name_before_a_number(fold(label), names, r"(?<!\w)"):
        raise Foul(f"The label {quoted(label)} looks like a score for {name}.", advice)
    if _ANOTHER_ENTRY.search(fold(label)):
        raise Foul(f"The label {quoted(label)} looks like another entry.", f"Expected {listed(names, 'or')}.", advice)


def points_scored(play: Play, who: str, terms: str) -> Points:
    found, had = read_sum(terms), play.table.scores[who]
    change = found.value - had if found.sets else found.value
    for points in (change, had + change):
        limits.within(int(abs(points)), limits.POINTS, "points a score")
        if max(abs(points.numerator), points.denominator) > limits.WHOLE_NUMBER:
            raise Refusal("limit", f"{who}'s score would have too many digits to keep exactly.", "Round it.")
    return change


def score(rules: RuleSet, play: Play, entry: Chose, values: Values) -> None:
    if entry.actor in play.table.marks[LEFT]:
        raise Foul(f"{entry.actor} has left, and scores no more.").suggest("insert")
    if "label" in values:
        check_label(values["label"], rules.sides(play.table))
    play.cause(scoring(entry.actor, points_scored(play, entry.actor, values["points"]), "scored"))


def score_row(rules: RuleSet, play: Play, entry: Chose, values: Values) -> None:
    if label := values.get("label", ""):
        check_label(label, rules.sides(play.table))
    cells = zip(rules.playing(play.table), values["points"].split(), strict=True)
    changes = {who: points_scored(play, who, terms) for who, terms in cells if terms != BLANK}
    for who, change in changes.items():
        play.cause(scoring(who, change, "scored"))
    if label and label.split()[0].isdigit():
        play.call(entry.actor, "number-in-label", label)


def choose(rules: RuleSet, play: Play, entry: Chose, _: Values) -> None:
    """Handle a verb that the sheet does not know.

    It changes nothing, so if it seems meant to change something, it is refused or pointed out.
    """
    said = " ".join([entry.verb, *entry.words])
    if _SCORE_AMONG_WORDS.search(fold(said)) or _name_before_a_number(fold(said), rules.sides(play.table), "^"):
        ways = 'Expected, say, "Ann: score 5", "Ann, Bob: score 5" or "table: scores 4 13". Other words can be a note.'
        raise Foul(f"{quoted(said)} looks like a score or a roll, but would be kept as a choice.", ways)
    if entry.verb == "leave":
        raise Foul("Only a player can leave.", "Expected: PLAYER: leave")
    if entry.verb == "team" and "=" in said:
        raise Foul("Only the table makes a team.", "Expected: table: team NAME = PLAYERS")
    if entry.verb in ("join", "team"):
        play.call(entry.actor, "not-the-table", entry.verb)
    elif any(is_one_typo(entry.verb, verb) for verb in ("score", "scores", "scored")):
        play.call(entry.actor, "near-score", entry.verb)
