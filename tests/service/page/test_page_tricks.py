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
    scribe.tap("Trump", "H")
    tap(scribe, 1, 1)
    scribe.shows("Saved", ".saved")
    scribe.page.reload()
    scribe.shows("Cy: bid? not 0", ".prompt")
    expect(scribe.key("0", ".hand-pad")).to_be_disabled()
    tap(scribe, 1, 2)
    expect(scribe.key("1", ".hand-pad")).to_be_disabled()
    scribe.tap("Undo", wait=False)
    tap(scribe, 0, 1)
    scribe.shows("Bob: bid?", ".prompt")
    scribe.shows("Saved", ".saved")
    assert (entries(log)[0], log.show("g").scores) == ("table: trump H", {"Ann": 0, "Bob": 11, "Cy": 11})


def test_the_grid_has_the_most_room_in_hearts(log, start):
    scribe = start("hearts")
    tap(scribe, 0, 26, 0)
    scribe.shows("moon", ".score-grid")
    grid, pad = (scribe.page.locator(part).bounding_box() for part in (".grid-box", ".hand-pad"))
    assert (grid["height"] > pad["height"], pad["y"] + pad["height"] < 553) == (True, True)


def test_the_replay_asks_for_no_study(log, served, phone):
    log.import_file(ROOT / "samples/spades.tlog", name="g")
    viewer, asked = phone(served.url), []
    viewer.page.on("request", lambda request: asked.append(request.url))
    viewer.page.goto(f"{served.url}/#game=g&view=replay")
    viewer.shows("bid 3+2", ".score-grid")
    expect(viewer.key(re.compile("Live chances|Review"))).to_have_count(0)
    assert [url for url in asked if re.search("/(review|chances)\\?", url)] == []
