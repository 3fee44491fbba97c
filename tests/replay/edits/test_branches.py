import pytest
from helpers import ROOT

from tablelog.replay import Logbook, Refusal


def entries(log, ref):
    return [told.entry for turn in log.replay(ref).turns for told in turn.entries]


def test_a_position_is_the_table_after_that_entry_and_its_consequences(friday):
    assert [friday.show(f"friday@{at}").scores["Ann"] for at in range(4)] == [0, 0, 0, 8]
    assert (friday.show("friday@3").turn, friday.show("friday").winners) == ("Bob", ("Ann",))


@pytest.mark.parametrize(
    ("position", "at", "turn"),
    [
        ("r0", 0, None),
        ("r1", 8, None),
        ("r1t1", 12, "Grub"),
        ("R1T2", 15, "Mog"),
        ("r1t5", 23, "invaders"),
        ("r2", 28, None),
    ],
)
def test_rounds_and_turns_name_positions(log, position, at, turn):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    state = log.show(f"g@{position}")
    assert (state.at, state.turn) == (at, turn)


@pytest.mark.parametrize(
    ("ref", "saying"),
    [
        ("friday@10", "@0 to @9"),
        ("friday@-1", "not a position"),
        ("friday@" + "9" * 30, "not a position"),
        ("friday@r2", "reached round 1"),
        ("friday@r1t4", "3 turns"),
        ("friday/nope", "It has main"),
        ("friday~9", "~0 to ~3"),
        ("fridy", 'Did you mean "friday"'),
        ("a/b/c", "GAME"),
    ],
)
def test_a_wrong_ref_says_what_there_is(friday, ref, saying):
    with pytest.raises(Refusal, match=saying):
        friday.show(ref)


def test_a_branch_shares_its_past_without_copying_it(friday):
    rows = friday.audit("friday").rows
    friday.branch("friday@8", "late")
    assert (friday.audit("friday").rows, entries(friday, "friday/late")) == (rows + 1, entries(friday, "friday@8"))


def test_instead_replaces_the_last_entry_or_the_first_of_a_turn(friday):
    assert friday.branch("friday@9", "greedy", instead="Cy: 4 stop").state.winners == ("Cy",)
    friday.branch("friday@r1t2", "other", instead="6")
    assert entries(friday, "friday/other")[2:] == ["Ann: stop", "Bob: roll 6"]
    assert [(b.name, b.origin, b.shared) for b in friday.branches("friday")] == [
        ("main", None, 0),
        ("greedy", "main", 8),
        ("other", "main", 3),
    ]


def test_diff_says_where_lines_part_and_how_the_tables_differ(friday):
    friday.branch("friday@9", "greedy", instead="Cy: 4 stop")
    diff = friday.diff("friday", "friday/greedy")
    assert (diff.parts_at, diff.left_entry.entry, diff.right_entry.entry) == (9, "Cy: stop", "Cy: roll 4")
    found = {(d.what, d.of): (d.left, d.right) for d in diff.differences}
    assert (found["scores", "Cy"], found["winners", None]) == ((7, 11), (["Ann"], ["Cy"]))


def test_diff_covers_pools_loans_traps_and_decks(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    diff = log.diff("g@r1", "g@r2t4")
    assert {"pools", "loans", "traps", "decks"} <= {difference.what for difference in diff.differences}
    assert (diff.parts_at, diff.left_entry) == (9, None)


def test_a_house_rule_shows_where_the_same_dice_first_lead_elsewhere(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "1 stop", "2 2 666 4 4", "3 stop")
    log.branch("g", "debt", options={"debt": "yes"})
    diff = log.diff("g", "g/debt")
    assert (diff.parts_at, diff.left_entry.entry, diff.right_entry.says) == (
        7,
        "Bob: roll 4",
        ("Bob drops loot: -8 points.",),
    )
    assert log.audit("g").ok


def test_a_house_rule_that_the_dice_do_not_fit_says_how_far_they_do(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "1 stop 2 stop 3 stop 4")
    with pytest.raises(Refusal, match=r'(?s)Entry @7, "Ann: roll 4", no longer fits.*as far as g@6'):
        log.branch("g", "short", options={"rounds": 1})
    assert len(log.branches("g")) == 1


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("main", "already has a branch"),
        ("MAIN", "already has a branch"),
        ("a/b", 'has "/" in it'),
        ("a@1", 'has "@" in it'),
        ("", "needs a name"),
        ("..", "more than dots"),
        ("a\nb\x07", "cannot be printed"),
    ],
)
def test_a_branch_needs_a_new_name_that_fits_in_a_ref(friday, name, saying):
    with pytest.raises(Refusal, match=saying):
        friday.branch("friday", name)


