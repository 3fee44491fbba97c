import pytest
from helpers import NAMES, Game

from tablelog.replay.analysis.bots.seating import analyst_of
from tablelog.replay.analysis.intervals import chance
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import Playouts, StartingPoint, play_out
from tablelog.rules.search.node import Node

BANK = "1 1 1 2 3 4 stop"


@pytest.mark.parametrize(
    ("players", "options", "lines"),
    [
        (3, {"goal": 2000}, [BANK]),
        (2, {"goal": 1500, "last-round": False, "opening": 1000}, ["2 2 3 3 4 6"]),
        (3, {"goal": 1000, "opening": 0, "straight": 0}, ["1 2 2 3 4 6 stop", BANK]),
        (2, {"goal": 1500, "least-bank": 600, "doubling": True, "four-and-pair": 1500}, [BANK]),
    ],
)
def test_the_shortcut_agrees_with_plain_playouts(players, options, lines):
    referee = Game("farkle", NAMES[:players], **options).play(*lines).referee
    assert analyst_of(referee.rules).finish(referee.table, KeyedLuck(0, 0)) is not None
    job = Playouts([StartingPoint(referee.position())], ["default"] * players, "", range(1200))
    quick, plain = play_out(job._replace(games=range(10_000)))[0], play_out(job._replace(shortcut=False))[0]
    for ours, theirs in zip(map(chance, quick), map(chance, plain), strict=True):
        assert abs(ours.p - theirs.p) <= 1.4 * (ours.margin**2 + theirs.margin**2) ** 0.5


def test_it_steps_aside_after_a_turn_out_of_order():
    referee = Game("farkle", NAMES[:3]).play("Cy: roll 2 2 3 3 4 6 !").referee
    assert analyst_of(referee.rules).finish(referee.table, KeyedLuck(0, 0)) is None


def test_it_steps_aside_where_farkles_are_counted_and_so_does_the_solved_turn():
    referee = Game("farkle", NAMES[:2], **{"three-farkles": 1000}).referee
    analyst = analyst_of(referee.rules)
    assert (analyst.finish(referee.table, KeyedLuck(0, 0)), analyst.turn_worth(Node(referee))) == (None, None)


@pytest.mark.parametrize(("farkles", "verb"), [(1, "roll"), (2, "stop")])
def test_the_bot_banks_sooner_when_a_farkle_would_be_its_third(farkles, verb):
    game = Game("farkle", NAMES[:2], opening=0, **{"three-farkles": 1000}).play(*["2 2 3 3 4 6"] * 2 * farkles)
    referee = game.play("1 1 2 3 4 6 keep 1 1").referee
    assert analyst_of(referee.rules).bots["default"].decide(referee, referee.offers, KeyedLuck(0, 0)).verb == verb
