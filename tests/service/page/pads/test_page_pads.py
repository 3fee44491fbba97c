"""Score pads on a phone, in real Chromium."""

import re

import pytest
from helpers import entries, new_at_version
from playwright.sync_api import expect

FIVE = ["Ann", "Bob", "Cy", "Dee", "Eve"]
WINGSPAN = {
    "Birds": [41, 35, 38, 29, 44],
    "Bonus cards": [7, 11, 4, 9, 3],
    "Round goals": [15, 12, 18, 10, 9],
    "Eggs": [14, 19, 11, 16, 12],
    "Cached food": [3, 0, 5, 2, None],
    "Tucked cards": [6, 9, 2, 13, 7],
}


@pytest.fixture
def pad(log, served, phone):
    def start(*lines, players=FIVE[:3], version=3, **options):
        new_at_version(log, "g", version, players, options={"wins": "highest"} | options)
        if lines:
            log.record("g", *lines)
        scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
        scribe.shows("Saved", ".saved")
        return scribe

    return start


def score(scribe, *scores, wait=True):
    for points in scores:
        signs = "" if points is None else str(points)
        scribe.tap(*("Point" if sign == "." else sign for sign in signs), within=".number-pad", wait=False)
        scribe.tap("Next", wait=wait)


def rows(log):
    return {row.label: row.scores for row in log.show("g").sheet.rows}


def test_wingspan_for_five_with_a_blank_and_a_tie_agrees_with_a_separate_count(log, pad):
    scribe = pad(players=FIVE, rows="/".join(WINGSPAN))
    score(scribe, 41, None, 38, 29, 44, 7)
    scribe.tap("Bob, Birds: blank")
    scribe.shows("Bob, Birds:", ".prompt")
    score(scribe, 35)
    score(scribe, *[points for row in WINGSPAN.values() for points in row][6:])
    expect(scribe.key("Score for Eve")).to_be_in_viewport(ratio=0.9)
    scribe.tap("End")
    scribe.shows("No score yet: Eve in Cached food.", "dialog")
    scribe.shows("Ann and Bob win", "dialog")
    scribe.page.get_by_text("Break the tie").click()
    scribe.page.get_by_role("checkbox", name="Bob wins").check()
    scribe.tap("End the game", within="dialog")
    scribe.shows("Bob wins", ".prompt")
    counted = {
        name: {who: points for who, points in zip(FIVE, row, strict=True) if points is not None}
        for name, row in WINGSPAN.items()
    }
    assert (rows(log), log.show("g").winners) == (counted, ("Bob",))
    assert log.show("g").scores == {"Ann": 86, "Bob": 86, "Cy": 78, "Dee": 79, "Eve": 75}

    scribe.tap("Eve, Cached food: blank")
    scribe.tap("4", "Save", within="dialog", wait=False)
    scribe.shows("Corrected", "dialog")
    assert rows(log)["Cached food"]["Eve"] == 4


def test_a_poker_night_says_who_pays_whom(log, pad):
    scribe = pad(players=FIVE[:4], money=True)
    score(scribe, 20, 20, 20, 20)
    scribe.tap("Score for Bob")
    score(scribe, 30)
    scribe.tap("Cash-out")
    score(scribe, "62.5", 0, "37.5")
    scribe.tap("End")
    scribe.shows("10 less has been taken out than was put in.", "dialog")
    scribe.tap("Close")
    score(scribe, 10)
    scribe.tap("End")
    scribe.shows("Bob pays Ann 42.50", "dialog")
    scribe.tap("End the game", within="dialog")
    expect(scribe.page.locator("caption p")).to_have_text(["Bob pays Ann 42.50", "Dee pays Cy 10", "Bob pays Cy 7.50"])
    expect(scribe.page.locator("caption")).to_be_in_viewport(ratio=0.9)
    assert log.show("g").scores == {"Ann": 62.5 - 20, "Bob": -20 - 30, "Cy": 37.5 - 20, "Dee": 10 - 20}


