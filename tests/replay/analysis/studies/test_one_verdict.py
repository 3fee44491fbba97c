"""A choice has one verdict, whoever asks and whatever comes after it, and it is not worked out twice."""

import shutil

import pytest
from helpers import ROOT

from tablelog.replay import Refusal, chances, hint, review, whatif
from tablelog.replay.analysis.playout import StartingPoint
from tablelog.replay.analysis.verdicts import mistakes, paired_playouts, valuing, weighing
from tablelog.replay.home import Home
from tablelog.rules.referee import Position
from tablelog.rules.registry import make_header, rules_under
from tablelog.rules.search import learning


def forget_reviews():
    shutil.rmtree(Home.find().cache / "reviews", ignore_errors=True)


@pytest.fixture(autouse=True)
def _afresh_and_quick(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(learning, "EFFORT", 1.0)  # The shipped bot's.
    monkeypatch.setattr(weighing, "_BUDGET", 6)
    monkeypatch.setattr("tablelog.replay.analysis.verdicts.whatif._PLAYED_BUDGET", 2)


@pytest.fixture
def weighed(monkeypatch):
    """The positions of the choices that are weighed."""
    seen = []
    monkeypatch.setattr(valuing, "weigh", lambda task: seen.append(task.moment.at) or mistakes.weigh(task))
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    return seen


def sample(log, name):
    log.import_file(ROOT / f"samples/{name}.tlog", name="g")


@pytest.mark.parametrize(("name", "until"), [("kirkbuzzer", 34), ("goblin-tribe", 14), ("kirkbuzzer-alternating", 10)])
def test_a_review_and_a_what_if_agree_on_every_choice(log, name, until):
    sample(log, name)
    choices = review(log, f"g@{until}").choices
    assert any(choice.better for choice in choices)
    for choice in choices:
        others = [line for line in whatif(log, f"g@{choice.at}").lines[1:] if line.who == choice.who]
        assert choice.better == (others[0].entry if others[0].verdict == "better" else None)
        assert (choice.verdict == "best") == all(line.verdict == "worse" for line in others)
        assert choice.gain in (None, others[0].gain)


def test_a_typed_line_gets_the_verdict_that_it_has_among_all_the_choices(log):
    sample(log, "goblin-tribe")
    listed = whatif(log, "g@13").lines[3]
    typed = whatif(log, "g@13", listed.entry).lines[1]
    assert (typed.entry, typed.verdict, typed.gain, typed.worth) == (
        listed.entry,
        listed.verdict,
        listed.gain,
        listed.worth,
    )


@pytest.mark.parametrize(
    ("played_further", "verdict", "gain"), [(0.0, "too close to call", 0), (0.21, "better", 0.2), (0.4, "better", 0.4)]
)
def test_longer_games_decide_a_blunder_where_they_contradict_its_forecast(monkeypatch, played_further, verdict, gain):
    position = Position(rules_under(make_header("pig", ["Ann", "Bob"], {})))
    played, other = StartingPoint(position), StartingPoint(position, 0)

    def play_out(task):
        worth = 0.5 + (task.starts == [other]) * (played_further if task.reach else 0.2)
        return [[[worth] * len(task.games), [1 - worth] * len(task.games)]]

    monkeypatch.setattr(paired_playouts, "play_out", play_out)
    method = paired_playouts.Method(bot="learned", unit="win", direction=1, seed=0, games=None, batch=80, reach=0)
    found = weighing.Weighing(method, [played, other], 0).judged()[1].gain
    assert (weighing.verdict_of(found), found.p) == (verdict, pytest.approx(gain))


@pytest.fixture
def close_finish(log):
    """Pig for three has a learned bot, which has seldom seen anyone stop at 99. Bob has 94."""
    log.new("p", rules="pig", players="Ann, Bob, Cy")
    log.record("p", *["6 " * 15 + "4 stop"] * 2, "1", "5 stop")
    return log


def test_a_learned_bot_takes_a_win_that_is_there(close_finish):
    close_finish.record("p", "6")
    close_finish.branch("p", "mine")
    assert hint(close_finish, "p/mine", seat="Bob").line == "stop"


def test_stopping_one_point_short_of_the_goal_is_called_the_blunder_that_it_is(close_finish):
    """Between those two alone, stopping is worth exactly 25.5% and rolling 87.1%."""
    stop, roll = whatif(close_finish, "p@37").lines
    assert stop.worth["Ann"].low < 0.255 < stop.worth["Ann"].high
    assert roll.gain.low < 0.871 - 0.255 < roll.gain.high


def test_the_chart_of_a_close_finish_agrees_with_its_chances(log):
    """Bob needs 10 and then Cy 15, before Ann gets her last point. A forecast gives Ann 46%, and Bob 32%."""
    log.new("p", rules="pig", players="Ann, Bob, Cy")
    log.record("p", "6 " * 8 + "stop", "6 " * 15 + "stop", "5 " * 17 + "stop", "6 " * 8 + "3 stop")
    drawn, asked = review(log, "p", player="Cy").points[-1].worth, chances(log, "p").win
    assert all(drawn[who].low < asked[who].p < drawn[who].high for who in asked)
    assert drawn["Ann"].high < 0.35 < 0.5 < drawn["Bob"].low


def test_what_comes_later_changes_no_verdict(log):
    sample(log, "kirkbuzzer")
    early = review(log, "g@12").choices
    forget_reviews()
    assert review(log, "g@26").choices[: len(early)] == early != ()


def test_every_choice_has_a_verdict_and_a_cut_for_first_pick_is_no_choice(log):
    sample(log, "goblin-tribe")
    choices = review(log, "g@8").choices
    assert [(choice.who, choice.verdict != "not judged") for choice in choices] == [
        (faction, True) for faction in ("Snag", "Grub", "Mog", "Zit")
    ]


def test_a_turning_point_names_the_mistakes_that_made_it_and_no_others(log):
    sample(log, "goblin-tribe")
    draft = review(log, "g@8").turning_points[0]
    assert (draft.who, draft.cause, draft.choices) == ("Snag", "choice", (5,))


def test_a_review_weighs_only_what_is_new_or_follows_a_correction(log, weighed):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "3 5 stop", "2 4")
    first = review(log, "g")
    assert (review(log, "g"), weighed) == (first, [2, 3, 5])
    log.record("g", "stop")
    review(log, "g")
    log.amend("g@4", "Bob: roll 1")
    review(log, "g")
    assert weighed == [2, 3, 5, 6, 5, 6]


