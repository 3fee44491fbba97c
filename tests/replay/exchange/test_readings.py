"""A table that a person can understand comes in right, and one with two readings gets a question.

In these tables a bar ends a row. A result lists each play's players in finishing order, with their scores.
"""

import csv
import io
import itertools
import random

import pytest

from tablelog.replay import Refusal, results_csv
from tablelog.replay.exchange.choices import Question


def bring(log, table, **choices):
    return log.import_file(io.BytesIO(table.replace("|", "\n").encode()), name="g", **choices)


def results(log):
    rows = csv.DictReader(io.StringIO(results_csv(log)))
    plays = (
        sorted(play, key=lambda row: int(row["rank"])) for _, play in itertools.groupby(rows, lambda row: row["game"])
    )
    return " | ".join(", ".join(f"{row['player']} {row['score']}".strip() for row in play) for play in plays)


D, E = "2026-01-09", "2026-01-16"
PLAIN = {
    "a count of the players": (f"Date,Players,Ann,Bob,Cy|{D},3,9,2,1|{E},2,4,7,", "Ann 9, Bob 2, Cy 1 | Bob 7, Ann 4"),
    "a margin note": ("Ann,Bob,Cy|4,-2,-2|-1,2,-1,solo|3,3,-6", "Ann 6, Bob 3, Cy -9"),
    "a remark and a negative in brackets": ("Ann,Bob|10,(15)|20,30|dinner break,|5,2|0,40|33,1", "Ann 68, Bob 58"),
    "an aggregate": ("Round,Ann,Bob,Aggregate|1,4,9,13|2,8,1,9|3,0,5,5", "Bob 15, Ann 12"),
    "totals beside the scores": (
        "Round,Ann,Ann total,Bob,Bob total|1,4,4,9,9|2,8,12,1,10|3,0,12,5,15",
        "Bob 15, Ann 12",
    ),
    "two rows of headings": (
        "Round,Ann,,Bob,|,Bid,Score,Bid,Score|1,1,30,0,20|2,2,0,1,30|3,0,20,1,1",
        "Bob 51, Ann 50",
    ),
    "an index with no heading": (",Ann,Bob|0,4,9|1,8,1|2,0,5", "Bob 15, Ann 12"),
    "par": ("Hole,Par,Ann,Bob|1,4,5,4|2,3,3,4|3,5,6,5|4,4,4,4", "Ann 18, Bob 17"),
    "a running column that says so": ("Hand,Player,Running score|1,Ann,6|1,Bob,2|2,Ann,10|2,Bob,42", "Bob 42, Ann 10"),
    "games that have a total": ("Game,Ann,Bob|1,40,33|2,12,50|Total,52,83", "Bob 83, Ann 52"),
    "rounds of numbered games": ("Game,Round,Ann,Bob|1,1,4,9|1,2,8,0|2,1,7,7|2,2,0,9", "Ann 12, Bob 9 | Bob 16, Ann 7"),
    "a date written once": (f"Date,Round,Ann,Bob|{D},1,4,9|,2,8,0|{E},1,7,7|,2,0,9", "Ann 12, Bob 9 | Bob 16, Ann 7"),
    "both scores in one cell": (
        f"Date,White,Black,Result|{D},Ann,Bob,98-121|{E},Cy,Ann,1-0",
        "Bob 121, Ann 98 | Cy 1, Ann 0",
    ),
    "only the loser's score": (f"Date,Winner,Loser,Loser score|{D},Ann,Bob,98", "Ann, Bob"),
    "teams in cells": (f"Date,Team 1,Team 2,Score 1,Score 2|{D},Ann & Bob,Cy & Di,7,10", "Cy 10, Di 10, Ann 7, Bob 7"),
    "seats with unknown headings": (
        f"Date,Heim,Gast,Tore 1,Tore 2|{D},Ann,Bob,7,9|{E},Bob,Cy,4,0",
        "Bob 9, Ann 7 | Bob 4, Cy 0",
    ),
    "an order in one cell": (f"date,finish|{D},Cy > Ann > Bob", "Cy, Ann, Bob"),
    "wins and losses": (f"Date,Ann,Bob,Cy|{D},L,W,L|{E},L,,W", "Bob, Ann, Cy | Cy, Ann"),
    "money": (f"Date,Ann,Bob,Pot|{D},-$20,$20,$60", "Bob 20, Ann -20"),
    "buy-ins": (f"Date,Player,Buy-in,Cash-out|{D},Ann,100,60|{D},Bob,20,60", "Bob 40, Ann -40"),
    "names after the word score": (f"date,time,score_a,score_i|{D},22:19,5,0", "a 5, i 0"),
    "players who are numbers": ("gameNum,player,points,2,3,wood|1,1,5,4,4,L|1,2,9,4,4,W", "Player 2 9, Player 1 5"),
    "a browser's date": (
        "Player,Game Date,Points|Ann,Tue Feb 20 2024 00:00:00 GMT+0100 (CET),5|Bob,,7",
        "Bob 7, Ann 5",
    ),
    "weeks": ("Week,Ann,Bob|1,10,8|2,6,10", "Ann 10, Bob 8 | Bob 10, Ann 6"),
    "titles down the side": (",Ann,Bob|Farkle,10,8|Yahtzee,66,80", "Ann 10, Bob 8 | Bob 80, Ann 66"),
    "rounds that start again": ("Round,Ann,Bob|1,10,5|2,0,20|1,30,5|2,0,2", "Bob 25, Ann 10 | Ann 30, Bob 7"),
    "one table below another": (
        "Game 1|Round,Ann,Bob|1,9,5|2,3,20|Total,12,25||Game 2|Round,Ann,Bob|1,30,5|Total,30,5",
        "Bob 25, Ann 12 | Ann 30, Bob 5",
    ),
    "a total for each evening": (
        f"Date,Us,Them|{D},120,20|,45,155|Total,165,175|{E},10,9|,60,1|Total,70,10",
        "Them 175, Us 165 | Us 70, Them 10",
    ),
    "a row of bests": ("Round,Ann,Bob|1,10,5|2,0,20|Best,10,20", "Bob 25, Ann 10"),
    "a bonus between two subtotals": (
        ",Ann,Bob|Ones,3,2|Upper total,3,2|Bonus,35,0|Chance,2,9|Lower total,2,9|Total,40,11",
        "Ann 40, Bob 11",
    ),
    "a summary beside the table": (
        f"Date,Ann,Bob,,Player,Wins|{D},9,7,,Ann,1|{E},3,8,,Bob,1",
        "Ann 9, Bob 7 | Bob 8, Ann 3",
    ),
    "two to one": (f"Date,Ann,Bob|{D},1,2", "Bob 2, Ann 1"),
    "a league's rounds": (f"Round,Date,Ann,Bob|1,{D},40,9|2,{E},8,31", "Ann 40, Bob 9 | Bob 31, Ann 8"),
    "text columns": (f"Date,Ann,Bob,Went out,Tired|{D},12,30,Bob,FALSE|{E},9,7,,", "Bob 30, Ann 12 | Ann 9, Bob 7"),
    "plays by number": ("game_id,player,score|1,Ann,70|1,Bob,81|2,Ann,90|2,Bob,64", "Bob 81, Ann 70 | Ann 90, Bob 64"),
    "players by number": ("row_id,game_id,player_id,player_score|1,1,1,70|2,1,2,81", "Player 2 81, Player 1 70"),
    "a flag named like a date": (f"date,played,player,points|{D},1,Ann,5|{D},1,Bob,2", "Ann 5, Bob 2"),
    "unknown headings": (f"Tarih,Oyuncu,Puan|{D},Ann,10|{D},Bob,7", "Ann 10, Bob 7"),
    "categories": (f"Date,Player,Birds,Eggs,Total|{D},Ann,30,10,40|{D},Bob,20,22,42", "Bob 42, Ann 40"),
    "a column for each date": (f"Player,{D},{E}|Ann,10,4|Bob,7,9|Cy,,3", "Ann 10, Bob 7 | Bob 9, Ann 4, Cy 3"),
    "players side by side": (
        f"Date,Player 1,Score 1,Player 2,Score 2|{D},Ann,10,Bob,7|{D},Cy,1,Bob,7",
        "Ann 10, Bob 7 | Bob 7, Cy 1",
    ),
    "pairings by round": (
        "Round,Home,Away,Home score,Away score|1,Ann,Bob,3,1|1,Cy,Di,0,4",
        "Ann 3, Bob 1 | Di 4, Cy 0",
    ),
    "pairs": (f"Date,P1,P2,Score A,P3,P4,Score B|{D},Ann,Bob,7,Cy,Di,10", "Cy 10, Di 10, Ann 7, Bob 7"),
    "a winner and a loser": (f"Date,Loser,Winner|{D},Bob,Ann|{E},Ann,Cy", "Ann, Bob | Cy, Ann"),
    "a list of players": (f'Date,Players,Winner|{D},"Ann, Bob & Cy",Bob', "Bob, Ann, Cy"),
    "ranks against the scores": (
        f"date,player,rank,score|{D},Cy,3.0,104.0|{D},Ann,1.0,31.0|{D},Bob,2.0,64.0",
        "Ann 31, Bob 64, Cy 104",
    ),
    "places that break a tie": (f"date,player,position,points|{D},Di,3,0|{D},Ann,1,5|{D},Cy,2,0", "Ann 5, Cy 0, Di 0"),
    "places alone": (f"date,player,place|{D},Cy,3rd|{D},Bob,2nd|{D},Ann,1st", "Ann, Bob, Cy"),
    "a winner's flag": (f"date,player,total_points,is_winner|{D},Ann,80,0|{D},Bob,80,1", "Bob 80, Ann 80"),
}