@pytest.mark.needs_a_server
def test_a_later_row_is_filled_first_while_cut_off(log, pad):
    scribe = pad(rows="Birds/Eggs")
    scribe.page.context.set_offline(True)
    scribe.tap("Ann, Eggs: blank", wait=False)
    score(scribe, 4, 5, 6, 1, None, 3, wait=False)
    expect(scribe.page.locator(".score-grid .unsent")).to_have_text(["1", "-", "3", "4", "5", "6"])
    scribe.page.context.set_offline(False)
    scribe.shows("✓ Saved", ".saved")
    assert rows(log) == {"Birds": {"Ann": 1, "Cy": 3}, "Eggs": {"Ann": 4, "Bob": 5, "Cy": 6}}


def test_a_deleted_score_shifts_no_column(log, pad):
    scribe = pad("Ann: +1", "Ann: +2")
    scribe.tap("Ann, Row 1: 1")
    scribe.tap("Delete it", "Done", within="dialog")
    assert rows(log) == {"Row 1": {}, "Row 2": {"Ann": 2}}


def test_in_version_2_a_cell_whose_deletion_would_move_later_scores_says_so_and_offers_0(log, pad):
    scribe = pad(version=2)
    score(scribe, 1, None, 3, 4)
    scribe.tap("Ann, Row 1: 1")
    scribe.shows("Ann's later scores up a row", "dialog")
    scribe.tap("Set it to 0", "Done", within="dialog")
    assert entries(log) == ["Ann: score 0", "Cy: score 3", "Ann: score 4"]


def test_a_row_is_named_by_a_tap_and_the_settings_are_corrected(log, pad):
    scribe = pad("table: scores 1 2 3")
    scribe.tap("Name row 2")
    scribe.page.locator("dialog input").fill("Bonus cards")
    scribe.tap("Save", "Done", within="dialog")
    scribe.shows("Ann, Bonus cards:", ".prompt")
    scribe.tap("Settings")
    scribe.page.get_by_label("Who wins").select_option("lowest")
    scribe.tap("Save", "Done", within="dialog")
    scribe.shows("★ Ann", ".leader")
    assert log.show("g").options == {"wins": "lowest", "dice": "none", "rows": "/Bonus cards"}


def test_the_pad_shows_the_dealer_what_a_row_needs_and_that_the_end_is_due(pad):
    scribe = pad(**{"dealer": True, "row-sum": "26/78", "to": 13})
    expect(scribe.key("Score for Cy")).to_contain_text("deals")
    score(scribe, 4, 13)
    scribe.shows("9 more makes 26", ".prompt")
    score(scribe, 9)
    expect(scribe.key("Score for Ann")).to_contain_text("deals")
    scribe.shows("the game can end", ".prompt")


def test_a_player_is_added_to_a_team_which_shows_its_players(log, pad):
    scribe = pad("table: team Red = Ann, Bob", "table: team Blue = Cy, Dee", "table: scores 5 6 0 0 -", players=FIVE)
    scribe.tap("Teams", "Change Red")
    scribe.page.get_by_role("checkbox", name="Eve").check()
    scribe.tap("Save Red")
    expect(scribe.key("Score for Red")).to_contain_text("Ann, Bob, Eve")
    expect(scribe.key(re.compile("Score for (Cy|Dee|Eve)"))).to_have_count(0)
    assert log.show("g").teams["Red"]["players"] == ["Ann", "Bob", "Eve"]


def test_a_player_goes_out_and_the_others_are_put_in_order(log, pad):
    scribe = pad(players=FIVE[:4])
    scribe.tap("Other", "Ann", "out", "Scores")
    scribe.shows("Bob:", ".prompt")
    scribe.tap("End")
    scribe.shows("nobody would win", "dialog")
    scribe.page.get_by_text("Give the finishing order").click()
    scribe.tap("Dee", "Bob", "End the game", within="dialog")
    scribe.shows("Dee wins", ".prompt")
    assert log.show("g").json()["places"] == {"Dee": 1, "Bob": 2, "Cy": 3, "Ann": 4}
