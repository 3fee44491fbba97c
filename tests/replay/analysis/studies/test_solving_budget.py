"""Solving keeps to a budget, gives a choice one verdict, and solves a small game only once."""

from collections import OrderedDict
from functools import partial
from random import Random

import pytest
from helpers import NAMES, ROOT, Game, rules_file

from tablelog.replay import chances, new_rules, review, whatif
from tablelog.replay.analysis.bots import cache, seating, solved_turns
from tablelog.replay.analysis.bots.seating import is_learned, seated, solver_of
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.analysis.verdicts.choices import ChoicePoint, choice_of, is_a_choice, moves_to_weigh
from tablelog.replay.analysis.verdicts.exact import ChoicesToSolve, GameToSolve, solve_choices, solve_game
from tablelog.replay.logbook import store_of
from tablelog.rules.referee import Referee
from tablelog.rules.search.attempts import BUDGET
from tablelog.rules.search.effort import Effort
from tablelog.rules.search.node import Node
from tablelog.rules.search.solving import Outlook, Solver


def timeline_of(log, name):
    log.import_file(ROOT / f"samples/{name}.tlog", name="g")
    return store_of(log).locate("g").timeline


@pytest.fixture
def work(monkeypatch):
    """All that any search spends."""
    spent, spend = [], Effort.spend
    monkeypatch.setattr(Effort, "spend", lambda effort, amount: spend(effort, amount) or spent.append(amount))
    return spent


@pytest.mark.parametrize(
    ("name", "at", "most"),
    [
        ("goblin-tribe", 86, BUDGET),
        ("kirkbuzzer-alternating", 33, BUDGET),
        ("farkle", 34, BUDGET),
        ("kirkbuzzer-alternating", 0, BUDGET / 50),
        ("kirkbuzzer", 2, BUDGET / 20),
    ],
)
def test_a_position_costs_one_budget_at_most_and_little_far_from_the_end(log, work, name, at, most):
    referee = timeline_of(log, name).free_referee(at)
    starts = [choice_of(referee, move).start for move in Node(referee).moves()]
    solve_choices(ChoicesToSolve("win", referee.position(), starts, True))
    assert 0 < sum(work) <= most


@pytest.mark.parametrize(("name", "first"), [("kirkbuzzer", 46), ("kirkbuzzer-runs", 38), ("goblin-tribe", 70)])
def test_a_choice_is_solved_alike_alone_and_with_any_others(log, name, first):
    timeline = timeline_of(log, name)
    steps = [(at, timeline.free_referee(at - 1), step.entry) for at, step in enumerate(timeline.steps, 1) if at > first]
    moments = [
        ChoicePoint(at, referee.position(), entry) for at, referee, entry in steps if is_a_choice(referee, entry)
    ]
    _, together = solve_game(GameToSolve("win", [], moments))
    for moment, worths in zip(moments, together, strict=True):
        referee = Referee(moment.position)
        starts = [choice_of(referee, move).start for move in moves_to_weigh(referee, moment.entry)]
        solver_of.cache_clear()
        alone = solve_choices(ChoicesToSolve("win", moment.position, starts, False))
        assert worths == ([None] if None in alone else alone)
    assert any(None in worths for worths in together)
    assert any(None not in worths for worths in together) or name == "goblin-tribe"


@pytest.mark.parametrize("budget", [20_000, 45_000, 10**6])
def test_an_earlier_solve_changes_neither_the_answer_nor_its_cost(budget):
    position = Game("pig", NAMES[:2], goal=6).referee.position()

    def attempt(solver):
        effort = Effort(budget)
        return solver.solve(position, lambda *_: None, effort) is None, effort.spent

    warm = Solver(position.rules, "win", Random)
    warm.solve(position, lambda *_: None)
    assert attempt(warm) == attempt(Solver(position.rules, "win", Random))


