"""Starting, finding, importing and keeping games on the page, in real Chromium."""

import io
import re

import pytest
from helpers import entries, new_at_version
from playwright.sync_api import expect


@pytest.fixture
def cards(log):
    new_at_version(log, "g", 1, "Ann, Zoë")
    log.record("g", "Ann: score 5", "Zoë: score 7", "Ann: score 1")
    return log


def test_a_deleted_score_is_put_back_in_its_place_after_more_play(cards, served, phone):
    cards.amend("g@2", delete=True)
    cards.amend("g@0", "Zoë: score 2", insert=True)
    cards.record("g", "Zoë: score 3")
    keeper = phone(f"{served.url}/#game=g&view=more")
    keeper.tap("Put it back")
    keeper.shows("Taken back", "dialog")
    assert [entry[-1] for entry in entries(cards)] == ["2", "5", "7", "1", "3"]
    keeper.shows("It is back in the game")
    assert keeper.key("Put it back").count() == 0


def test_an_old_correction_is_taken_back_alone(cards, served, phone):
    cards.amend("g@1", "Ann: score 50")
    cards.record("g", "Zoë: score 3")
    keeper = phone(f"{served.url}/#game=g&view=more")
    keeper.tap("Take it back")
    keeper.shows("Ann: score 50 → Ann: score 5", "dialog")
    assert [entry.split()[-1] for entry in entries(cards)] == ["5", "7", "1", "3"]
    keeper.shows("It has been undone")


def test_going_back_in_time_says_first_what_will_go(cards, served, phone):
    before = entries(cards)
    cards.amend("g@1", "Ann: score 50")
    cards.record("g", "Zoë: score 3", "Ann: score 4")
    after = entries(cards)
    keeper = phone(f"{served.url}/#game=g&view=more", 375, 553)
    keeper.tap("Go back in time to before this…")
    keeper.shows("3 entries will go", "dialog")
    keeper.shows("− @5 Ann: score 4", "dialog")
    keeper.tap("Leave it")
    assert entries(cards) == after
    keeper.tap("Go back in time to before this…", "Go back")
    keeper.shows("Gone back", "dialog")
    assert entries(cards) == before
    keeper.tap("Take it back", within="dialog")
    keeper.shows("Taken back", "dialog")
    assert entries(cards) == after


def test_going_back_in_time_drops_no_entry_that_it_has_not_listed(cards, served, phone):
    cards.amend("g@1", "Ann: score 50")
    keeper = phone(f"{served.url}/#game=g&view=more", 375, 553)
    keeper.tap("Go back in time to before this…")
    keeper.shows("1 entry will go", "dialog")
    cards.record("g", "Zoë: score 3")
    keeper.tap("Go back")
    keeper.shows("nothing was changed", "dialog")
    assert len(entries(cards)) == 4


def test_a_game_and_a_player_are_renamed_archived_and_brought_back(cards, served, phone):
    keeper = phone(f"{served.url}/#game=g&view=more")
    for key, name in (("Ann", "Anna"), ("The game", "cards")):
        keeper.tap(key)
        keeper.page.get_by_label("New name").fill(name)
        keeper.page.keyboard.press("Enter")
        keeper.shows(name)
    keeper.tap("Archive the game")
    keeper.page.get_by_label("Show archived games").check()
    assert cards.games() == []
    keeper.tap("Bring back cards")
    keeper.shows("In play")
    assert [(game.name, game.players) for game in cards.games()] == [("cards", ("Anna", "Zoë"))]


def test_a_seal_is_checked_and_the_spreadsheet_has_a_byte_order_mark(cards, served, phone):
    seal = cards.audit("g").seal
    keeper = phone(f"{served.url}/#game=g&view=audit")
    for typed, verdict in ((seal, "still holds all"), (seal[:-20] + "0" * 20, "does not match"), ("x", "not a seal")):
        keeper.page.get_by_label("A seal that you kept").fill(typed)
        keeper.page.keyboard.press("Enter")
        keeper.shows(verdict)
    with keeper.page.expect_download() as download:
        keeper.page.get_by_role("link", name=re.compile("Spreadsheet")).click()
    assert download.value.path().read_bytes() == cards.export("g", "csv").encode("utf-8-sig")