def test_several_lines_are_recorded_together_or_not_at_all(friday):
    friday.branch("friday@0", "b")
    with pytest.raises(Refusal, match="line 2"):
        friday.record("friday/b", "3 5 stop", "9")
    assert (friday.show("friday/b").at, friday.record("friday/b", "2").entries[0].entry) == (0, "Ann: roll 2")


def test_recording_in_the_past_is_refused(friday):
    for ref in ("friday@3", "friday~1"):
        with pytest.raises(Refusal, match="make a branch"):
            friday.record(ref, "2")


def test_a_stale_head_is_refused_and_a_repeated_key_gets_its_first_answer(log):
    head = log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy").head
    first = log.record("g", "3", head=head, key="tap-1")
    with Logbook(log.path) as other:
        other.record("g", "5")
        assert other.record("g", "3", head=head, key="tap-1") == first
    with pytest.raises(Refusal, match="has changed since you last saw it") as caught:
        log.record("g", "stop", head=first.state.head)
    assert (caught.value.code, log.show("g").at) == ("conflict", 2)


def test_games_are_listed_and_filtered(friday):
    friday.new("cards", rules="freeform", players="Dee")
    friday.record("friday", "note afterwards")
    assert [(game.name, game.entries, game.winners) for game in friday.games()] == [
        ("friday", 10, ("Ann",)),
        ("cards", 0, ()),
    ]
    assert [game.name for game in friday.games(player="dee")] == ["cards"]
    assert [game.name for game in friday.games(rules="kirkbuzzer", player="Bob")] == ["friday"]


def test_renaming_a_game_keeps_its_seal_and_frees_the_old_name(friday):
    seal = friday.audit("friday").seal
    friday.rename("friday", "pub")
    friday.new("Friday", rules="freeform", players="Dee")
    assert (friday.audit("pub").seal, friday.show("friday").rules) == (seal, "freeform")
    with pytest.raises(Refusal, match="already a game"):
        friday.rename("pub", "FRIDAY")


def test_a_renamed_branch_keeps_its_history_and_its_children(friday):
    friday.branch("friday@3", "a")
    friday.branch("friday/a@2", "child")
    friday.rename("friday/a", "b")
    assert [(b.name, b.origin) for b in friday.branches("friday")] == [("main", None), ("b", "main"), ("child", "b")]
    assert [write.why for write in friday.history("friday/b")] == ["branch", "rename"]
    with pytest.raises(Refusal, match='already has a branch "main"'):
        friday.rename("friday/b", "main")
    with pytest.raises(Refusal, match="main is what happened at the table"):
        friday.rename("friday/main", "c")


def test_a_player_is_renamed_on_every_branch_and_in_every_entry(log):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@r3", "early")
    before = log.audit("g").rows
    log.rename("g", "Big Mog", player="mog")
    assert log.show("g").winners == ("Big Mog",)
    assert {"Big Mog: lend Grub", "Zit: scrap Big Mog"} <= set(entries(log, "g"))
    assert "Big Mog" in log.show("g/early").players
    assert (log.audit("g").ok, log.audit("g").rows) == (True, before + 1 + log.show("g").at + 2)
    with pytest.raises(Refusal, match="Two players"):
        log.rename("g", "Zit", player="Snag")


def test_archiving_hides_a_game_or_a_branch_until_it_is_brought_back(friday):
    friday.branch("friday", "b")
    for ref in ("friday/b", "friday"):
        friday.archive(ref)
    assert (friday.games(), len(friday.branches("friday")), friday.show("friday/b").at) == ([], 1, 9)
    assert (len(friday.games(archived=True)), len(friday.branches("friday", archived=True))) == (1, 2)
    for ref in ("friday/b", "friday"):
        friday.archive(ref, undo=True)
    assert (len(friday.games()), len(friday.branches("friday"))) == (1, 2)


def test_a_backup_is_a_whole_log_and_never_overwrites(friday, tmp_path):
    friday.backup(tmp_path / "copy.db")
    with Logbook(tmp_path / "copy.db") as copy:
        assert copy.audit("friday") == friday.audit("friday")
    for taken in (tmp_path / "copy.db", friday.path):
        with pytest.raises(Refusal, match="already exists"):
            friday.backup(taken)
