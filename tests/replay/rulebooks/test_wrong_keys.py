"""A key that leaves something out fails the check, and nothing is solved by it."""

from random import Random

import pytest
from helpers import NAMES, ROOT, Game, rules_file

from tablelog.replay import chances, check_rules, new_rules
from tablelog.replay.analysis.turn_search import TurnSearch
from tablelog.replay.rulebooks.key_check import wrong_key
from tablelog.replay.rulebooks.lookup import find_rules
from tablelog.rules.analysis import Bot
from tablelog.rules.registry import ANALYSTS, rule_set
from tablelog.rules.search.solving import Solver

NO_POINTS = """
first = await play.roll(player)
second = await play.roll(player, key=0)
play.score(player, sum(first + second))
"""
NO_ROLLS_LEFT = """
total = 0
for _ in range(3):
    total += sum(await play.roll(player, key=total))
play.score(player, total)
"""
NO_LIMIT = """
(limit,) = await play.roll(player)
kept = await play.offer(Take(player, "keep", (1, 2, 3), lambda some: sum(some) <= limit), key=0)
play.score(player, sum(kept.faces))
"""
NO_RARE_BONUS = """
dice = await play.roll(player, 3)
if (await play.offer(Choose(player, "stop"), Choose(player, "quit"), key=sum(dice))).verb == "stop":
    play.score(player, sum(dice) + 9 * (dice == (4, 4, 4)))
"""
WRONG = [(NO_POINTS, 10, "effects"), (NO_ROLLS_LEFT, 11, "offers"), (NO_LIMIT, 10, "offers")]


@pytest.mark.parametrize(("turn", "line", "differ"), [*WRONG, (NO_RARE_BONUS, 10, "effects")])
def test_the_check_shows_the_line_and_two_turns(log, tmp_path, turn, line, differ):
    (problem,) = check_rules(rules_file(tmp_path / "mine.py", turn)).problems
    assert (problem.line, "key that leaves something out" in problem.why) == (line, True)
    assert f"heir {differ} differ." in problem.why
    one, other = (text.partition(": ")[2] for text in problem.why.splitlines()[2:4])
    keys = [Game(find_rules(tmp_path / "mine.py"), NAMES[:2]).play(way).referee.key for way in (one, other)]
    assert (one != other, keys[0] == keys[1], other.count("/") < 2) == (True, True, True)
    (tmp_path / "shown.tlog").write_text(problem.game)
    log.import_file(tmp_path / "shown.tlog", name="shown")


@pytest.mark.parametrize("turn", [turn for turn, *_ in WRONG])
def test_the_solver_gives_up_on_a_turn_in_which_a_key_is_wrong(tmp_path, turn):
    position = Game(find_rules(rules_file(tmp_path / "mine.py", turn)), NAMES[:2]).referee.position()
    assert Solver(position.rules, "win", Random).solve(position, lambda *_: None) is None


@pytest.mark.parametrize(("key", "is_exact"), [("sum(dice)", False), ("(sum(dice), len(set(dice)) == 1)", True)])
def test_a_game_whose_key_is_wrong_on_a_rare_path_is_sampled_to_its_end(log, tmp_path, key, is_exact):
    file = rules_file(tmp_path / "mine.py", NO_RARE_BONUS.replace("key=sum(dice)", f"key={key}"))
    log.new("g", rules=file, players="Ann, Bob")
    log.record("g", "1 2 3 stop", "1 2 3 stop", "3 4 5 stop")
    assert chances(log, "g", games=5).exact == is_exact
    referee = Game(find_rules(file), NAMES[:2]).play("1 2 3").referee
    even = type("Even", (Bot,), {"forecast": lambda *_: [0.5, 0.5]})()
    assert (TurnSearch(referee.rules, even, "win").worth_from(referee, None) is not None) == is_exact


def test_a_key_may_leave_out_what_changes_nothing_but_not_what_decides_the_game(tmp_path):
    """Pig's key stops at the goal. That is wrong once the highest score after a last round wins."""
    file = tmp_path / "mine.py"
    new_rules(file, like="pig")
    file.write_text(file.read_text().replace('"goal", 100', '"goal", 8').replace("range(2, 11)", "range(2, 3)"))
    assert check_rules(file).problems == ()
    file.write_text(file.read_text().replace("return any(", "return len(table.turns.taken) == 2 and any("))
    assert "key that leaves something out" in check_rules(file).problems[0].why


@pytest.mark.parametrize("name", ANALYSTS)
def test_the_keys_of_the_built_in_games_hold(name):
    """The solver relies on this, and does not test them as it goes."""
    assert wrong_key(Game(name, NAMES[: max(2, rule_set(name).seats[0])]).referee.rules, 400_000) is None


def test_the_keys_of_the_benchmarks_game_hold():
    assert wrong_key(Game(find_rules(ROOT / "bench/games/captain.py"), NAMES[:2]).referee.rules, 400_000) is None