@pytest.mark.parametrize("shape", PLAIN)
def test_a_table_that_settles_its_reading_needs_no_question(log, shape):
    table, expected = PLAIN[shape]
    bring(log, table)
    assert results(log) == expected
    assert bring(log, table).new == 0


DOUBTFUL = {
    "totals with one dip": ("Ann,Bob|80,20|170,60|160,150|200,260", ["Ann 610, Bob 490", "Bob 260, Ann 200"]),
    "totals that cancel out": ("Ann,Bob|5,-5|8,-8|9,-9|7,-7|-1,1", ["Ann 28, Bob -28", "Bob 1, Ann -1"]),
    "a row for each hand": (
        "game_id,hand_id,player,total_score|1,2,Ann,10|1,1,Ann,6|1,1,Bob,8|1,2,Bob,9",
        ["Bob 17, Ann 16", "Ann 10, Bob 9"],
    ),
    "places or points": (
        f"Date,Ann,Bob,Cy|{D},1,2,3|{E},2,1,3",
        ["Cy 3, Bob 2, Ann 1 | Cy 3, Ann 2, Bob 1", "Ann, Bob, Cy | Bob, Ann, Cy"],
    ),
    "a hand's value": ("Ann,Bob,Game|5,0,5|0,3,3|6,0,6|0,2,2", ["Ann 11, Bob 5", "Player Game 16, Ann 11, Bob 5"]),
    "a sum under an unknown heading": (
        "Round,Ann,Bob,Yht|1,4,9,13|2,8,0,8|3,0,5,5",
        ["Bob 14, Ann 12", "Yht 26, Bob 14, Ann 12"],
    ),
    "games or rounds": ("Game,Ann,Bob|1,40,33|2,0,50", ["Bob 83, Ann 40", "Ann 40, Bob 33 | Bob 50, Ann 0"]),
    "a winner under an unknown heading": (f"Date,Ann,Bob,Kazanan|{D},12,30,Ann", ["Bob 30, Ann 12", "Ann 12, Bob 30"]),
    "seats or places": (
        f"date,player,position,points|{D},Ann,1,5|{D},Bob,2,9|{D},Cy,3,2",
        ["Bob 9, Ann 5, Cy 2", "Ann 5, Bob 9, Cy 2"],
    ),
    "a last row that is the sums": ("Round,Ann,Bob|1,4,13|2,10,0|Yhteensä,14,13", ["Ann 14, Bob 13", "Ann 28, Bob 26"]),
    "games down the side": (",Ann,Bob|Game 1,40,33|Game 2,0,50", ["Bob 83, Ann 40", "Ann 40, Bob 33 | Bob 50, Ann 0"]),
    "games across": ("Name,Game 1,Game 2|Ann,40,0|Bob,33,50", ["Bob 83, Ann 40", "Ann 40, Bob 33 | Bob 50, Ann 0"]),
    "one scorer a hand": (
        f"Nr,Date,Ann,Bob|1,{D},48,|2,{D},,72|3,{D},-9,",
        ["Bob 72, Ann 39", "Ann 48 | Bob 72 | Ann -9"],
    ),
    "thousands or decimals": ("Ann;Bob|1.250;2", ["Bob 2, Ann 1.25", "Ann 1250, Bob 2"]),
    "a team's score": (
        f"Date,Player,Team,Score|{D},Ann,Us,3|{D},Cy,Us,3|{D},Bob,Them,5",
        ["Bob 5, Ann 3, Cy 3", "Ann 3, Cy 3, Bob 5"],
    ),
}