def test_leaving_out_the_other_moves_of_a_sure_winner_changes_no_worth():
    position = Game("kirkbuzzer", rounds=1).play("3 5 stop", "2 4 stop").referee.position()
    solve = partial(Solver(position.rules, "win", Random).solve, position, lambda *_: None, None, None)
    whole, pruned = solve(Outlook()), solve(Outlook(prunes=True))
    assert pruned.positions < whole.positions
    assert pruned.worth(Node(Referee(position))) == pytest.approx(whole.worth(Node(Referee(position))))


def test_a_roll_in_place_of_a_sure_win_is_still_judged_exactly(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "1 stop", "1 stop", "6 5")
    played, stop = whatif(log, "g@6").lines
    assert (played.exact, stop.exact, stop.gain.p) == (True, True, pytest.approx(1 / 6))


@pytest.fixture
def solves(monkeypatch, tmp_path):
    """The players of each game that is solved whole, in a cache of its own."""
    seen, solve = [], seating.solve_whole
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    monkeypatch.setattr(seating, "keys_hold", lambda _: True)
    monkeypatch.setattr(seating, "solve_whole", lambda rules, *rest: seen.append(rules.players) or solve(rules, *rest))
    return seen


def short_pig(log, tmp_path, name, players, rules=None):
    if not (tmp_path / "mine.py").exists():
        new_rules(tmp_path / "mine.py", like="pig")
    log.new(name, rules=rules or tmp_path / "mine.py", players=players, options={"goal": 9})
    log.record(name, "2 stop", "3 4")


def test_a_small_game_is_solved_once_for_any_names_and_any_process(log, tmp_path, solves, work, monkeypatch):
    short_pig(log, tmp_path, "first", "Ann, Bob")
    short_pig(log, tmp_path, "second", "Zed, Al")
    short_pig(log, tmp_path, "built-in", "Zed, Al", "pig")
    assert review(log, "first").exact
    monkeypatch.setattr(cache, "_held", OrderedDict())
    work.clear()
    found = chances(log, "second")
    assert (found.exact, solves) == (True, [("Seat 1", "Seat 2")])
    assert found.win["Al"].p == pytest.approx(chances(log, "built-in").win["Al"].p, abs=1e-8)
    assert sum(work) < BUDGET / 20


def test_a_game_that_goes_by_the_alphabet_is_solved_for_its_own_names(log, tmp_path, solves):
    leaders = "def leaders(self, table):\n    return [max((table.scores[p], p) for p in self.players)[1]]"
    file = rules_file(tmp_path / "mine.py", "play.score(player, sum(await play.roll(player, 1, 2)))", leaders)
    for name, players in (("up", "Ann, Bob"), ("down", "Bob, Ann")):
        log.new(name, rules=file, players=players)
        assert chances(log, name).win["Bob"].p == pytest.approx(11 / 16)
    assert solves == [("Seat 1", "Seat 2"), ("Bob", "Ann")]


def test_a_small_game_stays_exact_after_a_ruling_and_its_bot_plays_on(log, tmp_path, solves, monkeypatch):
    for name, rules in (("g", None), ("built-in", "pig")):
        short_pig(log, tmp_path, name, "Ann, Bob", rules)
        log.record(name, "Ann: score -1 !")
    found, referee = chances(log, "g"), store_of(log).locate("g").timeline.free_referee(5)
    assert (found.exact, is_learned(referee.rules, "default")) == (True, False)
    assert found.win["Bob"].p == pytest.approx(chances(log, "built-in").win["Bob"].p, abs=1e-8)
    bots = seated(referee.rules, ["default"] * 2)
    assert bots["Bob"].solution(Node(referee)).worth(Node(referee))[1] == pytest.approx(found.win["Bob"].p)

    log.record("g", "Ann: score -5000 !", "Bob: roll 5")
    referee = store_of(log).locate("g").timeline.free_referee(7)
    monkeypatch.setattr(solved_turns, "solve_whole", lambda *_: {})
    assert decide(referee, bots, KeyedLuck(0, 0)).verb == "stop"
