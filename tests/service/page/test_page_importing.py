"""Previewing an import, changing how it is read, and taking it back, on a small phone."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def choose(served, phone):
    """Opens Import with a file of these lines."""

    def open_with(*lines):
        keeper = phone(served.url, 375, 553)
        keeper.tap("Import")
        file = {"name": "rummy.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
        keeper.page.locator("input[type=file]").set_input_files(file)
        return keeper

    return open_with


def test_a_question_is_answered_with_a_tap_and_nothing_is_written_until_import(log, choose):
    keeper = choose("Ann,Bob", "80,20", "170,60", "160,150", "200,260")
    keeper.shows("Ann wins (Ann 610, Bob 490)", ".question")
    expect(keeper.key("Import", within="dialog")).to_be_disabled()
    keeper.tap(re.compile("total so far"))
    keeper.shows("Bob 260, Ann 200", ".read-plays")
    assert log.games() == []
    keeper.tap("Import", within="dialog")
    keeper.shows("is a new game", "dialog")
    assert log.show("rummy").winners == ("Bob",)
    keeper.tap("Take it back")
    keeper.shows("1 archived", "dialog")
    assert log.games() == []


def test_a_role_and_each_games_way_of_winning_are_changed_above_the_plays(log, choose):
    keeper = choose("Date,Game,Ann,Bob,<b>Pizzas", "2026-01-09,Hearts,10,20,90", "2026-01-09,Catan,9,7,50")
    keeper.shows("<b>Pizzas wins", ".read-plays")
    keeper.page.get_by_label("Role of <b>Pizzas").select_option("ignore")
    keeper.shows("Bob wins Hearts", ".read-plays")
    keeper.page.get_by_label("Hearts").select_option("lowest")
    keeper.shows("Ann wins Hearts", ".read-plays")
    keeper.shows("2 new, 0 updated, 0 unchanged", ".import-foot")
    expect(keeper.key("Import", within="dialog")).to_be_in_viewport()
    assert keeper.page.evaluate("document.querySelector('dialog').scrollWidth") <= 375
    keeper.tap("Import", within="dialog")
    keeper.shows("Games: 2 new", "dialog")
    assert [game.winners for game in log.games()] == [("Ann",), ("Ann",)]


def test_a_bad_row_holds_the_import_up_until_the_rest_is_asked_for(log, choose):
    keeper = choose("Date,Ann,Bob", "2026-01-09,10,20", "2026-01-10,ten,7", "2026-01-11,30,7")
    keeper.shows('row 3, column B: "ten" is not a score', "dialog")
    expect(keeper.key("Import", within="dialog")).to_be_disabled()
    keeper.page.get_by_label("Keep what can be read").check()
    keeper.tap("Import", within="dialog")
    keeper.shows("Games: 2 new", "dialog")
