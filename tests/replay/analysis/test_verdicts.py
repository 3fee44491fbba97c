import json
import re

import pytest
from helpers import ROOT

from tablelog.replay import Refusal, balance, chances, new_rules, review, whatif
from tablelog.replay.analysis.bots import cache, strength
from tablelog.replay.analysis.bots.seating import analyst_of, is_learned
from tablelog.replay.logbook import store_of
from tablelog.rules.search.solving import Solver

COIN = """
from tablelog.rules import Choose, RuleSet

class Coin(RuleSet):
    seats = range(2, 3)

    async def turn(self, play):
        await play.offer(Choose(play.player, "call", ["heads", "tails"]))
        play.score(play.player, sum(await play.roll(play.player, 3)))

    def is_over(self, table):
        return self.rounds_played(table) >= 60
"""


GOLF = """
from tablelog.rules import Choose, Roll, RuleSet

class Golf(RuleSet):
    seats = range(1, 2)
    lowest_wins = True

    async def turn(self, play):
        [face] = await play.roll(play.player)
        answer = await play.offer(Roll(play.player), Choose(play.player, "stop"), key=face)
        play.score(play.player, sum(answer.faces) or face)

    def is_over(self, table):
        return self.rounds_played(table) >= 2
"""


def sample(log, name):
    log.import_file(ROOT / f"samples/{name}.tlog", name="g")


@pytest.fixture
def short_pig(log, tmp_path):
    """A copy of Pig, which has no solver of its own. Ann stops at 2, and Bob then wins."""
    new_rules(tmp_path / "mine.py", like="pig")
    log.new("g", rules=tmp_path / "mine.py", players="Ann, Bob", options={"goal": 10})
    log.record("g", "2 stop", "6 5 stop")
    return log


def test_a_small_game_from_a_file_is_solved_whole_and_agrees_with_pigs_own_solver(short_pig):
    short_pig.new("own", rules="pig", players="Ann, Bob", options={"goal": 10})
    general, own = chances(short_pig, "g@0"), chances(short_pig, "own")
    assert (general.exact, general.games, general.basis) == (True, 0, "Solved exactly, for best play by everyone.")
    assert general.win["Ann"].p == pytest.approx(own.win["Ann"].p, abs=1e-8)


def test_only_the_default_bot_gives_way_to_a_solution(friday):
    found = {bot: chances(friday, "friday@8", bot=bot, games=40) for bot in ("default", "simple", "random")}
    assert [(each.exact, each.games) for each in found.values()] == [(True, 0), (False, 40), (False, 40)]


def test_in_a_solved_game_luck_is_the_dice_and_the_rivals_costs(short_pig):
    found = review(short_pig, "g")
    ann, bob = found.players.values()
    dice = 0.0
    for at in (1, 3, 4):
        rolled = whatif(short_pig, f"g@{at}").lines[0]
        dice += rolled.worth["Ann"].p - rolled.before_dice.worth["Ann"].p
    assert (found.exact, found.unit, ann.result, bob.result) == (True, "win", 0, 1)
    assert ann.luck == pytest.approx(dice + bob.cost, abs=1e-7)
    assert ann.start + ann.luck - ann.cost == pytest.approx(0, abs=1e-7)


def test_review_costs_every_choice_and_grades_the_bad_ones(short_pig):
    stop, roll, win = review(short_pig, "g").choices
    assert (stop.at, stop.played, stop.best, stop.grade, stop.exact) == (2, "Ann: stop", "Ann: roll", "blunder", True)
    assert stop.cost == pytest.approx(whatif(short_pig, "g@2").lines[1].gain.p)
    assert [(each.played, each.best, each.cost, each.grade) for each in (roll, win)] == [
        ("Bob: roll", "Bob: roll", 0, None),
        ("Bob: stop", "Bob: stop", 0, None),
    ]