def test_a_file_is_mended_and_imported_from_the_open_sheet(log, served, phone, tmp_path):
    file, header = tmp_path / "g.tlog", "rules: freeform\nplayers: Ann\n"
    file.write_text(f"{header}Bob: score 1")
    keeper = phone(served.url)
    keeper.tap("Import")
    keeper.page.locator("input[type=file]").set_input_files(file)
    keeper.shows("Nobody here is called", "dialog")
    file.write_text(f"{header}Ann: score 1 mended")
    keeper.page.locator("input[type=file]").set_input_files([])
    keeper.page.locator("input[type=file]").set_input_files(file)
    keeper.shows("will be a new game, with 1 entry", "dialog")
    keeper.tap("Import", within="dialog")
    keeper.shows("is a new game, with 1 entry", "dialog")


@pytest.mark.needs_a_server
def test_house_rules_are_shown_and_kept_for_the_next_game_which_a_lost_reply_does_not_double(friday, served, phone):
    keeper = phone(f"{served.url}/#game=friday&view=more", timezone_id="Pacific/Kiritimati")
    keeper.shows("rounds: 1 house rule")
    keeper.page.get_by_role("link", name="All games").click()
    keeper.shows("Ann wins")
    keeper.tap("New game", "Kirkbuzzer")
    keeper.shows("as last time: rounds 1", "dialog")
    keeper.page.route("**/api/games", lambda route: (route.fetch(), route.abort()), times=1)
    keeper.tap("Start")
    keeper.shows("Ann rolls 1 die", ".prompt")
    today = keeper.page.evaluate("new Date().toLocaleDateString('sv')")
    assert [game.name for game in friday.games()] == ["friday", f"Kirkbuzzer {today}"]
    assert friday.show(f"Kirkbuzzer {today}").options["rounds"] == 1


def test_the_list_finds_a_rule_sets_title_a_date_and_a_name_and_goes_past_200(log, served, phone):
    log.new("old", rules="goblin-tribe", players="Ann, B, C, Zoë", date="2020-03-06")
    for number in range(200):
        log.import_file(io.BytesIO(b"rules: freeform\nplayers: Dee"), name=f"n{number}")
    keeper = phone(served.url, locale="en-GB")
    keeper.tap(re.compile("Show more: there are 1 older"))
    expect(keeper.page.locator(".games .card")).to_have_count(201)
    for typed in ("Goblin Tribe", "2020-03-06", "6 march 2020", "06/03/2020", "ann ", "zoe"):
        keeper.page.get_by_role("searchbox").fill(typed)
        expect(keeper.page.locator(".games .card b")).to_have_text(["old"])


@pytest.mark.needs_a_server
def test_a_phone_and_its_unsent_taps_follow_a_renamed_game(log, table):
    scribe = table()
    scribe.tap(3)
    scribe.page.context.set_offline(True)
    scribe.tap(5, wait=False)
    log.rename("g", "final")
    scribe.page.context.set_offline(False)
    scribe.shows("final", "h1")
    scribe.shows("✓ Saved", ".saved")
    assert entries(log, "final") == ["Ann: roll 3", "Ann: roll 5"]


def test_a_backup_that_is_put_back_is_pointed_out(log, table, tmp_path):
    log.backup(tmp_path / "old.db")
    scribe = table()
    scribe.shows("Saved")
    log.record("g", "3")
    scribe.shows("Ann: roll 3", ".last")
    (tmp_path / "old.db").replace(log.path)
    scribe.shows("An older copy of the log was put back", ".last")


def test_a_typed_line_says_what_its_comment_left_out(cards, served, phone, cli):
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.tap("Type a line")
    scribe.page.keyboard.type("Ann: buy lot #3 for 20\n")
    scribe.shows("Left out as a comment: “#3 for 20”", ".last")
    assert 'Left out as a comment: "#4"' in cli("amend", "g@4", "Ann: buy lot #4").stderr
    assert cards.import_file(io.BytesIO(b"rules: freeform\nplayers: A\n# x\nA: buy #1"), name="h").left_out == ("#1",)


def test_a_forms_field_keeps_its_hash(log, table):
    scribe = table()
    scribe.shows("Saved")
    scribe.tap("It happened anyway", re.compile("^Pass"))
    scribe.page.keyboard.type("bus #12 home\n")
    scribe.shows("home", ".last")
    assert log.show("g").last.ruling == "bus #12 home"
