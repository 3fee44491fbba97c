"""Games that are recorded hand by hand, on a small phone, in real Chromium."""

import re

import pytest
from helpers import NAMES, ROOT, entries
from playwright.sync_api import expect

FOUR = NAMES[:4]
TO_500 = [
    ((5, 1, 6, 1), (5, 1, 6, 1)),
    ((0, 3, 7, 2), (0, 3, 8, 2)),
    ((4, 0, 5, 2), (4, 1, 6, 2)),
    ((6, 2, 0, 4), (7, 3, 0, 3)),
]


@pytest.fixture
def start(log, served, phone):
    def opened(rules, players=FOUR, **options):
        log.new("g", rules=rules, players=players, options=options)
        scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
        scribe.shows("Saved", ".saved")
        return scribe

    return opened


def tap(scribe, *figures, within=".hand-pad"):
    scribe.tap(*map(str, figures), within=within, wait=False)


def tap_hand(scribe, number, bids, tricks):
    for seat in [(number + step) % 4 for step in range(4)]:
        scribe.shows(f"{FOUR[seat]}: bid?", ".prompt")
        tap(scribe, bids[seat])
    tap(scribe, *tricks[:3])


@pytest.mark.needs_a_server
def test_spades_to_500_takes_seven_taps_a_hand_and_goes_on_when_cut_off(log, start):
    scribe = start("spades")
    for number, hand in enumerate(TO_500):
        scribe.page.context.set_offline(number in (1, 2))
        tap_hand(scribe, number, *hand)
        if number == 2:
            assert (log.show("g").round <= 2, scribe.page.locator(".score-grid tbody tr").count()) == (True, 4)
    scribe.shows("Ann and Cy win", ".prompt")
    assert scribe.taps == 7 * len(TO_500)
    assert [team["score"] for team in log.show("g").teams.values()] == [110 + 171 + 91 + 161, 20 + 50 - 79 + 60]
    assert entries(log)[-1] == "table: tricks 7 3 0 3"
    expect(scribe.key("Ann & Cy, Round 2: bid 0+7, took 0+8, 1 bag, 171")).to_be_attached()


def test_a_cell_is_tapped_to_correct_its_bid_or_its_tricks(log, start):
    scribe = start("spades")
    log.record("g", "bid 3", "bid 4", "bid 2", "bid 3", "tricks 4 4 2 3", "bid 1")
    scribe.shows("Cy: bid?", ".prompt")
    for entry, figures, points in (("Cy: bid 2", [3], 60), ("table: tricks 4 4 2 3", [2, 4, 2], -60)):
        scribe.tap(re.compile("^Ann & Cy, Round 1"), entry, wait=False)
        tap(scribe, *figures, within="dialog")
        scribe.tap("Done", within="dialog")
        assert log.show("g").scores["Ann"] == points
    scribe.shows("took 2+2", ".score-grid")


def test_the_dealer_cannot_tap_the_barred_bid_and_trump_may_be_named(log, start):
    scribe = start("oh-hell", NAMES[:3], hands="2..1")
    scribe.tap("Trump", "Hearts")
    tap(scribe, 1, 1)
    scribe.shows("Saved", ".saved")
    scribe.page.reload()
    scribe.shows("Cy: bid? not 0", ".prompt")
    expect(scribe.key("0", ".hand-pad")).to_be_disabled()
    tap(scribe, 1, 1)
    expect(scribe.key("2", ".hand-pad")).to_be_disabled()
    scribe.tap("Undo", wait=False)
    tap(scribe, 0, 1)
    scribe.shows("Bob: bid?", ".prompt")
    scribe.shows("Saved", ".saved")
    assert (entries(log)[0], log.show("g").scores) == ("table: trump H", {"Ann": 0, "Bob": 11, "Cy": 11})


def test_the_grid_has_the_most_room_in_hearts(log, start):
    scribe = start("hearts")
    tap(scribe, 0, 26)
    scribe.shows("moon", ".score-grid")
    grid, pad = (scribe.page.locator(part).bounding_box() for part in (".grid-box", ".hand-pad"))
    assert (grid["height"] > pad["height"], pad["y"] + pad["height"] < 553) == (True, True)


