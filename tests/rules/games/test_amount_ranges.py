"""The rulebooks' numbers at the ends of their ranges, and at their defaults."""

import random

import pytest
from helpers import NAMES, Game, play_randomly

from tablelog.replay.analysis.playout import Playouts, StartingPoint, play_out
from tablelog.rules.registry import analyst_for, rule_set

pytestmark = pytest.mark.parametrize(
    "rules", ["kirkbuzzer", "kirkbuzzer-runs", "kirkbuzzer-simple", "kirkbuzzer-alternating", "goblin-tribe"]
)


def amounts(rules):
    return [option for option in rule_set(rules).options if option.tacit]


def at_the_ends(rules, seed):
    """All at their least, then all at their most, and then mixed."""
    rng = random.Random(seed)
    options = {o.name: (o.least, o.most)[seed if seed < 2 else rng.randrange(2)] for o in amounts(rules)}
    short = {} if rules == "goblin-tribe" else {"rounds": 3}
    return Game(rules, NAMES[: min(6, rule_set(rules).seats[-1])], **options, **short)


def test_a_game_ends_at_the_ends_of_the_ranges(rules):
    for seed in range(20):
        game = at_the_ends(rules, seed)
        for _ in play_randomly(game, seed, rulings=0.05 * (seed % 2)):
            game.referee.rules.panels(game.table)
        assert game.winners is not None


def test_the_default_bot_and_the_odds_work_at_the_ends_of_the_ranges(rules):
    for seed in (0, 2, 3):
        referee = at_the_ends(rules, seed).referee
        job = Playouts([StartingPoint(referee.position())], ["default"] * len(referee.rules.players), "", range(1))
        assert sum(column[0] for column in play_out(job)[0]) in (0, pytest.approx(1))
        assert all(0 <= odd.exact <= 1 for odd in analyst_for(referee.rules).odds() if odd.kind == "chance")


def test_a_header_names_an_amount_only_where_it_is_changed(rules):
    usual = Game(rules, NAMES[:4]).draft.header.options
    for option in amounts(rules):
        other = option.least if option.default == option.most else option.most
        assert option.name not in usual
        assert Game(rules, NAMES[:4], **{option.name: option.default}).draft.header.options == usual
        assert Game(rules, NAMES[:4], **{option.name: other}).draft.header.options == usual | {option.name: other}
