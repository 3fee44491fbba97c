import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from helpers import ROOT, TABLELOG

from tablelog.replay import Refusal, balance, chances, review, whatif
from tablelog.rules.search.solving import Solver

RUN, ESCAPE = 7211 / 11664, 17953 / 46656


def endgame(log, rules):
    """Cy has 6 and 1, and must pass Ann's 8. Another 1 can only tie."""
    log.new("g", rules=rules, players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "3 5 stop", "2 4 stop", "6 1")


def holds(estimate, exact):
    return abs(estimate.p - exact) <= 1.5 * estimate.margin + 1e-9


@pytest.fixture
def unsolved(monkeypatch):
    monkeypatch.setattr(Solver, "solve", lambda *_: None)


@pytest.mark.parametrize(
    ("rules", "exact"),
    [("kirkbuzzer", 2 / 3), ("kirkbuzzer-runs", 2 / 3 + RUN / 4), ("kirkbuzzer-simple", 2 / 3 + ESCAPE / 4)],
)
def test_chances_in_mid_turn_agree_with_an_endgame_worked_exactly(log, rules, exact):
    endgame(log, rules)
    found = chances(log, "g", games=50)
    assert (found.exact, found.games, found.strength) == (True, 0, None)
    assert [(win.low, win.p, win.high) for win in found.win.values()] == [
        pytest.approx((share,) * 3) for share in (1 - exact, 0, exact)
    ]


@pytest.mark.parametrize(("rules", "exact"), [("kirkbuzzer", 2 / 3), ("kirkbuzzer-runs", 2 / 3 + RUN / 4)])
def test_the_default_bot_plays_that_endgame_as_well_as_it_can_be_played(log, rules, exact, unsolved):
    endgame(log, rules)
    win = chances(log, "g").win
    assert (holds(win["Cy"], exact), holds(win["Ann"], 1 - exact), win["Bob"].p) == (True, True, 0)
    assert 0 < win["Cy"].margin <= 0.02


def test_chances_agree_with_an_alternating_endgame_worked_exactly(log):
    log.new("g", rules="kirkbuzzer-alternating", players="Ann, Bob", options={"rounds": 1})
    log.record("g", "6 1 loot all", "1 1 2")  # A last die of 4, 5 or 6 wins it for Bob, and a 3 ties.
    assert holds(chances(log, "g").win["Bob"], 7 / 12)


