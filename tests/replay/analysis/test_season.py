"""Standings, ratings, and the table of results behind them."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from helpers import ROOT
from openskill.models import PlackettLuce

from tablelog.replay import Logbook, Refusal, results_csv, standings


def play(log, playing, *lines, players="Ann, Bob, Cy", date="2026-03-06", **options):
    name = f"g{len(log.games(archived=True)) + 1}"
    log.new(name, rules="freeform", players=players, playing=playing, date=date, options={"wins": "highest"} | options)
    log.record(name, *lines)
    return name


def by_player(log, **filters):
    return {row.player: row for row in standings(log, **filters).standings}


def sql(log, statement):
    with closing(sqlite3.connect(log.path)) as db, db:
        return db.execute(statement).fetchall()


def test_each_thing_played_has_its_own_scores_and_the_best_is_the_lowest_where_that_wins(log):
    play(log, "Hearts", "table: scores 4 13 9", "table: end", wins="lowest")
    play(log, "hearts", "table: scores 20 0 6", "table: end", wins="lowest")
    play(log, "Farkle", "table: scores 0.1 900 300", "Ann: score 0.2", "table: end")
    scores = [(each.playing, each.games, each.total, each.best) for each in by_player(log)["Ann"].scores]
    assert scores == [("Hearts", 2, 24, 4), ("Farkle", 1, 0.3, 0.3)]


def test_head_to_head_goes_by_the_winners_and_then_the_scores(log):
    play(log, "Hearts", "table: scores 4 13 9", "table: end", wins="lowest")
    play(log, "Uno", "table: scores 5 5 1", "table: end Cy")
    assert by_player(log)["Ann"].against == {
        "Bob": {"ahead": 1, "behind": 0, "level": 1},
        "Cy": {"ahead": 1, "behind": 1, "level": 0},
    }


def test_a_player_who_left_comes_last_and_a_late_one_counts(log):
    play(log, "Uno", "table: scores 50 2 1", "Ann: leave", "table: join Dee", "Dee: score 7", "table: end")
    assert [(row["player"], row["rank"]) for row in csv.DictReader(io.StringIO(results_csv(log)))] == [
        ("Ann", "4"),
        ("Bob", "2"),
        ("Cy", "3"),
        ("Dee", "1"),
    ]


def test_a_team_wins_together_and_its_players_do_not_meet(log):
    teams = ("table: team Red = Ann, Cy", "table: team Blue = Bob, Dee")
    play(log, "Bridge", *teams, "Red: score 5", "Bob: score 2", "table: end", players="Ann, Bob, Cy, Dee")
    rows = by_player(log)
    assert [(rows[name].wins, rows[name].win_share) for name in ("Ann", "Cy", "Bob")] == [(1, 1), (1, 1), (0, 0)]
    assert (set(rows["Ann"].against), rows["Ann"].rating == rows["Cy"].rating > rows["Bob"].rating) == (
        {"Bob", "Dee"},
        True,
    )


def test_ratings_are_openskills_in_the_order_of_the_dates(log):
    play(log, "Uno", "table: end Bob", players="Ann, Bob", date="2026-05-01")
    play(log, "Uno", "table: end Ann", players="Ann, Bob", date="2026-01-01")
    model = PlackettLuce()
    after = model.rate(model.rate([[model.rating()], [model.rating()]], ranks=[1, 2]), ranks=[2, 1])
    rows = by_player(log)
    assert [rows[name].rating for name in ("Ann", "Bob")] == [round(skill.ordinal(), 2) for (skill,) in after]
    assert [point.date for point in rows["Ann"].ratings] == ["2026-01-01", "2026-05-01"]


def test_a_game_together_and_an_anonymous_player_move_no_rating(log):
    play(log, "Uno", "table: end Ann", players="Ann, Bob")
    before = {name: row.rating for name, row in by_player(log).items()}
    play(log, "Pandemic", "table: end won", players="Ann, Bob", wins="together")
    play(log, "Uno", "table: end Anonymous 2", players="Ann, Anonymous, Anonymous 2")
    rows = by_player(log)
    assert {name: rows[name].rating for name in before} == before
    assert (rows["Bob"].wins, rows["Bob"].against["Ann"]["level"], rows["Anonymous 2"].rating) == (1, 0, None)


def test_unplayed_uncounted_archived_and_unfinished_games_are_left_out(log):
    play(log, "Uno", "table: note rained off", "table: end")
    play(log, "Uno", "table: end Ann", counts=False)
    log.archive(play(log, "Uno", "table: end Ann"))
    play(log, "Uno", "Ann: score 1")
    found = standings(log)
    assert (found.standings, found.games, found.left_out, found.unfinished) == ((), 0, 2, 1)


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--game", "uno"], ["g1", "g3"]),
        (["--since", "1 Feb 2026"], ["g2", "g3"]),
        (["--until", "2026-02-01", "--game", "Go"], ["g2"]),
    ],
)
def test_games_and_standings_take_the_same_filters(log, cli, flags, names):
    for playing, month in (("Uno", 1), ("Go", 2), ("Uno", 3)):
        play(log, playing, "table: end Ann", date=f"2026-0{month}-01")
    assert [game["name"] for game in json.loads(cli("games", *flags, "--json").stdout)["games"]] == names
    assert json.loads(cli("standings", *flags, "--json").stdout)["games"] == len(names)


def test_a_date_that_could_be_two_is_refused(log):
    with pytest.raises(Refusal, match="could be 2026-01-02 or 2026-02-01"):
        standings(log, since="01/02/2026")


def test_the_list_says_what_is_played_and_has_late_players(friday):
    play(friday, "Uno", "table: join Dee")
    assert [(game.playing, game.players[-1]) for game in friday.games()] == [("Uno", "Dee"), ("Kirkbuzzer", "Cy")]


def test_the_csv_has_a_row_for_each_player_and_keeps_text_as_text(log, cli):
    play(log, "=SUM(A1)", "table: scores -4 13.5 9", "table: end")
    assert cli("standings", "--format", "csv").stdout.splitlines()[:3] == [
        "game,date,playing,rules,player,team,score,rank,won",
        "g1,2026-03-06,'=SUM(A1),freeform,Ann,,-4,3,0",
        "g1,2026-03-06,'=SUM(A1),freeform,Bob,,13.5,1,1",
    ]


def test_the_sql_view_follows_every_write_with_no_standings_in_between(log):
    def winners():
        return sql(log, "SELECT game, player, score FROM plays WHERE won")

    play(log, "Uno", "table: scores 1 2 3", "table: end")
    assert winners() == [("g1", "Cy", 3)]
    log.amend("g1@1", "table: scores 9 2 3")
    log.rename("g1", "Anna", player="Ann")
    log.import_file(ROOT / "samples/kirkbuzzer.tlog")
    assert [row[:2] for row in winners()] == [("g1", "Anna"), ("kirkbuzzer", "Cy")]
    log.undo("g1")
    log.archive("kirkbuzzer")
    assert winners() == []


def test_the_audit_finds_a_result_that_was_changed_and_a_rebuild_mends_it(log, cli):
    play(log, "Uno", "table: scores 1 2 3", "table: end")
    sql(log, """UPDATE results SET text = replace(text, '"score":3', '"score":30')""")
    assert ["table of results" in problem.why for problem in log.audit("g1").problems] == [True]
    cli("standings", "--rebuild")
    assert (log.audit("g1").ok, by_player(log)["Cy"].scores[0].total) == (True, 3)


@pytest.mark.parametrize(
    "damage", ["DROP TABLE results", "UPDATE results SET text = '['", "UPDATE results SET hash = ''"]
)
def test_results_that_are_lost_are_made_again(friday, damage):
    before = standings(friday)
    sql(friday, damage)
    assert (standings(friday), sql(friday, "SELECT count(*) FROM plays")) == (before, [(3,)])


def test_a_log_of_the_first_release_has_standings_and_keeps_its_seals(db):
    shutil.copyfile(ROOT / "tests/fixtures/format-1/log.db", db)
    with Logbook(db) as log:
        seals = [report.seal for report in log.audit_all().games]
        assert standings(log).games > 0
        assert [report.seal for report in log.audit_all().games if report.ok] == seals


def test_two_spellings_are_merged_in_every_game(log, cli):
    play(log, "Uno", "table: end Bobby", players="Ann, Bobby")
    play(log, "Uno", "table: join bobby", "table: end bobby", players="Ann")
    play(log, "Uno", "table: end Bob", players="Ann, Bob")
    assert "in 2 games" in cli("rename", "--everywhere", "--player", "Bobby", "Bob").stdout
    assert {name: row.wins for name, row in by_player(log).items()} == {"Bob": 3, "Ann": 0}


def test_a_merge_is_refused_whole_if_both_sat_at_one_table(log):
    play(log, "Uno", "table: end Bobby", players="Ann, Bobby")
    play(log, "Uno", "table: end Bob", players="Bobby, Bob")
    with pytest.raises(Refusal, match=r'g2: Two players are named "Bob"'):
        log.rename_everywhere("Bobby", "Bob")
    assert (log.show("g1").players, log.audit_all().ok) == (("Ann", "Bobby"), True)


def test_five_against_one_are_evenly_matched_and_share_what_is_at_stake(log):
    players, team = "Ann, Bob, Cy, Di, Ed, Flo", "table: team Hunters = Ann, Bob, Cy, Di, Ed"
    play(log, "Won", team, "table: end Hunters", players=players)
    play(log, "Lost", team, "table: end Flo", players=players)
    won, lost = by_player(log, game="Won"), by_player(log, game="Lost")
    play(log, "Duel", "table: end Flo", players="Ann, Flo")
    gain, loss = (by_player(log, game="Duel")[player].rating for player in ("Flo", "Ann"))
    assert (lost["Flo"].rating, won["Flo"].rating) == (gain, loss)
    assert (won["Ann"].rating, lost["Ann"].rating) == pytest.approx((gain / 5, loss / 5), abs=0.02)


def test_tied_losers_are_rated_alike_whatever_their_seats(log):
    play(log, "Hearts", "table: scores 9 4 4 4", "table: end", players="Ann, Bob, Cy, Di")
    assert len({by_player(log)[player].rating for player in ("Bob", "Cy", "Di")}) == 1
