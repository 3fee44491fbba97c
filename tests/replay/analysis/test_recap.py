"""A night's recap, and one game's result with its link to BG Stats. The link is only ever taken apart."""

import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest
from test_season import play

from tablelog.replay import Refusal, outcome, recap

TEAMS = ("table: team Red = Ann, Cy", "table: team Blue = Bob, Dee")


def rows(*scores):
    return [*(f"table: scores {row}" for row in scores), "table: end"]


def test_the_recap_is_of_the_last_night_with_its_records_and_changes_of_lead(log, cli):
    play(log, "Hearts", *rows("30 40 20"), wins="lowest", date="2026-02-27")
    play(log, "hearts", *rows("13 0 13", "0 25 1", "2 0 24"), wins="lowest")
    play(log, "Uno", "table: end Ann", wins="named")
    play(log, "Bridge", *TEAMS, "Red: score 5", "Blue: score 2", "table: end", players="Ann, Bob, Cy, Dee")
    play(log, "Uno", "Ann: score 1", date="2026-03-07")
    assert cli("recap").stdout.splitlines() == [
        "Game night, 2026-03-06: 3 games",
        "",
        "Hearts: Ann won",
        "Ann 15, Bob 25, Cy 38",
        "Ann took the lead for good in row 2, after trailing by 13.",
        "New record: 15 by Ann. The old one was 20, by Cy on 2026-02-27.",
        "",
        "Uno: Ann won",
        "Ann, Bob, Cy",
        "",
        "Bridge: Ann and Cy won",
        "Ann and Cy 5, Bob and Dee 2",
        "",
        "Ann has won 3 games in a row.",
    ]


def test_an_earlier_night_knows_nothing_of_later_ones(log):
    for day, scores in ((1, "5 1 1"), (2, "9 1 1"), (3, "1 20 1"), (4, "20 1 1")):
        play(log, "Uno", *rows(scores), date=f"2026-03-0{day}")
    second = recap(log, "2 March 2026")
    assert (second.earlier, second.later, "9 by Ann" in second.games[0].record) == ("2026-03-01", "2026-03-03", True)
    assert [recap(log, f"2026-03-0{day}").games[0].record for day in (1, 4)] == [None, None]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (rows("5 1", "1 2"), None),
        (rows("1 5", "4 0"), None),
        (rows("5 1", "0 9", "5 0", "0.1 0"), "Ann took the lead for good in row 4, after trailing by 5."),
        ([*rows("1 5", "9 0")[:-1], "table: end Bob"], None),
    ],
    ids=["never behind", "a tie", "level on the way", "a named winner who trails"],
)
def test_a_change_of_lead_is_told_only_where_the_sheet_shows_one(log, lines, told):
    play(log, "Uno", *lines, players="Ann, Bob")
    assert recap(log).games[0].turning_point == told


def test_named_rows_with_a_blank_and_money_are_told_in_their_own_terms(log):
    lines = ("table: scores 10 14", "Ann: score 9", "Bob: score -", "table: end")
    play(log, "Wingspan", *lines, players="Ann, Bob", rows="Birds/Eggs")
    lines = ("Ann: buy-in 20", "Bob: buy-in 20", "Bob: cash-out 7.50", "Ann: cash-out 32.50", "table: end")
    play(log, "Poker", *lines, players="Ann, Bob", money=True)
    assert recap(log).text.split("\n\n")[1:] == [
        "Wingspan: Ann won\nAnn 19, Bob 14\nAnn took the lead for good at Eggs, after trailing by 4.",
        "Poker: Ann won\nAnn +12.50, Bob -12.50",
    ]


def test_a_night_with_no_game_is_refused_with_the_nearest_ones(log):
    with pytest.raises(Refusal, match="No game has been finished"):
        recap(log)
    play(log, "Uno", "table: end Ann")
    with pytest.raises(Refusal, match="Try 2026-03-06"):
        recap(log, "2026-03-07")


def sent(log, game):
    link = urlsplit(outcome(log, game).bgstats)
    assert (link.scheme, link.netloc, link.path, link.fragment) == (
        "https",
        "app.bgstatsapp.com",
        "/createPlay.html",
        "",
    )
    return json.loads(parse_qs(link.query)["data"][0])


def test_the_link_to_bg_stats_holds_the_play(log):
    header = "rules: freeform\ngame: Q&A + 100%\ndate: 2020-03-06\nbgg-id: 6887\nlocation: Café\nminutes: 45\n"
    lines = "players: Zoë, Bob\noptions: wins=lowest\ntable: scores 4.5 13\ntable: end\n"
    log.import_file(io.BytesIO((header + lines).encode()), name="g")
    found = sent(log, "g")
    assert found.pop("sourcePlayId") == sent(log, "g")["sourcePlayId"]
    assert found == {
        "sourceName": "tablelog",
        "playDate": "2020-03-06 12:00:00",
        "durationMin": 45,
        "location": "Café",
        "game": {
            "name": "Q&A + 100%",
            "sourceGameId": "q&a + 100%",
            "bggId": 6887,
            "highestWins": False,
            "noPoints": False,
        },
        "players": [
            {"name": "Zoë", "sourcePlayerId": "zoë", "startPlayer": False, "winner": True, "rank": 1, "score": 4.5},
            {"name": "Bob", "sourcePlayerId": "bob", "startPlayer": False, "winner": False, "rank": 2, "score": 13},
        ],
    }


def test_two_like_plays_are_two_for_bg_stats_and_a_game_in_play_has_no_result(log):
    first, second = (sent(log, play(log, "Uno", "table: end Ann")) for _ in range(2))
    assert (first["sourcePlayId"] != second["sourcePlayId"], first["game"]["noPoints"]) == (True, True)
    with pytest.raises(Refusal, match="still in play"):
        outcome(log, play(log, "Uno", "Ann: score 1"))