def test_a_long_game_is_solved_from_its_end_back_and_sampled_before_that(log):
    sample(log, "kirkbuzzer")
    found = review(log, "g", games=50)
    assert (found.exact, found.points[0].exact, found.points[-2].exact) == (False, False, True)
    assert (found.choices[0].exact, found.choices[-1].exact) == (False, True)
    assert found.basis.startswith("Some of it is solved exactly. The rest is from 50 games a point")


def test_a_ruling_does_not_keep_an_ending_from_being_solved(friday):
    friday.amend("friday@8", "Cy: score 5 !", insert=True)
    found = review(friday, "friday")
    assert (found.points[-2].exact, found.choices[-1].exact, found.choices[-1].cost) == (True, True, 0)


def test_yahtzee_is_judged_in_points_and_by_win_chances_only_when_asked(log):
    log.new("g", rules="yahtzee", players="Ann, Bob")
    log.record("g", "3 3 5 6 1", "keep 5 6")
    found = whatif(log, "g@2")
    played, best = found.lines[:2]
    assert (found.unit, found.exact, found.games, played.win_chances) == ("points", True, 0, None)
    assert (best.entry, best.verdict) == ("Ann: keep 3 3", "better")
    assert best.worth["Ann"].p - played.worth["Ann"].p == pytest.approx(best.gain.p)
    assert review(log, "g").choices[0].gain == best.gain
    assert "not for the win" in found.basis
    asked = whatif(log, "g@2", "keep 3 3", wins=True, games=30)
    assert (asked.games, asked.lines[1].worth, asked.lines[1].verdict) == (30, best.worth, "better")
    assert sum(win.p for win in asked.lines[1].win_chances.values()) == pytest.approx(1)


def test_a_yahtzee_review_adds_up_to_each_final_score(log):
    sample(log, "yahtzee")
    found, scores = review(log, "g"), log.show("g").json()["scores"]
    for player, account in found.players.items():
        assert account.start == pytest.approx(254.5877, abs=1e-3)
        assert account.cost == pytest.approx(sum(choice.cost for choice in found.choices if choice.who == player))
        assert account.start + account.luck - account.cost == pytest.approx(scores[player])


@pytest.fixture
def golf(log, tmp_path):
    """Each of two dice may be rolled again, for the lowest sum. Best play keeps 1 to 3, and averages 2.75 a die."""
    (tmp_path / "golf.py").write_text(GOLF)
    log.new("g", rules=tmp_path / "golf.py", players="Ann")
    log.record("g", "6 stop", "1 stop")
    return tmp_path / "golf.py"


def test_where_the_lowest_score_is_best_it_is_played_for_and_judged_so(log, golf):
    played, other = whatif(log, "g@2").lines
    assert (played.worth["Ann"].p, other.worth["Ann"].p, other.gain.p, other.verdict) == (8.75, 6.25, 2.5, "better")
    found = review(log, "g")
    assert [(choice.best, choice.cost) for choice in found.choices] == [("Ann: roll", 2.5), ("Ann: stop", 0)]
    assert found.players["Ann"].json() == {"start": 5.5, "luck": -1, "cost": -2.5, "result": 7}
    [score] = [figure.value for figure in balance(golf, 1, games=200).figures if figure.name == "Winning score"]
    assert score.low < 5.5 < score.high


def test_a_bot_is_proved_and_believed_by_a_lower_score_there(log, golf):
    found = whatif(log, "g@2", bot=lambda view: "roll" if view.key > 3 else "stop", games=200)
    assert (found.strength.proved, found.lines[1].verdict) == (True, "better")
    assert not whatif(log, "g@2", bot=lambda view: "roll" if view.key < 3 else "stop", games=5).strength.proved


def test_a_review_has_one_figure_for_each_position(log):
    sample(log, "goblin-tribe")
    found = review(log, "g", games=40)
    wins = {point.at: point.worth for point in found.points}
    assert (
        [(wins[turn.first - 1][turn.who].p, wins[turn.last][turn.who].p) for turn in found.turning_points]
        == [(turn.before, turn.after) for turn in found.turning_points]
        != []
    )


