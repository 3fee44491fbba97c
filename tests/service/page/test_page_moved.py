"""Taps, sheets and fields on a table that something else has moved, in real Chromium."""

import pytest
from helpers import entries, rules_file
from playwright.sync_api import expect

from tablelog.replay import add_rules

ANNS_TURN = ["Ann: roll 1 1 2 3 3", "Ann: fill ones"]
BOBS_TURN = ["Bob: roll 2 3 4 5 6", "Bob: fill large-straight"]


@pytest.fixture
def scribe_of(log, served, phone):
    def start(rules):
        log.new("g", rules=rules, players="Ann, Bob")
        scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
        scribe.shows("Saved", ".saved")
        return scribe

    return start


def tap_a_straight(scribe):
    scribe.hurry(2, 3, 4, 5, 6, gap=900)
    scribe.shows("Tap each thing")
    scribe.hurry("Large straight", gap=900)


@pytest.mark.needs_a_server
def test_taps_that_are_given_to_the_next_player_wait_for_the_other_phones_turn(log, scribe_of):
    scribe = scribe_of("yahtzee")
    scribe.page.context.set_offline(True)
    tap_a_straight(scribe)
    scribe.tap("Not Ann?", "Bob", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("6 held", ".saved")
    assert entries(log) == []
    log.record("g", *ANNS_TURN)
    scribe.shows("The table has changed", ".trouble")
    scribe.tap("Send mine")
    assert entries(log) == ANNS_TURN + BOBS_TURN


@pytest.mark.needs_a_server
def test_held_taps_are_sent_for_whoever_they_now_fit_and_none_can_be_skipped(log, scribe_of):
    scribe = scribe_of("yahtzee")
    scribe.page.context.set_offline(True)
    tap_a_straight(scribe)
    log.record("g", *ANNS_TURN)
    scribe.page.context.set_offline(False)
    expect(scribe.page.locator(".trouble button")).to_have_text(["Send for Bob", "Drop mine"])
    scribe.tap("Send for Bob")
    assert entries(log) == ANNS_TURN + BOBS_TURN


@pytest.mark.needs_a_server
def test_a_roll_that_had_arrived_for_the_wrong_player_is_taken_back(log, scribe_of):
    scribe = scribe_of("yahtzee")
    scribe.page.route("**/entries", lambda route: (route.fetch(), route.abort()))
    tap_a_straight(scribe)
    scribe.tap("Not Ann?", "Bob", wait=False)
    assert entries(log) == ["Ann: roll 2 3 4 5 6"]
    scribe.page.unroute_all(behavior="ignoreErrors")
    scribe.shows("6 held", ".saved")
    assert entries(log) == []
    log.record("g", *ANNS_TURN)
    scribe.shows("The table has changed", ".trouble")
    scribe.tap("Send mine")
    assert entries(log) == ANNS_TURN + BOBS_TURN


@pytest.mark.needs_a_server
def test_skip_leaves_out_just_what_the_other_phone_recorded_too(log, scribe_of):
    scribe = scribe_of("pig")
    scribe.page.context.set_offline(True)
    scribe.tap(3, 5, "Stop", 2, 4, wait=False)
    log.record("g", "3 5 stop")
    scribe.page.context.set_offline(False)
    scribe.tap("Skip those")
    assert entries(log)[2:] == ["Ann: stop", "Bob: roll 2", "Bob: roll 4"]


def test_a_score_that_another_phone_gave_while_it_was_typed_is_held(log, scribe_of):
    scribe = scribe_of("freeform")
    scribe.tap("1", "2", wait=False)
    log.record("g", "Ann: score 12")
    scribe.shows("12", ".board thead")
    scribe.tap("Next", wait=False)
    scribe.shows("Another device has just scored for Ann", ".trouble")
    scribe.tap("Drop mine")
    scribe.tap("7", "Next", wait=False)
    scribe.shows("✓ Saved", ".saved")
    assert entries(log) == ["Ann: score 12", "Bob: score 7"]


def test_an_old_count_it_opens_the_entry_that_its_die_belongs_after(log, scribe_of):
    scribe = scribe_of("pig")
    scribe.tap_twice(4, 130)
    scribe.shows("Ann: roll 4", ".board")
    log.record("g", "stop")
    scribe.shows("Bob", ".prompt")
    scribe.tap("Count it")
    scribe.shows("Ann: roll 4", "dialog .quote")
    assert entries(log) == ["Ann: roll 4", "Ann: stop"]


@pytest.mark.parametrize("way", ["undo", "add", "type"])
def test_a_short_roll_goes_once_it_has_its_die(log, scribe_of, way):
    scribe = scribe_of("yahtzee")
    scribe.tap("Last dice only")
    scribe.hurry(1, 2, 3, 4, "Chance", gap=900)
    scribe.shows("5 held", ".saved")
    scribe.pause()
    if way == "undo":
        scribe.tap("Undo", 6, "Chance: 16")
    elif way == "add":
        scribe.tap("Add a die…", wait=False)
        scribe.tap(6, within="dialog")
    else:
        scribe.tap("Change…", wait=False)
        expect(scribe.page.get_by_label("Or type it")).to_have_value("Ann: shows 1 2 3 4")
        scribe.page.get_by_label("Or type it").press("End")
        scribe.page.keyboard.type(" 6\n")
    scribe.shows("✓ Saved", ".saved")
    assert entries(log) == ["Ann: shows 1 2 3 4 6", "Ann: fill chance"]


@pytest.mark.parametrize("is_earlier", [False, True])
def test_an_open_what_if_outlasts_later_play_but_not_an_earlier_entry(log, served, phone, is_earlier):
    log.new("g", rules="freeform", players="Ann, Bob")
    log.record("g", "Ann: score 1", "Bob: score 2")
    asker = phone(f"{served.url}/#game=g&view=replay&at=2")
    asker.tap("What if?")
    log.amend("g@0" if is_earlier else "g@2", "Ann: score 9", insert=True)
    asker.page.locator("dialog input").fill("Bob: score 5")
    asker.page.keyboard.press("Enter")
    if is_earlier:
        asker.shows("changed at or before “Bob: score 2”", "dialog")
        assert len(log.branches("g")) == 1
    else:
        asker.shows("what-if 2", "h1")
        assert entries(log, "g/what-if 2") == ["Ann: score 1", "Bob: score 5"]


@pytest.mark.needs_a_server
def test_an_archived_game_says_so_and_keeps_unsent_taps_until_it_is_brought_back(log, scribe_of):
    scribe = scribe_of("pig")
    scribe.page.context.set_offline(True)
    scribe.tap(3, wait=False)
    log.archive("g")
    scribe.page.context.set_offline(False)
    scribe.shows("“Bring it back” at the top of the page. These taps wait until then.", ".trouble")
    expect(scribe.key(3)).to_be_hidden()
    assert entries(log) == []
    scribe.tap("Bring it back")
    expect(scribe.key(3)).to_be_visible()
    assert entries(log) == ["Ann: roll 3"]


def test_more_lists_the_games_own_options_after_a_newer_file_is_added(log, served, phone, tmp_path):
    def add(meaning):
        members = f'options = (Option("goal", 3, "{meaning}"),)'
        add_rules(rules_file(tmp_path / "mine.py", "await play.roll(play.player)", members))

    add("Points to win.")
    log.new("g", rules="mine", players="Ann, Bob")
    add("Rounds to play.")
    phone(f"{served.url}/#game=g&view=more").shows("goal: 3 Points to win.", ".options")


def test_a_second_tap_on_the_last_stop_lands_on_no_key(log, served, phone):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("g", "3 stop 2 stop 4")
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    stop = scribe.key("Stop").bounding_box()
    scribe.tap("Stop")
    rematch = scribe.key("Rematch").bounding_box()
    assert rematch["y"] + rematch["height"] < stop["y"] - 100
    scribe.tap("Rematch")
    scribe.shows("g 2", "h1")


def test_a_half_typed_seal_outlasts_a_redraw_and_rulings_are_in_sight(friday, served, phone):
    keeper = phone(f"{served.url}/#game=friday&view=audit", 375, 553)
    keeper.page.get_by_label("A seal that you kept").press_sequentially("12-")
    friday.amend("friday@0", "Cy: score 1 ! a bet", insert=True)
    keeper.shows("except for 1 ruling")
    keeper.page.keyboard.type("ab")
    expect(keeper.page.get_by_label("A seal that you kept")).to_have_value("12-ab")
    keeper.page.evaluate("scrollTo(0, 0)")
    expect(keeper.page.get_by_role("link", name="main @1")).to_be_in_viewport()


def test_a_redraw_that_would_drop_a_field_waits_until_it_is_left(served, phone):
    page = phone(served.url).page
    page.evaluate("""async () => {
      const { fill, h } = await import("./base/dom.js");
      const box = document.body.appendChild(h("div", { id: "box" }, h("input", { "aria-label": "Words" })));
      box.addEventListener("input", ({ target }) => fill(box, target.value));
    }""")
    page.get_by_label("Words").press_sequentially("abc")
    page.get_by_label("Words").blur()
    expect(page.locator("#box")).to_have_text("abc")


def test_a_year_is_typed_whole_into_the_seasons_date(friday, served, phone):
    keeper = phone(f"{served.url}/#view=season", locale="en-US")
    keeper.shows("From 1 game.")
    keeper.page.get_by_label("From").focus()
    keeper.page.keyboard.type("01022999", delay=60)
    keeper.shows("From 0 games.")
    expect(keeper.page.get_by_label("From")).to_have_value("2999-01-02")
    keeper.page.go_back()
    keeper.shows("From 1 game.")
