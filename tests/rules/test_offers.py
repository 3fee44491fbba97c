"""Each kind of offer lists, counts and samples its own moves, and they agree with what it accepts."""

from collections import Counter

import pytest
from attrs import frozen

from tablelog.events import Chose
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.analysis.verdicts.choices import decisions
from tablelog.replay.notation.line import read_line
from tablelog.rules import Choose, Draw, Fact, Roll, Take
from tablelog.rules.offers import Foul, Offer, Pile, move_behind
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header, rules_under
from tablelog.rules.search.menus import move_at
from tablelog.rules.search.node import Node


@pytest.mark.parametrize(
    ("offer", "count"),
    [
        (Choose("Ann", "stop"), 1),
        (Choose("Ann", "bid", [(1, "red"), (2, "blue")]), 2),
        (Take("Ann", "keep", (2, 5, 5)), 6),
        (Take("Ann", "keep", (2, 5, 5), lambda kept: 5 in kept), 4),
    ],
)
def test_an_offer_accepts_each_move_that_it_lists_and_the_random_bot_finds_them_all(offer, count):
    moves = offer.moves()
    assert len(set(moves)) == count
    for move in moves:
        offer.check(move)
        assert move_behind(move, [offer]) == move
    assert {offer.random_move(game / 100, 1, KeyedLuck(0, game)) for game in range(100)} == set(moves)


@pytest.mark.parametrize("offer", [Roll("Ann", 2, 3), Draw("Ann", "deck", Pile("deck", ("AS", "AS", "KH")))])
def test_the_outcomes_of_dice_and_cards_are_as_many_and_as_likely_as_the_offer_says(offer):
    def unordered(entry):
        return tuple(sorted(entry.faces)) if isinstance(offer, Roll) else entry.card

    seen = Counter(unordered(offer.sample(1, KeyedLuck(0, game))) for game in range(3000))
    chances = {unordered(entry): chance for entry, chance in offer.outcomes()}
    assert len(chances) == offer.outcome_count()
    assert {key: count / 3000 for key, count in seen.items()} == pytest.approx(chances, abs=0.03)


def test_a_reported_fact_is_no_move():
    assert move_behind(Chose("Ann", "fill", ("ones",)), [Fact("Ann", "fill", ["ones"])]) is None


@frozen
class Call(Offer):
    actor: str
    verb = "call"

    def picks(self):
        return [("heads",), ("tails",)]

    def check(self, entry):
        if entry.words not in self.picks():
            raise Foul("Call heads or tails.")


def test_bots_search_verdicts_and_the_reader_handle_a_kind_of_offer_that_they_have_never_met():
    pig = rules_under(make_header("pig", ["Ann", "Bob"], {}))

    class Toss(type(pig)):
        async def turn(self, play):
            await play.offer(Call("Ann"))

    referee = Referee(Position(Toss(pig.header)))
    calls = [Chose("Ann", "call", (side,)) for side in ("heads", "tails")]
    assert Node(referee).moves() == decisions(referee, "Ann") == [move_at(referee.offers, n) for n in (0, 1)] == calls
    assert decide(referee, seated(pig, ["random"] * 2), KeyedLuck(0, 0)) in calls
    assert list(referee.offers[0].completions()) == ["call heads", "call tails"]
    assert [entry for entry, _ in read_line(referee, "call tails").entered] == calls[1:]