def test_a_farkle_choice_shows_the_exact_points_of_its_turn(log):
    log.new("g", rules="farkle", players="Ann, Bob")
    log.record("g", "1 1 1 5 2 3", "keep 1 1 1 5", "stop")
    stopped, rolling = whatif(log, "g@3", games=5).lines
    assert stopped.turn_points == log.show("g").json()["scores"]["Ann"] > rolling.turn_points > 0
    assert whatif(log, "g@1", games=5).lines[0].before_dice.turn_points > 500


def test_a_verdict_names_its_bot_and_how_far_it_beat_random_play(log):
    sample(log, "goblin-tribe")
    found = whatif(log, "g@13", games=20)
    assert (found.strength.proved, found.strength.random) == (True, pytest.approx(0.25))
    assert f"against random play it won {found.strength.bot.p:.0%}" in found.basis


def test_under_the_random_bot_nothing_is_judged(friday):
    other = whatif(friday, "friday@9", bot="random").lines[1]
    assert (other.gain.low > 0.2, other.verdict) == (True, "too close to call")
    found = review(friday, "friday", bot="random")
    assert (found.costliest, {choice.grade for choice in found.choices}) == ((), {None})


def test_a_bot_that_has_not_beaten_random_play_judges_nothing(log, tmp_path, monkeypatch):
    monkeypatch.setattr(strength, "_ENTRIES", 0)
    (tmp_path / "coin.py").write_text(COIN)
    log.new("g", rules=tmp_path / "coin.py", players="Ann, Bob")
    log.record("g", "call heads")
    found = whatif(log, "g@1", games=10)
    assert (found.bot, found.strength.proved, found.lines[1].verdict) == ("default", False, "too close to call")
    assert "learned from the rules" in found.basis
    assert "not clearly better" in found.basis


def test_no_printed_interval_reaches_past_0_or_100(log, cli, monkeypatch):
    monkeypatch.setattr(Solver, "solve", lambda *_: None)
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "1 stop", "1 stop", "6 5 4 3")
    printed = cli("review", "g", "--games", 16).stdout + cli("whatif", "g@8", "--games", 16).stdout
    assert " better" in printed
    assert all(float(p) + float(margin) <= 100.1 for p, margin in re.findall(r"([\d.]+) ± ([\d.]+)", printed))
    for line in json.loads(cli("whatif", "g@8", "--games", 16, "--json").stdout)["lines"][1:]:
        assert -1 <= line["gain"]["low"] <= line["gain"]["high"] <= 1


@pytest.mark.parametrize("bot", [3, object(), ["default"]])
def test_a_wrong_object_as_the_bot_is_refused(friday, bot):
    with pytest.raises(Refusal, match="There is no bot"):
        chances(friday, "friday@3", bot=bot)


@pytest.mark.parametrize("damage", [b"", b"PK", None])
def test_a_damaged_or_missing_table_is_made_again(log, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    log.new("g", rules="pig", players="Ann, Bob", options={"goal": 17})

    def afresh():
        cache._held.clear()
        vars(analyst_of(store_of(log).locate("g").timeline.rules)).pop("_solution", None)
        return chances(log, "g").win

    first = afresh()
    [table] = (tmp_path / "own").rglob("*.npz")
    whole = table.read_bytes()
    table.unlink() if damage is None else table.write_bytes(damage)
    assert (afresh(), len(table.read_bytes())) == (first, len(whole))


def test_what_is_cached_about_a_bot_under_some_options_is_not_used_under_others(short_pig, tmp_path):
    short_pig.new("long", rules=tmp_path / "mine.py", players="Ann, Bob", options={"goal": 500})
    short, long = (store_of(short_pig).locate(name).timeline.rules for name in ("g", "long"))
    assert (is_learned(short, "default"), is_learned(long, "default")) == (False, True)
