"""Where two lines part, and how their tables differ."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from attrs import frozen

from ...events.points import points_text
from ...rules import RuleSet
from ...rules.prompts import as_sentence, whose
from ..notation.canonical import option_text
from ..report import Report, plain
from ..store.finding import Spot
from .state import State, state_of
from .story import Told, told

_COMPARED = (
    "rules", "players", "options", "round", "over", "winners", "left", "scores", "teams", "pools", "loans", "decks",
)  # fmt: skip
_NOUNS = {
    "options": "option",
    "over": "game is over",
    "left": "players who left",
    "scores": "score",
    "teams": "team",
    "pools": "pool",
    "decks": "deck",
    "tracks": "track",
}


@frozen
class Difference(Report):
    """`what` is a key of `show --json`, and `of` the player, pool or deck under it, if any."""

    what: str
    of: str | None
    left: Any
    right: Any
    _title: str

    def json(self) -> dict[str, Any]:
        return plain({"what": self.what, "of": self.of, "left": self.left, "right": self.right})

    def words(self) -> tuple[str, str, str]:
        """What differs, and its two sides, for people."""
        text = _score_text if self.what in ("scores", "teams") else value_text
        return self._title, text(self.left), text(self.right)


@frozen
class Diff(Report):
    """The lines part at entry `parts_at`, where the entries differ or the same entry has other effects.

    It is None if they never part. A line that has ended by then has None for its entry.
    """

    left: str
    right: str
    parts_at: int | None
    left_entry: Told | None
    right_entry: Told | None
    differences: tuple[Difference, ...]


def _score_text(value: Any) -> str:
    """A player's score, or a team's with its players. Any other float is a share."""
    if isinstance(value, dict):
        team = cast("dict[str, Any]", value)
        return f"{points_text(team['score'])} ({value_text(team['players'])})"
    return "none" if value is None else points_text(value)


def value_text(value: object) -> str:
    """One side of a difference, in words."""
    if isinstance(value, list):
        return ", ".join(map(value_text, cast("list[object]", value))) or "none"
    if isinstance(value, dict):
        fields = cast("dict[str, object]", value)
        if fields.keys() == {"from", "to"}:
            return f"{fields['from']} to {fields['to']}"
        if fields.keys() == {"left", "drawn"}:
            drawn = f"drawn {value_text(fields['drawn'])}"
            return drawn if fields["left"] is None else f"{fields['left']} left; {drawn}"
        return " ".join(map(value_text, fields.values()))
    if isinstance(value, float):
        return f"{value:.0%}"
    return option_text(value) if isinstance(value, int) else "none" if value is None else str(value)


def with_words(found: Iterable[Difference]) -> list[dict[str, Any]]:
    """For the page, which knows no game's keys."""
    return [difference.json() | {"words": list(difference.words())} for difference in found]


def _facts(state: State) -> dict[str, Any]:
    tracks = {name: items for name, items in state.tracks.items() if name not in state.details}
    return plain({key: getattr(state, key) for key in _COMPARED} | state.details | {"tracks": tracks})


def _title(what: str, of: str | None, rules: RuleSet) -> str:
    noun = rules.nouns.get(what) or _NOUNS.get(what) or what.replace("_", " ")
    if of is None:
        return f"The {noun}"
    return (
        as_sentence(f"{whose(of, rules)} {noun}", rules)
        if what == "scores" or of in rules.everyone
        else f"The {of} {noun}"
    )


def differences(left: State, right: State, rules: tuple[RuleSet, RuleSet]) -> Iterator[Difference]:
    """Each is worded by the left side's rules, unless only the right side has it."""

    def found(what: str, of: str | None, one: Any, other: Any) -> Difference:
        return Difference(what, of, one, other, _title(what, of, rules[1] if one is None else rules[0]))

    ours, theirs = _facts(left), _facts(right)
    for what in ours | theirs:
        one, other = ours.get(what), theirs.get(what)
        if isinstance(one, dict) and isinstance(other, dict):
            one, other = cast("dict[str, Any]", one), cast("dict[str, Any]", other)
            keys = [key for key in one | other if one.get(key) != other.get(key)]
            yield from (found(what, key, one.get(key), other.get(key)) for key in keys)
        elif one != other:
            yield found(what, None, one, other)


def shared_entries(left: Spot, right: Spot) -> int:
    """How many entries two lines have in common, by content."""
    pairs = zip(left.timeline.steps[: left.at], right.timeline.steps[: right.at], strict=False)
    unlike = (
        n for n, (a, b) in enumerate(pairs) if a is not b and (a.entry, a.consequences) != (b.entry, b.consequences)
    )
    return next(unlike, min(left.at, right.at))


def diff(left: Spot, right: Spot) -> Diff:
    at = shared_entries(left, right) + 1
    ours, theirs = (told(spot, at) if at <= spot.at else None for spot in (left, right))
    found = tuple(
        differences(
            state_of(left, brief=True), state_of(right, brief=True), (left.timeline.rules, right.timeline.rules)
        )
    )
    return Diff(left.ref, right.ref, at if ours or theirs else None, ours, theirs, found)