def test_chances_agree_with_a_goblin_endgame_worked_exactly(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@86", "b", instead="Snag: 1 1 1")
    log.record("g/b", "Grub: 1", "Zit: 6")  # Mog's five dice need a 6, and then win on pool size.
    assert holds(chances(log, "g/b").win["Mog"], 1 - (5 / 6) ** 5)


def test_the_last_goblin_roll_is_exact_and_agrees_with_rolling_it(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    exact, rolled = chances(log, "g@85").win, chances(log, "g@85", bot="simple").win
    assert all(exact[faction].margin == 0 and holds(rolled[faction], exact[faction].p) for faction in exact)


def test_the_intervals_cover_the_exact_value_about_95_times_in_100(log, unsolved):
    endgame(log, "kirkbuzzer-simple")
    found = [chances(log, "g", games=100, seed=seed).win["Cy"] for seed in range(300)]
    assert 0.92 <= sum(win.low <= 2 / 3 + ESCAPE / 4 <= win.high for win in found) / 300 <= 0.98


def test_a_finished_game_is_certain_and_a_shared_win_counts_as_its_share(log):
    log.import_file(ROOT / "samples/kirkbuzzer-simple.tlog", name="g")
    assert chances(log, "g").json()["win"]["Bob"] == {"p": 0.5, "low": 0.5, "high": 0.5}


def test_chances_see_nothing_past_their_position(friday):
    friday.branch("friday@4", "cut")
    assert chances(friday, "friday@4", games=200).win == chances(friday, "friday/cut", games=200).win


def test_one_seed_gives_one_answer_on_any_workers(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    spawned = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with spawned, ThreadPoolExecutor(1) as one:
        found = [
            (whatif(log, "g@72", games=60, seed=7, executor=e), balance("kirkbuzzer", 3, games=60, executor=e))
            for e in (None, one, spawned)
        ]
    assert found[0] == found[1] == found[2]
    assert whatif(log, "g@72", games=60, seed=8) != found[0][0]


def test_whatif_sets_an_entry_beside_every_other_legal_choice(friday):
    played, other = whatif(friday, "friday@9").lines
    assert (played.entry, played.played, played.worth["Ann"].p) == ("Cy: stop", True, 1)
    assert (other.entry, other.verdict, holds(other.gain, 2 / 3)) == ("Cy: roll", "better", True)


@pytest.mark.parametrize(
    ("line", "entry", "cy"),
    [
        ("Cy: 4 stop", "Cy: roll 4 / Cy: stop", 1),
        ("cy 2 roll", "Cy: roll 2 / Cy: roll", 0.5),
        ("roll", "Cy: roll", 2 / 3),
    ],
)
def test_whatif_takes_a_typed_line_that_may_end_in_the_choice_to_roll(friday, line, entry, cy):
    _, other = whatif(friday, "friday@9", line).lines
    assert (other.entry, holds(other.worth["Cy"], cy)) == (entry, True)


def test_a_choice_is_weighed_before_its_dice_and_not_by_how_they_fell(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "1 stop", "1 stop", "6 5 4 3")
    played, stop = whatif(log, "g@8").lines
    assert (played.worth["Cy"].p, holds(played.before_dice.worth["Cy"], 0.5), stop.verdict) == (1, True, "better")


def test_a_difference_inside_its_interval_is_too_close_to_call(friday, unsolved):
    assert whatif(friday, "friday@3", "stop", games=100).lines[1].verdict == "too close to call"


def test_the_other_choices_include_targets_loans_and_handfuls(log):
    for sample in ("goblin-tribe", "kirkbuzzer-alternating"):
        log.import_file(ROOT / f"samples/{sample}.tlog")

    def others(ref):
        return {line.entry for line in whatif(log, ref, games=5).lines[1:]}

    assert len(others("goblin-tribe@13")) == 9
    assert others("goblin-tribe@14") == {"Grub: roll"}
    assert others("kirkbuzzer-alternating@9") == {"Ann: roll", "Ann: loot 1", "Ann: loot 5", "Ann: loot none"}


def test_review_tells_a_choice_from_luck_and_names_the_better_choice(friday):
    found = review(friday, "friday")
    assert [point.at for point in found.points] == [0, 3, 6, 9]
    last = found.turning_points[-1]
    assert (last.first, last.cause, found.costliest[0].better, found.costliest[0].at) == (7, "choice", "Cy: roll", 9)
    friday.branch("friday@9", "b", instead="1")
    assert review(friday, "friday/b").turning_points[-1].cause == "luck"


def test_balance_reports_seats_abilities_moves_dice_and_traps():
    figures = {(f.section, f.name): f for f in balance("goblin-tribe", 4, games=200, bot="random").figures}
    assert sum(f.value.p for (section, _), f in figures.items() if section == "Wins by seat") == pytest.approx(1)
    assert sum(f.value.p for (section, _), f in figures.items() if section == "Use of each Move") == pytest.approx(
        1, 1e-4
    )
    assert holds(figures["The game", "Rounds"].value, 5.5)
    assert figures["Dice that one use wins for good", "Talk Smack"].value.high < 0
    assert figures["Dice that one use wins for good", "Set Traps"].value.low > 0
    assert 24 <= figures["Dice", "Most in play at once"].value.p <= figures["Dice", "Most in play at once"].most < 50
    assert figures["Traps", "Games in which that happens"].value.p == 0
    assert figures["Wins by ability", "Secret Stash"].value.p > figures["Wins by ability", "Trap Expert"].value.p


def test_versus_sets_a_house_rule_beside_the_default():
    found = balance("kirkbuzzer", 3, options={"rounds": 4}, versus={"forgiven": 9}, games=200)
    out = next(figure for figure in found.figures if figure.name == "Players who go out")
    assert (found.versus["rounds"], out.versus.p, out.difference.high < 0) == (4, 0, True)


@pytest.mark.parametrize(
    ("study", "saying"),
    [
        (lambda log: chances(log, "free"), "no referee"),
        (lambda log: review(log, "free"), "no referee"),
        (lambda log: balance("freeform", 2), "no referee"),
        (lambda log: balance("goblin-tribe", 3), "4 to 6 players"),
        (lambda log: chances(log, "friday", bot="clever"), "default, simple, learned or random"),
        (lambda log: chances(log, "friday", games=10**7), "limit"),
        (lambda log: whatif(log, "friday@0"), "no entry @0"),
        (lambda log: whatif(log, "friday@9", "Ann: roll"), "cannot enter"),
    ],
)
def test_a_study_that_makes_no_sense_is_refused(friday, study, saying):
    friday.new("free", rules="freeform", players="A")
    with pytest.raises(Refusal, match=saying):
        study(friday)


@pytest.mark.parametrize(
    "command",
    [
        "chances friday@4 --games 50",
        "whatif friday@8 --games 50",
        "review friday --games 50",
        "review friday@0 --games 1",
        "odds goblin-tribe",
        "balance kirkbuzzer-alternating --players 2 --games 20",
        "balance goblin-tribe --players 4 --games 20 --versus overflow=no",
        "dice",
        "standings",
    ],
)
def test_each_study_is_drawn_and_has_json(friday, cli, command):
    assert cli(*command.split()).stdout.count("\n") > 2
    assert json.loads(cli(*command.split(), "--json").stdout)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_long_study_shows_progress_and_stops_cleanly_on_ctrl_c():
    pexpect = pytest.importorskip("pexpect")
    words = [*TABLELOG[1:], "balance", "goblin-tribe", "--players", "6", "--games", "500000"]
    settings = {
        "env": os.environ | {"TERM": "xterm"},
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with pexpect.spawn(TABLELOG[0], words, timeout=120, encoding="utf-8", **settings) as study:
        study.expect("Playtesting")
        study.sendintr()
        assert "Traceback" not in study.read()
    assert study.exitstatus == 1
    with pytest.raises(ProcessLookupError):
        os.killpg(study.pid, 0)  # Signal 0 only asks whether any worker is left.


def test_a_note_was_no_choice(friday):
    friday.amend("friday@1", "note hm", insert=True)
    assert len(whatif(friday, "friday@2", games=5).lines) == 1


def test_two_games_give_wide_intervals():
    margins = [f.value.margin for f in balance("goblin-tribe", 4, games=2).figures if f.name == "Scrap"]
    assert min(margins) > 0.08


def test_workers_end_when_their_parent_is_killed():
    script = (
        "import os; from tablelog.replay import balance\n"
        "balance('goblin-tribe', 6, games=500_000, progress=lambda done, _: done > 5 and os._exit(3))"
    )
    # Workers hold the pipe too, so it closes only when the last of them has gone.
    assert subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, timeout=60).returncode == 3
