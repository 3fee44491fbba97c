"""Several phones and bad connections, in real Chromium."""

import pytest
from helpers import entries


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
def test_a_conflict_with_another_phone_is_shown_and_not_guessed_at(log, table, choice, recorded):
    one, other = table(), table()
    other.shows("Saved")
    other.page.context.set_offline(True)
    one.tap(3)
    other.tap(4, wait=False)
    other.page.context.set_offline(False)
    other.shows("Someone else recorded first", ".trouble")
    other.shows("starts with “Ann: roll 4”", ".trouble")
    assert entries(log) == ["Ann: roll 3"]
    other.tap(choice)
    assert entries(log) == recorded


def test_a_double_tap_counts_once(log, table):
    scribe = table()
    scribe.key("Die 3").dblclick()
    scribe.shows("double tap", ".last")
    scribe.tap(5)
    assert entries(log) == ["Ann: roll 3", "Ann: roll 5"]


def test_taps_made_while_cut_off_are_shown_as_unsent_and_all_arrive(log, table):
    scribe = table()
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(3, wait=False)
    scribe.shows("Tap each thing")
    scribe.tap(5, "Stop", 2, 2, 1, 1, 1, 6, "Undo", 4, wait=False)
    scribe.shows("Unsent: 3 · 5 · stop · 2 · 2 · 1 · 1 · 1 · 4", ".trouble")
    assert entries(log) == []
    scribe.page.context.set_offline(False)
    scribe.shows("Bob escapes", ".last")
    assert entries(log)[2:] == ["Ann: stop", "Bob: roll 2", "Bob: roll 2", "priest: roll 1 1 1", "Bob: roll 4"]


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


def test_a_goblin_round_can_be_finished_while_cut_off_even_after_a_look_at_another_view(log, goblins):
    goblins.page.context.set_offline(True)
    goblins.tap("Brag", wait=False)
    for view in ("Replay", "Record"):
        goblins.page.get_by_role("link", name=view).click()
    goblins.shows("Tap each thing")
    goblins.tap(1, "Brag", 1, "Preach", 1, "Set traps", 1, 1, "How many 6s…", "2 6s", *[6] * 7, wait=False)
    goblins.tap("Cards…", "Any other card", "Order…", "Zit", "Mog", "Grub", wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("The order is Zit, Mog, Grub, Snag", ".last")
    assert entries(log)[-4:-1] == ["tribe: roll 6 6 ...", "invaders: roll" + " 6" * 7, "invaders: draw ?"]


def test_a_die_missed_while_cut_off_holds_the_later_taps_and_moves_none_to_another_player(log, goblins):
    goblins.page.context.set_offline(True)
    goblins.tap("Brag", wait=False)
    goblins.shows("Tap each thing")
    goblins.tap(6, "Scrap…", "Snag", 5, "Brag", 4, wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("needs more dice", ".trouble")
    goblins.tap(2, wait=False)
    goblins.shows("Grub: roll 5 2", ".last")
    goblins.tap("Send mine")
    goblins.shows("Mog: roll 4", ".last")


def test_a_die_tapped_before_the_server_has_answered_is_kept(goblins):
    waiting = []
    goblins.page.route("**/entries", lambda route: waiting.append(route), times=1)
    goblins.tap("Brag", 6, wait=False)
    goblins.shows("2 unsent", ".saved")
    waiting[0].continue_()
    goblins.shows("Snag: roll 6", ".last")


def test_freeform_rolls_keep_their_players_while_cut_off(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(1, 2, "Done", "Bob", 3, "Done", "Ann", 5, "Done", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("Ann: roll 5", ".last")
    assert entries(log) == ["Ann: roll 1 2", "Bob: roll 3", "Ann: roll 5"]
