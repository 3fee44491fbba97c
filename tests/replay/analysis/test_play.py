import io

import pytest
from helpers import ROOT, SAMPLES

from tablelog.replay import Refusal, dice, play, standings
from tablelog.replay.analysis.chi_square import chi_square_tail, holm
from tablelog.replay.views.catalogue import describe


def test_bots_finish_a_branch_and_one_seed_gives_one_game(friday):
    for name in "abc":
        friday.branch("friday@1", name)
    games = [play(friday, f"friday/{name}", seed=seed) for name, seed in zip("abc", (1, 1, 2), strict=True)]
    assert all(game.state.over and all(told.simulated for told in game.entries) for game in games)
    assert friday.export("friday/a") == friday.export("friday/b") != friday.export("friday/c")
    assert friday.audit("friday").ok


def test_simulated_entries_are_marked_everywhere(friday, cli):
    friday.branch("friday@6", "b")
    cli("play", "friday/b", "--seed", "3")
    for command in ("replay", "log", "show", "branches", "export", "export --format csv", "export --format jsonl"):
        assert "simulated" in cli(*command.split(), "friday/b").stdout


def test_simulated_entries_never_reach_main(friday):
    friday.branch("friday@6", "b")
    play(friday, "friday/b", seed=3)
    text = friday.export("friday/b")
    done = friday.import_file(io.BytesIO(text.encode()), name="copy")
    assert (done.state.at, friday.export(f"copy/{done.simulated_on}")) == (6, text)
    friday.undo("friday", line=True)
    for attempt in (
        lambda: play(friday, "friday"),
        lambda: friday.edit("friday", text),
        lambda: friday.record("friday", next(line for line in text.splitlines() if "simulated" in line)),
    ):
        with pytest.raises(Refusal, match="main"):
            attempt()


@pytest.mark.parametrize("sample", [s for s in SAMPLES if describe(s.stem).has_bots], ids=lambda path: path.stem)
def test_following_from_an_unchanged_position_gives_the_real_evening(log, sample):
    log.import_file(sample, name="g")
    real = [line for line in log.export("g").splitlines() if ": note" not in line]
    for at in (0, 7, 22):
        log.branch(f"g@{at}", f"b{at}")
        play(log, f"g/b{at}", follow="main")
        assert [line for line in log.export(f"g/b{at}").splitlines() if ": note" not in line] == real


def test_following_simulates_only_what_no_longer_fits(friday):
    friday.branch("friday@2", "b", instead="Ann: 3")
    entries = play(friday, "friday/b", follow="main", seed=1).entries
    assert [told.entry for told in entries if not told.simulated] == friday.export("friday").splitlines()[-6:]
    assert entries[0].entry.startswith("priest: roll")


def test_following_keeps_the_real_dice_of_a_pool_that_changed_size(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@20", "b", instead="table: return 1 from Snag to Mog !")
    entries = play(log, "g/b", follow="main", seed=1).entries
    assert [(told.entry, told.simulated) for told in entries[:2]] == [("Snag: roll 6", True), ("Zit: preach", False)]


def roll(log, who, counts, game="g"):
    log.record(game, *(f"{who}: roll {str(face) * count}" for face, count in enumerate(counts, 1) if count))


def test_dice_are_tested_by_chi_square_and_a_few_rolls_tell_nothing(log):
    log.new("g", rules="freeform", players="Ann")
    roll(log, "Ann", [13, 11, 14, 11, 15, 20])
    test = dice(log).dice[0]
    assert (test.who, test.counts, test.chi_square, test.verdict) == (
        "all",
        (13, 11, 14, 11, 15, 20),
        4,
        "too few rolls to tell",
    )
    assert test.p == pytest.approx(0.549, abs=5e-4)


def test_a_biased_roller_stands_out_and_testing_many_is_allowed_for(log):
    log.new("g", rules="freeform", players="Ann, Bob, Cy")
    for who, counts in (("Ann", [230] * 6), ("Bob", [200] * 5 + [350]), ("Cy", [220] * 5 + [276])):
        roll(log, who, counts)
    tests = {test.who: test for test in dice(log, "g").dice}
    assert [tests[who].verdict for who in ("Ann", "Bob", "Cy")] == ["looks fair", "looks biased", "looks fair"]
    assert tests["Cy"].p < 0.05 < tests["Cy"].p_adjusted


def test_only_whole_real_rolls_on_main_count_and_each_die_size_stands_alone(log):
    log.new("g", rules="goblin-tribe", players="A, B, C, D")
    log.record("g", "ability sleazy ability preacher ability connected ability trap", "order A B C D")
    log.record("g", "brag 6", "brag ...", "brag 5 ...", "brag 1", "2")
    log.branch("g", "b")
    play(log, "g/b")
    assert [(t.sides, t.counts) for t in dice(log).dice if t.who == "all"] == [(6, (1, 0, 0, 0, 0, 1)), (3, (0, 1, 0))]


@pytest.mark.parametrize(("value", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19)])
def test_the_chi_square_tail_matches_the_printed_tables(value, freedom):
    assert chi_square_tail(value, freedom) == pytest.approx(0.05, abs=1e-4)


def test_holms_method():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_standings_count_finished_games_wins_and_scores(friday):
    friday.import_file(ROOT / "samples/kirkbuzzer-simple.tlog")
    friday.new("next", rules="kirkbuzzer", players="ann, Bob, Dee")
    found = standings(friday)
    assert [(s.player, s.games, s.wins, s.win_share, [each.total for each in s.scores]) for s in found.standings] == [
        ("Ann", 2, 1, 1, [8, 10]),
        ("Bob", 2, 1, 0.5, [6, 29]),
        ("Cy", 2, 1, 0.5, [7, 29]),
    ]
    assert (found.unfinished, standings(friday, rules="kirkbuzzer").standings[0].games) == (1, 1)
