"""The score sheet and the season on a phone, in real Chromium."""

import re

import pytest
from helpers import ROOT, entries
from phones import held, until
from playwright.sync_api import expect

from tablelog.replay import standings

SIGNS = {"+": "Plus", "-": "Minus", ".": "Point"}


def score(scribe, *scores, wait=True):
    for points in scores:
        scribe.tap(*(SIGNS.get(sign, sign) for sign in str(points)), within=".number-pad", wait=False)
        scribe.tap("Next", wait=wait)


@pytest.fixture
def hearts(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob, Cy", options={"wins": "lowest"}, playing="Hearts")
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    scribe.shows("Saved", ".saved")
    return scribe


def new_game(scribe, playing, wins=None, dice=None):
    scribe.tap("New game")
    scribe.page.get_by_role("searchbox", name="Game", exact=True).fill(playing)
    scribe.tap(playing, within=".setups")
    scribe.page.get_by_role("textbox", name="Players").fill("Ann, Bob, Cy, Dee")
    if wins:
        scribe.page.get_by_label("Who wins").select_option(wins)
    if dice:
        scribe.page.get_by_label("Dice to note").select_option(dice)
    scribe.tap("Start")
    scribe.shows("Saved", ".saved")


def finish(scribe, key, result):
    scribe.tap("End")
    scribe.tap(key, within="dialog")
    scribe.shows(result, ".prompt")
    scribe.page.get_by_role("link", name="All games").click()
    scribe.shows("Rematch", ".games")


def test_an_evening_needs_no_typing_but_names_and_its_standings_agree_with_a_hand_count(log, served, phone):
    scribe = phone(served.url, 375, 553)
    new_game(scribe, "Cabo", "lowest")
    score(scribe, 4, 13, 9, 0, 1, 0, 5, 20)
    finish(scribe, "End the game", "Ann wins")

    new_game(scribe, "Tichu")
    scribe.tap("Teams")
    for team in (("Ann", "Cy"), ("Bob", "Dee")):
        for name in team:
            scribe.page.get_by_role("checkbox", name=name).check()
        scribe.tap("Make the team")
        expect(scribe.page.get_by_role("checkbox", name=team[0])).to_have_count(0)
    score(scribe, "-20", "50+1")
    finish(scribe, "End the game", "Bob and Dee win")

    new_game(scribe, "Pandemic", "together")
    finish(scribe, "We won", "win")

    new_game(scribe, "Machi Koro", dice="2d6")
    scribe.tap("Total 8", "Total 7", "Total 11", "Scores")
    score(scribe, 7, 8, 10, 9)
    finish(scribe, "End the game", "Cy wins")

    assert entries(log, log.games()[-1].name)[:2] == ["Ann: roll 2d6=8", "Bob: roll 2d6=7"]
    assert {row.player: (row.games, row.wins) for row in standings(log).standings} == dict.fromkeys(
        ("Ann", "Bob", "Cy", "Dee"), (4, 2)
    )
    scribe.page.get_by_role("link", name="Season", exact=True).click()
    expect(scribe.page.get_by_role("row", name=re.compile("^Ann.*–"))).to_have_text("Ann1–2–01–1–01–2–0")
    expect(scribe.page.get_by_role("img", name=re.compile("^Ratings"))).to_be_visible()
    scribe.page.get_by_role("combobox").select_option("Cabo")
    scribe.shows("From 1 game.")


def test_a_round_costs_its_digits_and_one_tap_a_player_and_the_leader_is_marked(log, hearts):
    score(hearts, 4, 13, 9)
    assert (hearts.taps, log.show("g").scores) == (7, {"Ann": 4, "Bob": 13, "Cy": 9})
    hearts.shows("★ Ann4", ".leader")


def test_a_game_played_before_starts_in_three_taps(log, served, phone):
    log.new("a", rules="freeform", players="Ann, Bob", options={"wins": "lowest"}, playing="Cabo")
    log.new("b", rules="kirkbuzzer", players="Cy, Dee, Eli")
    scribe = phone(served.url, 375, 553)
    scribe.shows("Cabo")
    scribe.tap("New game", "Cabo", "Start")
    scribe.shows("Ann:", ".prompt")
    game = log.games()[-1]
    assert (game.playing, game.players, game.options["wins"]) == ("Cabo", ("Ann", "Bob"), "lowest")


def test_one_games_settings_do_not_leak_into_the_game_that_is_picked_instead(log, served, phone):
    log.new("a", rules="freeform", players="Ann, Bob", options={"wins": "lowest", "counts": "no"}, playing="Cabo")
    scribe = phone(served.url, 375, 553)
    scribe.shows("Cabo")
    scribe.tap("New game", "Cabo", "Change", "Azul", "Start")
    scribe.shows("Ann:", ".prompt")
    options = log.games()[-1].options
    assert (options["wins"], options.get("counts", True)) == ("highest", True)


def test_a_column_is_passed_by_or_picked_and_undo_goes_back_to_it(log, hearts):
    score(hearts, "", "2.5")
    hearts.tap("Score for Ann")
    score(hearts, 7)
    hearts.tap("Undo")
    hearts.shows("Took back", ".last")
    assert entries(log) == ["Ann: score -", "Bob: score 2.5"]


def test_an_old_cell_of_a_typed_row_is_corrected_alone(log, hearts):
    log.record("g", "table: scores 4 13 9", "table: scores 1 2 3")
    hearts.tap(re.compile("^Bob, .*: 13"))
    hearts.tap("3", "1", "Save", within="dialog", wait=False)
    hearts.shows("Corrected", "dialog")
    assert (log.show("g").scores, log.history("g")[-1].why) == ({"Ann": 5, "Bob": 33, "Cy": 12}, "amend")


@pytest.mark.needs_a_server
def test_scores_made_while_cut_off_stand_in_their_columns_and_all_arrive(log, hearts):
    hearts.page.context.set_offline(True)
    score(hearts, 1, 2, 3, 4, wait=False)
    expect(hearts.page.locator(".score-grid .unsent")).to_have_text(["1", "2", "3", "4"])
    hearts.page.context.set_offline(False)
    hearts.shows("✓ Saved", ".saved")
    assert log.show("g").scores == {"Ann": 5, "Bob": 2, "Cy": 3}


def column(scribe, number):
    return expect(scribe.page.locator(f".score-grid tbody td:nth-of-type({number})"))


def test_a_quick_second_next_passes_a_player_by(log, hearts):
    hearts.tap("4", wait=False)
    hearts.tap_twice("Next", 250)
    score(hearts, 9)
    assert entries(log) == ["Ann: score 4", "Bob: score -", "Cy: score 9"]


def test_a_dropped_next_is_counted_under_a_half_typed_score(log, hearts):
    hearts.tap("4", wait=False)
    hearts.tap_twice("Next", 120)
    hearts.tap("9", "Count it", wait=False)
    hearts.tap("Next")
    assert entries(log) == ["Ann: score 4", "Bob: score -", "Cy: score 9"]


def test_a_dropped_next_stays_in_sight_with_the_pen_until_it_is_answered(log, hearts):
    log.record("g", *["table: scores 1 2 3"] * 9)
    hearts.shows("27", "thead")
    hearts.tap("4", wait=False)
    hearts.tap_twice("Next", 120)
    hearts.shows("Double tap?", ".news")
    expect(hearts.page.locator(".cursor")).to_be_in_viewport(ratio=0.9)
    score(hearts, 9, 5)
    hearts.shows("Bob was not passed by", ".news")
    expect(hearts.page.locator(".cursor")).to_be_in_viewport(ratio=0.9)
    hearts.tap("Checked")
    expect(hearts.page.locator(".slip")).to_have_count(0)


def test_a_late_player_starts_in_the_row_being_played_and_the_pen_stays(log, hearts):
    log.record("g", *["Ann: +1", "Bob: +2", "Cy: +3"] * 3)
    hearts.shows("9", "thead")
    hearts.tap("Other", "join")
    hearts.page.locator("dialog input").fill("Dee")
    hearts.page.keyboard.press("Enter")
    hearts.tap("Scores")
    hearts.shows("Dee", "thead")
    hearts.shows("Ann:", ".prompt")
    score(hearts, 4, 5, 6)
    hearts.tap("7", within=".number-pad", wait=False)
    column(hearts, 4).to_have_text(["", "", "", "7"])
    hearts.tap("Next")
    column(hearts, 4).to_have_text(["", "", "", "7", ""])
    assert entries(log)[-4:] == ["Ann: score 4", "Bob: score 5", "Cy: score 6", "Dee: score 7"]


def test_the_end_counts_a_half_typed_score(hearts):
    score(hearts, 1, 2, 3)
    hearts.tap("2", "5", "End", wait=False)
    hearts.shows("Bob wins", "dialog")


@pytest.mark.needs_a_server
def test_nobody_leads_or_wins_while_scores_are_unsent(hearts):
    score(hearts, 1, 2, 3)
    hearts.page.context.set_offline(True)
    score(hearts, 25, wait=False)
    expect(hearts.page.locator("thead th")).to_have_text(["Ann1…", "Bob2", "Cy3"])
    hearts.tap("End", wait=False)
    hearts.shows("Unsent scores are not counted yet", "dialog")
    hearts.page.context.set_offline(False)
    hearts.shows("Bob wins", "dialog")
    hearts.shows("★ Bob2", ".leader")


def test_a_forms_points_are_never_glued_to_its_label(log, hearts):
    hearts.tap("Other", "Ann", "score")
    hearts.page.get_by_label("Points").fill("1 500")
    hearts.page.get_by_label("Label").fill("straight")
    hearts.page.keyboard.press("Enter")
    hearts.shows("1500", "dialog")
    assert entries(log) == []


def test_ten_players_and_thirty_rounds_keep_the_pen_the_names_and_the_pad_in_sight(log, served, phone):
    log.new("g", rules="freeform", players=[f"Player {letter}" for letter in "ABCDEFGHIJ"], options={"wins": "highest"})
    log.record(
        "g", *["table: scores 1 2 3 4 5 6 7 8 9 10"] * 30, *(f"Player {letter}: score 1" for letter in "ABCDEFGHI")
    )
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    for part in (
        scribe.page.locator(".cursor"),
        scribe.key("Score for Player J"),
        scribe.key("Next"),
        scribe.key("Undo"),
    ):
        expect(part).to_be_in_viewport(ratio=0.9)


def test_a_watcher_sees_the_sheet_live(log, served, phone, hearts):
    watcher = phone(f"{served.url}/#game=g&view=replay")
    score(hearts, 42)
    watcher.shows("42", ".score-grid")


def test_a_season_is_imported_on_the_page_and_says_how_it_was_read(served, phone):
    keeper = phone(served.url)
    for outcome in (r"Games: \d+ new, 0 updated, 0 unchanged", "Games: 0 new"):
        keeper.tap("Import")
        keeper.page.locator("input[type=file]").set_input_files(next((ROOT / "samples").glob("season*.xlsx")))
        keeper.tap("Import", within="dialog")
        keeper.shows(re.compile(outcome), "dialog")
        keeper.tap("Close")


def test_a_long_sheet_shows_its_last_rows_and_earlier_ones_on_request(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob")
    log.record("g", *["table: scores 1 2"] * 250)
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    numbers = scribe.page.locator(".score-grid tbody th")
    expect(numbers.first).to_have_text("52")
    scribe.page.get_by_role("button", name="Show earlier rows").click()
    expect(numbers).to_have_text([str(number) for number in range(1, 252)])


@pytest.mark.needs_a_server
def test_the_cursor_moves_on_in_a_game_whose_answers_have_no_sheet(log, served, phone, monkeypatch):
    monkeypatch.setattr("tablelog.replay.views.state._SHORT_GAME", 0)
    log.new("g", rules="freeform", players="Ann, Bob, Cy")
    scribe = phone(f"{served.url}/#game=g&view=record", 375, 553)
    scribe.shows("Saved", ".saved")
    held(scribe.page, "**/state*")  # The sheet is not read again, so the page soon says that it is offline.
    for count, points in enumerate([5, 7, 9], 1):
        score(scribe, points, wait=False)
        until(scribe.page, lambda count=count: len(entries(log)) == count)
    assert log.show("g").scores == {"Ann": 5, "Bob": 7, "Cy": 9}