@pytest.mark.parametrize("shape", DOUBTFUL)
def test_a_table_with_two_readings_is_asked_about_and_each_answer_gives_what_it_said(log, tmp_path, shape):
    table, expected = DOUBTFUL[shape]
    with pytest.raises(Question) as asked:
        bring(log, table)
    assert not log.path.exists()
    for answer, result in zip(asked.value.answers, expected, strict=True):
        with type(log)(":memory:") as other:
            bring(other, table, **{"cells": "each"} | answer.choices)
            assert results(other) == result
            (first, *_), (game, *_) = result.removeprefix("Player ").split(), other.games()
            team = next((team for team, its in other.show(game.name).teams.items() if first in its["players"]), "")
            assert (team or first.rstrip(",")) in answer.result.partition("(")[0].split()


def test_a_lost_co_operative_play_stays_lost_in_the_seasons_own_rows(log):
    bring(
        log,
        f"game,date,playing,rules,player,team,score,rank,won|x,{D},Ark,freeform,Ann,,,1,0|x,{D},Ark,freeform,Bob,,,1,0",
    )
    assert [(game.winners, game.options["wins"]) for game in log.games()] == [((), "together")]


def test_two_tables_side_by_side_are_refused(log):
    with pytest.raises(Refusal, match="two tables side by side"):
        bring(log, "Round,Ann,Bob,,Round,Ann,Bob|1,10,5,,1,30,5|2,3,20,,2,3,2")


