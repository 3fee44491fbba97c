import json
import pickle
from functools import cache, partial
from statistics import mean

import numpy as np
import pytest
from attrs import evolve
from helpers import NAMES, ROOT, Game

from tablelog.events import Header
from tablelog.replay.analysis.bots.seating import nameless, seat_names
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.rulebooks.lookup import find_rules
from tablelog.rules import Choose, Draw, Roll, RuleSet, Take
from tablelog.rules.analysis import Bot, filled
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header, rules_under
from tablelog.rules.search import learning
from tablelog.rules.search.node import payoffs


def rules_of(name, players, **options):
    return rules_under(make_header(name, players, options))


def learn(rules, effort, unit="win", progress=lambda _done, _all: None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "EFFORT", effort)
        return learning.learn(nameless(rules), unit, partial(KeyedLuck, "learn"), progress)


@cache
def learned(name, seats):
    return learn(rules_of(name, seat_names(seats)), 0.02)


def play(referee, bots, game=0):
    """To the end, with every entry checked. Seats that are given no bot play at random."""
    rules, luck, entries = referee.rules, KeyedLuck("test", game), []
    seated = dict.fromkeys(rules.everyone, Bot()) | dict(zip(rules.players, bots, strict=False))
    while referee.offers:
        entries.append(filled(decide(referee, seated, luck), referee.table.turns.round, luck))
        referee.enter(entries[-1])
        assert len(entries) < 10_000
    return entries


def result(rules, arrays, games, unit="win"):
    """For the first seat, against random play."""
    bot, referees = learning.bot_of(rules, arrays), [Referee(Position(rules), rewinds=False) for _ in range(games)]
    for game, referee in enumerate(referees):
        play(referee, [bot], game)
    return mean(payoffs(referee.table, rules, unit)[0] for referee in referees)


def sure(arrays):
    """As after a full course, when it always takes its best move."""
    return arrays | {"heat": np.array(0.0)}


def made(rule_set, players=2):
    return rule_set(Header("made", 1, seat_names(players), {}))


def test_it_beats_random_play():
    assert result(rules_of("pig", NAMES[:2]), learned("pig", 2), 100) > 0.75


def test_it_plays_with_fewer_seats_than_it_learned_with():
    rules = rules_of("kirkbuzzer-alternating", NAMES[:2], rounds=4)
    assert result(rules, learned("kirkbuzzer-alternating", 3), 40) > 0.7


def test_it_learns_a_game_that_gives_no_key(tmp_path):
    path = tmp_path / "released.py"
    path.write_bytes((ROOT / "tests/rules/released_pig.txt").read_bytes())
    rules = Game(find_rules(path), NAMES[:2]).referee.rules
    assert result(rules, learn(rules, 0.02), 100) > 0.75


def test_alone_it_plays_for_points():
    rules = rules_of("yatzy", NAMES[:1])
    assert result(rules, learn(rules, 0.03, "points"), 20, "points") > 100  # Random play scores about 50.


def test_the_same_luck_learns_the_same_plain_numbers():
    rules = rules_of("kirkbuzzer", NAMES[:3])
    first, second = learn(rules, 0.005), learn(rules, 0.005)
    assert all(part.dtype.kind in "fiu" and np.array_equal(part, second[name]) for name, part in first.items())


def test_only_a_games_main_numbers_are_taken_for_goals():
    inputs = json.loads(learned("kirkbuzzer-alternating", 3)["words"].tobytes())["inputs"]
    assert {name.split()[-1] for name in inputs if "rounds to " in name and "=" not in name} == {"rounds"}


def test_the_recipe_follows_the_effort(monkeypatch):
    before = learning.recipe()
    monkeypatch.setattr(learning, "EFFORT", 0.123)
    assert learning.recipe() != before


def test_it_makes_the_same_choices_whatever_the_players_are_called():
    arrays, tables = sure(learned("goblin-tribe", 4)), (seat_names(4), ("Zed", "Mary Ann", "Seat 1", "Al"))
    referees = [Referee(Position(rules_of("goblin-tribe", names))) for names in tables]
    bots = [dict.fromkeys(each.rules.everyone, learning.bot_of(each.rules, arrays)) for each in referees]
    renamed, luck = dict(zip(*tables, strict=True)), KeyedLuck("names", 0)
    while referees[0].offers:
        ours, theirs = (decide(referee, bot, luck) for referee, bot in zip(referees, bots, strict=True))
        assert (renamed.get(ours.actor, ours.actor), ours.verb) == (theirs.actor, theirs.verb)
        assert tuple(renamed.get(word, word) for word in getattr(ours, "words", ())) == getattr(theirs, "words", ())
        entry = filled(ours, referees[0].table.turns.round, luck)
        referees[0].enter(entry)
        referees[1].enter(evolve(entry, actor=theirs.actor) if isinstance(ours, Roll | Draw) else theirs)


def test_it_plays_on_after_rulings():
    game = Game("pig", NAMES[:3]).play("Ann: 4 3 stop", "Bob: score -5000 !", "Cy: leave !")
    play(game.referee, [learning.bot_of(game.referee.rules, learned("pig", 2))] * 3)
    assert game.referee.table.turns.winners == ("Ann",)


def test_its_pickle_is_small_and_plays_the_same():
    rules = rules_of("goblin-tribe", NAMES[:5])
    bot = learning.bot_of(rules, learned("goblin-tribe", 4))
    entries, sent = play(Referee(Position(rules)), [bot] * 5), pickle.dumps(bot)
    assert len(sent) < 100_000
    assert play(Referee(Position(rules)), [pickle.loads(sent)] * 5) == entries


def test_progress_can_cancel_it():
    def progress(done, total):
        if done > 0:
            raise InterruptedError(done / total)

    with pytest.raises(InterruptedError, match=r"^0\.00"):
        learn(rules_of("pig", NAMES[:2]), 1.0, progress=progress)


class Vast(RuleSet):
    """The higher bid is the better."""

    async def turn(self, play):
        faces = await play.roll(play.player, 200)
        await play.offer(Take(play.player, "keep", faces))
        play.score(play.player, (await play.offer(Choose(play.player, "bid", range(2_000)))).number)

    def is_over(self, table):
        return self.rounds_played(table) == 1


class Lowest(RuleSet):
    lowest_wins = True

    async def turn(self, play):
        play.score(play.player, (await play.offer(Choose(play.player, "bid", (5, 1, 9)))).number)

    def is_over(self, table):
        return self.rounds_played(table) == 1


class Standoff(RuleSet):
    """Whoever moves first loses."""

    scored = False

    async def turn(self, play):
        if (await play.offer(Choose(play.player, "wait"), Choose(play.player, "move"))).verb == "move":
            play.end(player for player in self.players if player != play.player)


def test_it_thins_huge_lists_of_choices_and_still_finds_the_good_ones():
    rules = made(Vast, 1)
    assert result(rules, sure(learn(rules, 0.003, "points")), 3, "points") > 1_500


def test_it_plays_for_few_points_where_the_lowest_wins():
    rules = made(Lowest, 1)
    assert result(rules, sure(learn(rules, 0.003, "points")), 3, "points") == 1


def test_it_does_not_stall_where_waiting_is_best():
    rules = made(Standoff)
    entries = play(Referee(Position(rules)), [learning.bot_of(rules, sure(learn(rules, 0.005)))] * 2)
    assert (entries[0].verb, entries[-1].verb) == ("wait", "move")
