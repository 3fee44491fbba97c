"""Several phones and bad connections, in real Chromium."""

import io
import json
import re

import pytest
from helpers import ROOT, entries, new_at_version
from phones import held


def test_two_phones_and_the_command_line_see_each_other_live(log, table):
    one, other = table(), table()
    one.tap(3, 5, "Stop")
    other.shows("Ann banks 8", ".last")
    other.tap(2)
    one.shows("Bob: roll 2", ".last")
    log.record("g", "4 stop")
    for scribe in (one, other):
        scribe.shows("Bob banks 6", ".last")


@pytest.mark.parametrize(
    ("choice", "recorded"), [("Drop mine", ["Ann: roll 3"]), ("Send mine", ["Ann: roll 3", "Ann: roll 4"])]
)
@pytest.mark.needs_a_server
def test_a_conflict_with_another_phone_is_shown_and_not_guessed_at(log, table, choice, recorded):
    one, other = table(), table()
    other.shows("Saved")
    other.page.context.set_offline(True)
    one.tap(3)
    other.tap(4, wait=False)
    other.page.context.set_offline(False)
    other.shows("The table has changed", ".trouble")
    other.shows("start with “Ann: roll 4”", ".trouble")
    assert entries(log) == ["Ann: roll 3"]
    other.tap(choice)
    assert entries(log) == recorded


@pytest.mark.needs_a_server
def test_taps_made_while_cut_off_are_shown_as_unsent_and_all_arrive(log, table):
    scribe = table()
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(3, wait=False)
    scribe.shows("Tap each thing")
    scribe.tap(5, "Stop", 2, 2, 1, 1, 1, 6, "Undo", 4, wait=False)
    scribe.shows("Unsent: Ann: 3 · 5 · stop · 2 · 2 · 1 · 1 · 1 · 4", ".trouble")
    assert entries(log) == []
    scribe.page.context.set_offline(False)
    scribe.shows("Bob escapes", ".last")
    assert entries(log)[2:] == ["Ann: stop", "Bob: roll 2", "Bob: roll 2", "priest: roll 1 1 1", "Bob: roll 4"]


@pytest.mark.needs_a_server
def test_an_answer_that_is_lost_and_a_reload_neither_lose_nor_double_an_entry(log, table):
    scribe = table()
    scribe.page.route("**/entries", lambda route: (route.fetch(), route.abort()))
    scribe.tap(3, wait=False)
    scribe.shows("cannot be reached", ".trouble")
    scribe.tap(5, wait=False)
    assert entries(log) == ["Ann: roll 3"]
    scribe.page.unroute_all(behavior="ignoreErrors")
    scribe.page.reload()
    scribe.shows("Ann: roll 5", ".last")
    assert entries(log) == ["Ann: roll 3", "Ann: roll 5"]


@pytest.mark.kills_the_server
def test_the_server_can_crash_and_restart_in_mid_game(log, served, table):
    scribe = table()
    scribe.tap(3)
    served.stop(crash=True)
    scribe.tap(5, wait=False)
    scribe.shows("1 unsent", ".saved")
    served.start()
    scribe.shows("Ann: roll 5", ".last")
    scribe.tap("Stop")
    assert (log.show("g").scores["Ann"], log.audit("g").ok) == (8, True)


def go_blind(scribe, *first):
    scribe.shows("Saved", ".saved")
    scribe.page.context.set_offline(True)
    scribe.tap(*first, wait=False)
    scribe.shows("Tap each thing")