def test_the_replay_of_a_game_with_only_results_asks_for_no_study(log, served, phone):
    log.import_file(ROOT / "samples/wizard.tlog", name="g")
    viewer, asked = phone(served.url), []
    viewer.page.on("request", lambda request: asked.append(request.url))
    viewer.page.goto(f"{served.url}/#game=g&view=replay")
    viewer.shows("bid 1", ".score-grid")
    expect(viewer.key(re.compile("Live chances|Review"))).to_have_count(0)
    assert [url for url in asked if re.search("/(review|chances)\\?", url)] == []


def test_half_a_result_survives_a_reload_and_a_correction(log, start):
    scribe = start("spades")
    log.record("g", "bids 3 4 2 3")
    scribe.shows("Ann: tricks?", ".prompt")
    tap(scribe, 7, 3)
    log.amend("g@1", "bids 4 4 2 3")
    scribe.page.reload()
    scribe.shows("Cy: tricks? 3 left", ".prompt")
    scribe.shows("Mid-hand", ".saved")
    scribe.tap("1", within=".hand-pad")
    assert entries(log)[-1] == "table: tricks 7 3 1 2"


def test_half_a_result_survives_another_view_until_the_table_moves_on(log, start):
    scribe = start("hearts")
    tap(scribe, 4, 13)
    scribe.page.get_by_role("link", name="Replay").click()
    expect(scribe.page.locator(".hand-pad")).to_have_count(0)
    scribe.page.go_back()
    scribe.shows("Cy: points? 9 left", ".prompt")
    log.record("g", "points 4 13 9 0")
    scribe.shows("Ann: points? 26 left", ".prompt")
    log.undo("g")
    expect(scribe.page.locator(".score-grid tbody tr")).to_have_count(1)
    scribe.shows("Ann: points? 26 left", ".prompt")


@pytest.mark.needs_a_server
def test_a_result_is_tapped_again_after_an_undo_that_is_not_sent_yet(log, start):
    scribe = start("hearts")
    scribe.tap("26", within=".hand-pad")
    scribe.page.context.set_offline(True)
    scribe.tap("Undo", wait=False)
    tap(scribe, 4, 13, 9)
    scribe.page.context.set_offline(False)
    scribe.shows("Saved", ".saved")
    assert entries(log) == ["table: points 4 13 9 0"]


def test_the_rest_are_zeros_once_nothing_is_left(log, start):
    scribe = start("hearts", NAMES[:5])
    scribe.tap("20", "6", within=".hand-pad", wait=False)
    scribe.shows("table: points 20 6 0 0 0", ".last")


@pytest.mark.parametrize("is_cut_off", [False, pytest.param(True, marks=pytest.mark.needs_a_server)])
def test_the_barred_bid_can_be_kept_as_a_ruling(log, start, is_cut_off):
    scribe = start("oh-hell", NAMES[:3])
    scribe.page.context.set_offline(is_cut_off)
    tap(scribe, 3, 4)
    if is_cut_off:
        tap(scribe, 3)
        scribe.page.context.set_offline(False)
        scribe.tap("It happened anyway", within=".trouble")
    else:
        scribe.shows("Cy: bid? not 3", ".prompt")
        scribe.tap("It happened anyway", re.compile("^Cy: bid 3"))
    scribe.shows("Ann: tricks?", ".prompt")
    assert entries(log)[-1] == "Cy: bid 3 ! allowed"


def bid_while_cut_off(log, start, *meanwhile):
    scribe = start("spades")
    scribe.page.context.set_offline(True)
    tap(scribe, 1, 0)
    log.record("g", *meanwhile)
    scribe.page.context.set_offline(False)
    scribe.shows("It has “Ann: bid 1” already", ".trouble")
    return scribe


@pytest.mark.needs_a_server
def test_skipping_a_bid_that_another_phone_recorded_sends_the_rest(log, start):
    scribe = bid_while_cut_off(log, start, "bid 1", "table: note Tea")
    scribe.shows("Cy: bid?", ".prompt")
    tap(scribe, 5)
    scribe.tap("Skip those")
    assert entries(log) == ["Ann: bid 1", "Bob: bid 0", "Cy: bid 5"]


@pytest.mark.needs_a_server
def test_the_rest_stay_held_if_the_other_phone_recorded_something_else_too(log, start):
    scribe = bid_while_cut_off(log, start, "bid 1", "bid 2")
    scribe.tap("Skip those", wait=False)
    scribe.shows("Its last entry is “Bob: bid 2”", ".trouble")
    scribe.shows("Cy: bid?", ".prompt")
    assert entries(log) == ["Ann: bid 1", "Bob: bid 2"]