def test_the_order_of_dates_is_asked_about(log):
    table = "Date,Ann,Bob|01/02/2026,12,30"
    with pytest.raises(Question, match=r"(?s)2026-02-01.*2026-01-02"):
        bring(log, table)
    bring(log, table, dates="month-first")
    assert log.games()[0].date == "2026-01-02"


def test_a_column_is_named_by_its_heading_or_its_letter(log):
    bring(log, "Ann,Bob,Cy|4,9,20|8,0,1", columns={"c": "ignore", "BOB": "note"}, cells="each")
    assert results(log) == "Ann 12"


@pytest.mark.parametrize(
    ("choices", "saying"),
    [
        ({"columns": {"Zed": "ignore"}}, 'no column "Zed"'),
        ({"columns": {"Ann": "boss"}}, '"boss" is not a column.s role'),
        ({"columns": {"Ann": "date", "Bob": "date"}}, "Both .* are to give the date"),
        ({"columns": {"Ann": "ignore", "Bob": "ignore"}}, "No column has the players' scores"),
        ({"cells": "some"}, "Expected each, running or places"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(log, choices, saying):
    with pytest.raises(Refusal, match=saying):
        bring(log, "Ann,Bob|4,9|8,0", **choices)


def test_the_row_of_headings_can_be_named(log):
    bring(log, "Our,score,book|Round,Ann,Bob|1,4,9|2,8,0", heading_row=2)
    assert results(log) == "Ann 12, Bob 9"


@pytest.mark.parametrize("seed", range(20))
def test_ten_hands_of_rummy_are_never_added_up_when_they_are_running_totals(log, seed):
    rng = random.Random(seed)
    totals = [itertools.accumulate(5 * round(rng.gauss(14, 14)) for _ in range(10)) for _ in range(2)]
    with pytest.raises(Question, match="totals so far"):
        bring(log, "|".join(["Ann,Bob", *(f"{one},{other}" for one, other in zip(*totals, strict=True))]))


def test_a_sheet_of_five_thousand_hands_is_one_game(log):
    rng = random.Random(1)
    hands = [rng.sample([value, value, -value, -value], 4) for value in rng.choices(range(1, 7), k=5000)]
    done = bring(log, "|".join(["Ann,Bob,Cy,Di", *(",".join(map(str, hand)) for hand in hands)]))
    assert list(done.state.scores.values()) == list(map(sum, zip(*hands, strict=True)))


def test_a_long_sheet_keeps_its_blanks_sums_and_labels(log):
    hands = [f"{n},1+2,-1" for n in range(1, 1002)]
    done = bring(log, "|".join(["Round,Ann,Bob", *hands, "Bonus,,7", "Bonus,2½,", "1005,1,1"]), cells="each")
    assert [(row.label, row.scores) for row in done.state.sheet.rows[-4:]] == [
        ("Row 1001", {"Ann": 3, "Bob": -1}),
        ("Bonus", {"Bob": 7}),
        ("Bonus (2)", {"Ann": 2.5}),
        ("Row 1005", {"Ann": 1, "Bob": 1}),
    ]