@pytest.mark.needs_a_server
def test_cut_off_in_an_attack_the_page_asks_whose_sixes_they_are(log, goblins):
    log.record("g", "brag 1 brag 1 brag 1 brag 1")
    goblins.shows("d3", ".prompt")
    go_blind(goblins, 1)
    for view in ("Replay", "Record"):
        goblins.page.get_by_role("link", name=view, exact=True).click()
    goblins.tap("How many 6s…", "invaders", "2 6s for invaders", *[6] * 2, wait=False)
    goblins.shows("Whose dice?", ".choices")
    goblins.tap("tribe", *[1] * 14, "Cards…", "invaders", "Any other card", "Order…", "Zit", "Mog", "Grub", wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("table: order Zit, Mog, Grub, Snag", ".last")
    assert entries(log)[-4:-1] == ["invaders: roll 6 6 ...", "tribe: roll 6 6" + " 1" * 14, "invaders: draw ?"]


@pytest.mark.needs_a_server
def test_a_loan_to_a_claimant_is_the_lenders_own_online_or_not(log, served, phone):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="whole")
    at = next(told.at for turn in log.replay("whole").turns for told in turn.entries if "joker" in told.entry)
    log.import_file(io.BytesIO(log.export(f"whole@{at}").encode()), name="g")
    first, *_, last = [offer["actor"] for offer in log.show("g").offers if offer["verb"] == "lend"]
    scribe = phone(f"{served.url}/#game=g&view=record")
    go_blind(scribe, "Lend…", last, first)
    scribe.tap("Lend…", first, last, wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("✓ Saved", ".saved")
    assert entries(log)[-2:] == [f"{last}: lend {first}", f"{first}: lend {last}"]


@pytest.mark.needs_a_server
def test_dice_that_several_could_have_rolled_wait_for_a_name(log, goblins):
    log.record("g", "brag 1 brag 1 brag 1 brag 1")
    goblins.shows("d3", ".prompt")
    waiting = held(goblins.page, "**/entries", times=1)
    goblins.page.keyboard.type("1" + "6" * 8)
    goblins.shows("9 unsent", ".saved")
    waiting[0].continue_()
    goblins.shows("invaders: roll 1", ".last")
    goblins.shows("Whose dice?", ".choices")
    goblins.tap("invaders")
    assert entries(log)[-1] == "invaders: roll" + " 6" * 8


@pytest.mark.needs_a_server
def test_a_die_missed_while_cut_off_holds_the_later_taps_and_moves_none_to_another_player(log, goblins):
    go_blind(goblins, "Brag")
    goblins.tap(6, "Snag", "Scrap…", "Snag", 5, "Grub", "Brag", 4, "Mog", wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("Grub rolls 2 dice here, not 1", ".trouble")
    goblins.pause()
    goblins.tap("Change…", wait=False)
    goblins.tap(5, 2, within="dialog", wait=False)
    goblins.shows("Mog: roll 4", ".last")
    assert entries(log)[-3:] == ["Grub: roll 5 2", "Mog: brag", "Mog: roll 4"]


@pytest.mark.needs_a_server
def test_two_rolls_that_ran_together_while_cut_off_can_be_split(log, goblins):
    log.record("g", "brag 1 brag 1 brag 1 brag")
    goblins.shows("Zit rolls", ".prompt")
    goblins.page.context.set_offline(True)
    goblins.tap("Note", wait=False)
    goblins.page.keyboard.type("x\n")
    goblins.tap(1, wait=False)
    goblins.shows("Tap Done", ".prompt")
    goblins.tap(2, wait=False)
    goblins.page.context.set_offline(False)
    goblins.tap("Only the first 1")
    assert entries(log)[-2:] == ["Zit: roll 1", "invaders: roll 2"]


@pytest.mark.needs_a_server
def test_a_ruling_in_mid_roll_ends_the_roll_while_cut_off_too(log, table):
    scribe = table()
    go_blind(scribe, 3)
    scribe.tap(3, 1, 2, "It happened anyway", re.compile("^Pass"), wait=False)
    scribe.page.get_by_role("combobox").select_option("Ann")
    scribe.tap("Record", 4, wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("✓ Saved", ".saved")
    assert entries(log)[2:] == ["Ann: pass !", "Bob: roll 4"]


@pytest.mark.needs_a_server
def test_keys_for_being_cut_off_have_loot_some_a_miscount_and_no_player_who_left(log, served, phone, goblins):
    log.record("g", "Zit: leave !")
    goblins.shows("Zit leaves", ".last")
    go_blind(goblins, "Brag")
    goblins.tap("It happened anyway", re.compile("Wrong number"), 6, 5, "Snag", "Done", "Order…", wait=False)
    assert goblins.page.locator(".choices .names button").all_inner_texts() == ["Snag", "Grub", "Mog"]
    goblins.page.context.set_offline(False)
    goblins.shows("Snag: roll 6 5 ! miscounted", ".last")
    log.new("a", rules="kirkbuzzer-alternating", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=a&view=record")
    go_blind(scribe, 6)
    scribe.tap(1, 4, 2, "Loot some…", "One more 4", "Loot 4", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("Ann: loot 4", ".last")


@pytest.mark.needs_a_server
def test_a_note_from_another_device_holds_nothing_up(log, table):
    scribe = table()
    go_blind(scribe, 3)
    scribe.tap(5, "Stop", wait=False)
    log.record("g", "note pizza")
    scribe.page.context.set_offline(False)
    scribe.shows("Ann banks 8", ".last")


@pytest.mark.needs_a_server
def test_new_taps_wait_behind_held_ones_and_a_note_passes_them(log, table):
    scribe = table()
    go_blind(scribe, 3)
    scribe.tap(5, "Stop", wait=False)
    log.record("g", "Cy: score 1 ! a bet")
    scribe.page.context.set_offline(False)
    scribe.shows("3 held", ".saved")
    scribe.tap(2, 4, "Stop", "Note", wait=False)
    scribe.page.keyboard.type("pizza\n")
    scribe.shows("note pizza", ".board")
    scribe.tap("Send mine")
    assert log.show("g").scores == {"Ann": 8, "Bob": 6, "Cy": 1}


@pytest.mark.needs_a_server
def test_an_undo_takes_back_its_own_entry_though_a_note_has_come_since(log, table):
    scribe = table()
    scribe.tap(3, 5)
    go_blind(scribe, "Undo")
    log.record("g", "note pizza")
    scribe.page.context.set_offline(False)
    scribe.shows("Took back “Ann: roll 5”", ".last")
    assert (entries(log), log.show("g").last.entry) == (["Ann: roll 3"], "table: note pizza")


@pytest.mark.needs_a_server
def test_undo_takes_back_a_refused_tap_and_no_good_entry(log, table):
    scribe = table()
    go_blind(scribe, 3)
    scribe.tap("Stop", "Stop", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("1 held", ".saved")
    scribe.tap("Undo")
    assert entries(log) == ["Ann: roll 3", "Ann: stop"]


@pytest.mark.needs_a_server
def test_two_tabs_share_one_queue_and_send_each_tap_once(log, table):
    older = table()
    go_blind(older, 3)
    older.page.context.set_offline(False)
    older.shows("Ann: roll 3", ".last")
    newer = type(older)(older.page.context.new_page())
    newer.page.goto(older.page.url)
    go_blind(newer, 5)
    older.shows("Tap each thing")
    older.tap("Stop", wait=False)
    newer.tap(2, wait=False)
    older.shows("3 unsent", ".saved")
    older.page.context.set_offline(False)
    for tab in (older, newer):
        tab.shows("Bob: roll 2", ".last")
        tab.shows("✓ Saved", ".saved")
    assert entries(log) == ["Ann: roll 3", "Ann: roll 5", "Ann: stop", "Bob: roll 2"]


@pytest.mark.needs_a_server
@pytest.mark.parametrize(
    ("last", "recorded"),
    [("Stop", ["Ann: roll 3", "Ann: roll 5", "Ann: stop"]), ("Undo", ["Ann: roll 3"])],
    ids=["a new tap", "an undo"],
)
@pytest.mark.parametrize("late_write", ["the queue as it was", "an empty queue"])
def test_a_tab_that_has_not_yet_heard_of_a_tap_cannot_write_over_it(log, table, last, recorded, late_write):
    """Tabs hear of each other's writes a moment late, so one that is sending may store what it read before the tap."""
    scribe, key = table(), "tablelog-taps/g/main"
    other = scribe.page.context.new_page()
    other.goto(scribe.page.url.split("#")[0] + "icon.svg")
    go_blind(scribe, 3)
    scribe.tap(5, wait=False)
    before = json.loads(scribe.page.evaluate("key => localStorage[key]", key))
    scribe.tap(last, wait=False)
    late = before if late_write == "the queue as it was" else {"taps": [], "changed": before.get("changed")}
    scribe.page.evaluate("() => { window.heard = new Promise((hear) => addEventListener('storage', hear)) }")
    other.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(late)])
    scribe.page.evaluate("heard.then(() => null)")
    scribe.page.context.set_offline(False)
    scribe.shows("✓ Saved", ".saved")
    assert entries(log) == recorded


@pytest.mark.needs_a_server
def test_unsent_taps_go_while_the_phone_is_on_replay(table):
    scribe = table()
    go_blind(scribe, 3)
    scribe.page.get_by_role("link", name="Replay").click()
    scribe.shows("1 tap is not recorded yet")
    scribe.page.context.set_offline(False)
    scribe.shows("1 / 1", ".counter")


@pytest.mark.needs_a_server
def test_a_request_that_hangs_does_not_leave_an_old_table_under_saved(log, table):
    scribe = table()
    scribe.shows("✓ Saved", ".saved")
    scribe.page.route("**/state?*", lambda route: None, times=1)
    log.record("g", "3 5 stop")
    scribe.shows("may be out of date", ".trouble")
    scribe.shows("Ann banks 8", ".last")
    scribe.shows("✓ Saved", ".saved")


@pytest.mark.needs_a_server
def test_a_die_tapped_before_the_server_has_answered_is_kept(goblins):
    waiting = held(goblins.page, "**/entries", times=1)
    goblins.tap("Brag", 6, wait=False)
    goblins.shows("2 unsent", ".saved")
    waiting[0].continue_()
    goblins.shows("Snag: roll 6", ".last")


@pytest.mark.needs_a_server
def test_freeform_rolls_keep_their_players_while_cut_off(log, served, phone):
    new_at_version(log, "g", 1, "Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(1, 2, "Ann", "Done", "Bob", 3, "Done", "Ann", 5, "Done", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("Ann: roll 5", ".last")
    assert entries(log) == ["Ann: roll 1 2", "Bob: roll 3", "Ann: roll 5"]
