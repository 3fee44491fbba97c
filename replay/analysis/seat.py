"""A person's seat among bots: when they are asked, what they may choose, and the hint that they may have."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from ...events import Chose, Refusal
from ...rules import RuleSet
from ...rules.analysis import Bot, Decision, Luck
from ...rules.offers import Chance, Look, Offer
from ...rules.prompts import awaited
from ...rules.referee import Referee
from ..logbook import Logbook, store_of
from ..notation.canonical import entry_text
from ..notation.header import find_seat
from ..report import Report
from ..views.state import State, state_of
from .bots.seating import NamedBot, check_for_bots, find_bot, seated
from .luck import KeyedLuck
from .playout import decide
from .study import AskedBot
from .verdicts.choices import ChoicePoint, as_the_player_saw

_WORDS_FOR_PASSING = ("pass", "wait", "go on")


@frozen
class Choice(Report):
    """What a seat may do. `lines` has its moves as they are typed, though only the main ones of very many handfuls.

    `pass_line` is the line that lets optional offers go by. There is none if it is the seat that must move.
    """

    seat: str
    awaiting: str
    offers: tuple[dict[str, Any], ...]
    lines: tuple[str, ...]
    pass_line: str | None
    hand: tuple[str, ...] = ()
    """The seat's own secret cards, as far as they are known."""


@frozen
class Hint(Report):
    ref: str
    seat: str
    line: str
    bot: str


@frozen
class Dilemma(Report):
    """The table before an entry, and the choice that its player had. It does not say what was chosen."""

    state: State
    choice: Choice


def line_of(move: Decision, rules: RuleSet) -> str:
    """A move as its player would type it."""
    return entry_text(move, rules).removeprefix(f"{move.actor}: ") if isinstance(move, Chose) else move.verb


class Options:
    """A seat's offers at one moment.

    A seat that must move has all of its offers. Any other has only the optional ones that a bot is asked about.
    """

    def __init__(self, referee: Referee, seat: str) -> None:
        self.referee, self.seat = referee, seat
        self.own = [offer for offer in referee.offers if offer.actor == seat and offer.is_play]
        """These include offers that are open to it while another seat is awaited first."""
        self.must_move = next((offer.actor for offer in referee.offers if not offer.optional), None) == seat
        optional = [offer for offer in self.own if offer.optional and not isinstance(offer, Chance)]
        self.offers = self.own if self.must_move else optional

    def moves(self) -> list[Decision]:
        return [move for offer in self.offers for move in offer.main_moves()]

    @property
    def is_a_choice(self) -> bool:
        return len(self.moves()) > (1 if self.must_move else 0)

    @property
    def pass_line(self) -> str | None:
        """The rules may have a verb of their own called `pass`."""
        verbs = {offer.verb for offer in self.own}
        return next(word for word in _WORDS_FOR_PASSING if word not in verbs) if not self.must_move else None

    def choice(self) -> Choice:
        rules, pass_line = self.referee.rules, self.pass_line
        lines = [line_of(move, rules) for move in self.moves()] + ([pass_line] if pass_line else [])
        offers = tuple(offer.json() for offer in self.offers)
        hand = rules.secret_stock.in_order(self.referee.table.hands.cards(self.seat)) if rules.secret_stock else ()
        return Choice(self.seat, awaited(self.offers, rules), offers, tuple(lines), pass_line, hand)

    def refusal(self) -> Refusal:
        """For a seat that is asked to choose, and cannot."""
        if not self.referee.offers:
            return Refusal("illegal", "The game is over.")
        advice = "Play on with no line, and the bots will go as far as that seat's next choice."
        return Refusal("illegal", f"{self.seat} has no choice to make here.", self.referee.expected(), advice)


class _StandIn(Bot):
    """It sits in a person's seat to show when they would be asked, by making the first move that there is."""

    def __init__(self, volunteers: bool) -> None:
        self.volunteers = volunteers

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        return offers[0].main_moves()[0]

    def volunteer(self, referee: Referee, offer: Offer, luck: Luck) -> Decision | None:
        return self.decide(referee, (offer,), luck) if self.volunteers else None


class Rivals(dict[str, Bot]):
    """A bot for every actor. None is made ready until one is asked, since a game for one never needs that wait."""

    def __init__(self, rules: RuleSet, bot: NamedBot) -> None:
        super().__init__()
        self._rules, self._bot = rules, bot

    def __missing__(self, actor: str) -> Bot:
        bots = seated(self._rules, [self._bot] * len(self._rules.players))
        self.update(bots | self)
        return bots[actor]


def next_move(options: Options, rivals: Rivals, luck: Luck, has_passed: bool) -> Decision | None:
    """The move that comes next, or None if the seat has to choose it.

    A seat that must move is asked about its optional offers along with the rest, after its rivals have been.
    """
    rivals[options.seat] = _StandIn(volunteers=not (options.must_move or has_passed))
    move = decide(options.referee, rivals, luck)
    return None if move.actor == options.seat and options.is_a_choice and not isinstance(move, Look) else move


def hint(log: Logbook, ref: str, *, seat: str, bot: AskedBot | None = None, head: str | None = None) -> Hint:
    """The move that a bot would make in this seat. It knows nothing of the dice to come, and nothing is written."""
    location = store_of(log).locate(ref, head=head)
    referee = location.timeline.referee(location.at)
    rules = referee.rules
    if referee.next_look():
        raise Refusal("illegal", "The cards have not been dealt out here.", "Play on first, and they will be.")
    adviser, options = find_bot(rules, bot), Options(referee, find_seat(rules.players, seat))
    if not options.offers:
        raise options.refusal()
    bots = dict[str, Bot].fromkeys(rules.everyone, _StandIn(volunteers=False))
    bots = {**bots, options.seat: Rivals(rules, adviser)[options.seat]}
    move = decide(referee, bots, KeyedLuck("hint", location.at))
    line = line_of(move, rules) if move.actor == options.seat else options.pass_line
    assert line is not None
    return Hint(location.ref, options.seat, line, str(adviser))


def dilemma(log: Logbook, ref: str, *, head: str | None = None) -> Dilemma:
    """Set an entry's choice again. Every move is on offer, even if the branch had chosen to roll there."""
    location = store_of(log).locate(ref, entry=True, head=head)
    check_for_bots(location.timeline.rules)
    before, actor = location._replace(at=location.at - 1), location.timeline.steps[location.at - 1].entry.actor
    referee = before.timeline.free_referee(before.at)
    moment = ChoicePoint(location.at, referee.position(), location.timeline.steps[before.at].entry)
    options = Options(next(iter(as_the_player_saw(location, moment)), moment).referee(), actor)
    if not options.offers:  # Its player went before the seat that a bot would have waited for.
        options.offers, options.must_move = options.own, True
    if not options.is_a_choice:
        raise Refusal("invalid", f"{actor} had no choice to make at {location.ref}.")
    return Dilemma(state_of(before, referee, brief=True, seat=actor), options.choice())
