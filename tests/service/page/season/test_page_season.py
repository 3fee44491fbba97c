"""The season's pages and sharing, on a small phone. The link to BG Stats is read, and never followed."""

import re

import pytest
from playwright.sync_api import expect

from tablelog.replay import outcome, recap, season_html, standings

TEAMS = ("table: team Red = Ann, Cy", "table: team Blue = Bob, Dee")
NIGHTS = [
    ("2026-02-27", "Hearts", "Ann, Bobby, Cy", "lowest", ["table: scores 30 40 20"]),
    ("2026-03-06", "hearts", "Ann, Bob, Cy", "lowest", ["table: scores 13 0 13", "table: scores 2 25 11"]),
    ("2026-03-06", "Bridge", "Ann, Bob, Cy, Dee", "highest", [*TEAMS, "Red: score 620", "Blue: score 140"]),
    ("2026-03-06", "<i>Uno</i>", "Ann, Bob", "highest", ["table: scores 9 3"]),
]
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ text, files = [] }) => (window.shared = text ?? [files[0].name, files[0].type]);"""


@pytest.fixture
def season(log, served, phone):
    for number, (date, playing, players, wins, lines) in enumerate(NIGHTS):
        log.new(f"g{number}", rules="freeform", players=players, playing=playing, date=date, options={"wins": wins})
        log.record(f"g{number}", *lines, "table: end")
    return phone(f"{served.url}/#view=season", 375, 553)


def follow(reader, name):
    reader.page.get_by_role("link", name=name, exact=True).first.click()


def rows(reader, title):
    return reader.page.locator("section", has=reader.page.get_by_role("heading", name=title)).locator("tbody tr")


def fits(reader):
    return reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_player_and_a_game_each_have_a_page(log, season):
    expect(rows(season, "Games and records").first).to_have_text("Hearts215 (lowest) by Ann2026-03-06")
    expect(season.page.get_by_role("option")).to_have_text(["All games", "<i>Uno</i>", "Bridge", "Hearts"])
    assert fits(season)
    follow(season, "Ann")
    rating = standings(log).standings[0].rating_points
    season.shows(f"3 won of 4 games3 most wins in a row, 3 now{rating} rating", ".headlines")
    expect(rows(season, "Head to head")).to_have_text(["Bob300", "Cy110", "Bobby100", "Dee100"])
    expect(rows(season, "Best partners")).to_have_text(["Cy1 of 1100%"])
    season.shows("2026-0212026-033", ".plays")
    assert fits(season)
    follow(season, "Hearts")
    season.shows("Hearts", "h1")
    expect(rows(season, "Scores").filter(has_text="Ann")).to_have_text("Ann222.515")
    follow(season, "2026-03-06")
    season.shows("g1", "h1")


def test_money_has_a_table_of_its_own(log, season):
    log.new("p", rules="freeform", players="Ann, Bob", playing="Poker", options={"wins": "highest", "money": True})
    log.record("p", "table: scores -12.50 12.50", "table: end")
    season.page.reload()
    expect(rows(season, "Money")).to_have_text(["Bob+12.50", "Ann-12.50"])
    follow(season, "Bob")
    season.shows("+12.50 money won", ".headlines")


def test_two_spellings_are_merged_and_two_people_are_not(log, season):
    follow(season, "Bobby")
    season.tap("Merge or rename…", "Ann", "Merge")
    season.shows("No game was changed", "dialog")
    season.tap("Bob", "Merge")
    season.shows("0 won of 4 games", ".headlines")
    assert sorted(row.player for row in standings(log).standings) == ["Ann", "Bob", "Cy", "Dee"]


def test_a_player_with_no_game_in_the_dates_is_told_so(served, season):
    season.page.goto(f"{served.url}/#view=season&player=Dee&until=2026-03-01")
    season.shows('"Dee" has no finished game that matches.')


def test_the_season_is_saved_as_one_file(log, season):
    with season.page.expect_download() as saved:
        follow(season, "The season in one file (.html)")
    assert saved.value.path().read_text("utf-8") == season_html(log)


def test_the_recap_is_copied_and_earlier_nights_are_a_tap_away(log, season):
    season.page.context.grant_permissions(["clipboard-read"])
    follow(season, "Recap")
    season.tap("Copy")
    season.shows("Copied.")
    assert (season.page.evaluate("navigator.clipboard.readText()"), fits(season)) == (recap(log).text, True)
    follow(season, "‹ Earlier")
    season.shows("Game night, 2026-02-27: 1 game")


def test_with_no_share_sheet_the_picture_is_saved_and_bg_stats_is_a_plain_link(log, served, season):
    asked = []
    season.page.on("request", lambda request: asked.append(request.url))
    season.page.goto(f"{served.url}/#game=g2&view=record")
    season.tap("Share")
    expect(season.page.get_by_role("img", name=re.compile("Ann and Cy 620, Bob and Dee 140"))).to_be_visible()
    expect(season.page.get_by_role("link", name="Send to BG Stats")).to_have_attribute(
        "href", outcome(log, "g2").bgstats
    )
    with season.page.expect_download() as saved:
        follow(season, "Save the picture")
    assert (saved.value.suggested_filename, saved.value.path().read_bytes()[:4]) == ("g2.png", b"\x89PNG")
    assert [url for url in asked if not url.removeprefix("blob:").startswith(served.url)] == []


def test_with_a_share_sheet_the_text_and_the_picture_go_through_it(log, season):
    season.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    follow(season, "Recap")
    season.tap("Share")
    assert season.page.evaluate("window.shared") == recap(log).text
    season.tap("Bridge: Ann and Cy won", "Share the picture")
    assert season.page.evaluate("window.shared") == ["g2.png", "image/png"]