def test_a_damaged_record_of_a_review_is_made_again(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "3 stop")
    first = review(log, "g")
    [file] = (Home.find().cache / "reviews").iterdir()
    file.write_text('{"choices": {"x": 1')
    assert review(log, "g") == first


def test_a_review_can_be_of_one_player(friday):
    found = review(friday, "friday", player="cy")
    assert ({choice.who for choice in found.choices}, list(found.players)) == ({"Cy"}, ["Cy"])
    assert found.choices == tuple(choice for choice in review(friday, "friday").choices if choice.who == "Cy")
    with pytest.raises(Refusal, match="not a player"):
        review(friday, "friday", player="Dee")


def test_a_first_look_has_figures_and_no_verdict(log):
    sample(log, "goblin-tribe")
    lines = whatif(log, "g@13", rough=True).lines
    assert {line.verdict for line in lines} == {None}
    assert lines[0].worth["Grub"].low < whatif(log, "g@13").lines[0].worth["Grub"].p < lines[0].worth["Grub"].high
    assert {choice.verdict for choice in review(log, "g@13", rough=True).choices} == {"not judged"}


def test_a_learned_bot_s_forecasts_see_a_timid_stop_and_a_greedy_roll(log):
    log.new("g", rules="pig", players="Ann, Bob, Cy")
    log.record("g", "3 stop", "6 6 6 6 6 6 6 6 6 6")
    timid, greedy = (whatif(log, ref) for ref in ("g@2", "g@12"))
    assert "forecasts" in timid.basis
    assert [(found.lines[1].entry, found.lines[1].verdict) for found in (timid, greedy)] == [
        ("Ann: roll", "better"),
        ("Bob: stop", "better"),
    ]


def test_a_review_plays_on_from_the_start_and_does_not_trust_a_forecast_there(log, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    log.new("g", rules="pig", players="Ann, Bob, Cy")
    log.record("g", "3 stop")
    reaches, sample_of = [], valuing.Sample
    monkeypatch.setattr(valuing, "Sample", lambda how, *rest: reaches.append(how.reach) or sample_of(how, *rest))
    start = review(log, "g").points[0].worth
    assert reaches[0] > 0
    assert all(0.25 < chance.p < 0.42 for chance in start.values())


def test_a_loan_for_the_roll_for_chief_is_judged_for_its_lender(log):
    sample(log, "goblin-tribe")
    loans = whatif(log, "g@86").lines[1:]
    assert [line.who for line in loans] == [line.entry.partition(":")[0] for line in loans] != []
    assert "better" not in {line.verdict for line in loans}
