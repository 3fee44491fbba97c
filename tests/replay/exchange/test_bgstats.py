import csv
import io
import json

import pytest
from helpers import ROOT

from tablelog.replay import Refusal, results_csv, standings
from tablelog.replay.exchange.plays.bgstats import read_bgstats


@pytest.fixture
def export():
    return json.loads((ROOT / "samples/bgstats.json").read_text("utf-8"))


def bring(log, export, **settings):
    return log.import_file(io.BytesIO(json.dumps(export).encode()), **settings)


@pytest.mark.parametrize(
    ("game", "winners", "lines"),
    [
        ("Carcassonne 2026-03-06", ["Ann"], ["87+77", "location: Ann's kitchen", "minutes: 45"]),
        ("Hearts 2026-03-06", ["Bob"], ["wins=lowest", "players: Ann, Bob, Anonymous, Anonymous 2"]),
        ("Pandemic 2026-03-13", [], ["wins=together", "end lost"]),
        ("Codenames 2026-03-13", ["Ann", "Lee Cy"], ["Bob, Bob (2)"]),
        (
            "Ticket to Ride: Rails-Sails 2026-03-20",
            ["Ann"],
            ["game: Ticket to Ride: Rails/Sails", "-20 Missed tickets"],
        ),
        ("Carcassonne 2026-03-27", [], ["counts=no"]),
    ],
)
def test_each_kind_of_play_keeps_its_result(log, game, winners, lines):
    log.import_file(ROOT / "samples/bgstats.json")
    state, text = log.show(game), log.export(game)
    assert (state.over, list(state.winners), [line for line in lines if line not in text]) == (True, winners, [])
    assert log.import_file(io.BytesIO(text.encode()), name="copy").state.scores == state.scores


def test_adapted_names_are_reported(log, export):
    assert bring(log, export).adapted == (
        'The player "Lee, Cy" is named "Lee Cy": the notation cannot hold that name.',
        'The player "Bob" is named "Bob (2)": another player has that name.',
    )


@pytest.mark.parametrize(
    "name", ["table", "12", "", "A: B #1!", "Date", "Jo (work)", "Ann 2", "Team 1", "x" * 200, "won"]
)
def test_any_name_can_be_brought_in(log, export, name):
    export["players"][1]["name"] = name
    assert bring(log, export).new == 6
    assert [len(log.show(game.name).winners) for game in log.games()] == [1, 1, 0, 2, 1, 0]


def test_the_named_winner_and_the_score_stand_against_the_sheet(log, export):
    export["plays"] = [export["plays"][4]]
    export["plays"][0]["playerScores"][0]["score"] = "3"
    assert "does not add up" in bring(log, export).adapted[0]
    shown = log.show(log.games()[0].name).json()
    assert (shown["scores"], shown["winners"]) == ({"Ann": 3, "Zoë": 51}, ["Ann"])


def test_next_months_export_corrects_a_play_by_its_uuid(log, export):
    bring(log, export)
    export["plays"][0] |= {"playDate": "2026-03-07 10:00:00", "ignored": True}
    export["plays"][1]["modificationDate"] = "2026-04-01 10:00:00"
    export["plays"].reverse()
    done = bring(log, export)
    assert (done.new, done.updated, done.unchanged) == (0, 1, 5)
    assert "date: 2026-03-07" in log.history("Carcassonne 2026-03-06")[-1].changes[0].added


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"gameRefId": 99}, "is no game in the file"),
        ({"playDate": "soon"}, "is not a date"),
        ({"playerScores": 3}, "not a list"),
        ({"playerScores": []}, "no players"),
        ({"playerScores": [{"playerRefId": 2, "score": "lots"}]}, "not a score"),
        ({"playerScores": [{"playerRefId": 2, "winner": "no"}]}, "not true or false"),
        ({"uuid": "00000000-0000-4000-8000-000000000001"}, "same uuid as play 1"),
    ],
)
def test_a_bad_play_stops_the_import_unless_it_is_partial(log, export, fields, saying):
    export["plays"][3] |= fields
    with pytest.raises(Refusal, match=f"play 4 .*{saying}"):
        bring(log, export)
    assert not log.path.exists()
    done = bring(log, export, partial=True)
    assert (done.new, len(done.problems)) == (5, 1)


def test_an_export_that_was_cut_short_is_refused(log, export):
    with pytest.raises(Refusal, match=r"line 1, column .*cut short"):
        log.import_file(io.BytesIO(json.dumps(export).encode()[:-40]))


def test_options_are_refused_for_a_file_that_has_its_own(log, export):
    with pytest.raises(Refusal, match="says for itself"):
        bring(log, export, options={"wins": "lowest"})


def test_a_blank_score_is_reported_and_beats_nobody_where_the_lowest_wins(log, export):
    hearts = next(game["id"] for game in export["games"] if game["name"] == "Hearts")
    export["plays"] = [play for play in export["plays"] if play["gameRefId"] == hearts]
    next(seat for seat in export["plays"][0]["playerScores"] if not seat.get("winner"))["score"] = ""
    assert "A blank beside other scores counts as 0: see play 1" in bring(log, export).adapted[0]
    assert [(game.winners, game.options["wins"]) for game in log.games()] == [(("Bob",), "named")]


def one_play(seats, game=(), **fields):
    """An export in which Ann, Bob, Cy and Dee take the seats."""
    players = [{"id": n, "name": name} for n, name in enumerate(["Ann", "Bob", "Cy", "Dee"])]
    scores = [{"playerRefId": n, **seat} for n, seat in enumerate(seats)]
    play = {"uuid": "U1", "gameRefId": 1, "playDate": "2026-01-01 20:00:00", "playerScores": scores, **fields}
    return {"players": players, "games": [{"id": 1, "name": "Go", **dict(game)}], "plays": [play]}


def column(log, key):
    return [row[key] for row in csv.DictReader(io.StringIO(results_csv(log)))]


SCORED = [{"score": "10", "winner": True}, {"score": "20"}, {"score": "70"}]


@pytest.mark.parametrize(
    ("setting", "game", "ranks"),
    [(0, {"highestWins": False}, "123"), (1, {"cooperative": True}, "132"), (2, {}, "123"), (3, {}, "122")],
)
def test_a_plays_own_scoring_setting_comes_before_its_games(log, setting, game, ranks):
    bring(log, one_play(SCORED, game, scoringSetting=setting))
    assert column(log, "rank") == list(ranks)


@pytest.mark.parametrize("won", [True, False])
def test_a_play_that_was_co_operative_counts_and_moves_no_rating(log, won):
    bring(log, one_play([{"winner": won}] * 2, scoringSetting=6))
    assert [(row.games, row.wins, row.rating) for row in standings(log).standings] == [(1, won, 0)] * 2


def test_an_unfinished_play_stays_out_of_the_standings(log):
    done = bring(log, one_play([{"score": "3"}, {"score": "5"}], scoringSetting=9))
    assert (standings(log).left_out, "looks unfinished" in done.adapted[0]) == (1, True)


@pytest.mark.parametrize(("scores", "totals"), [((10, 7, 10, 7), [10, 7]), ((4, 3, 6, 3), [10, 6])])
def test_a_score_that_each_teammate_carries_counts_once(log, scores, totals):
    seats = [{"score": score, "team": str(n % 2), "winner": n % 2 == 0} for n, score in enumerate(scores)]
    bring(log, one_play(seats, usesTeams=True))
    assert [team["score"] for team in log.show("Go 2026-01-01").teams.values()] == totals


def test_a_teams_score_sheet_keeps_its_rows(log):
    seats = [{"team": str(n // 2), "winner": n < 2, "metaData": {"scoreUuid": f"s{n // 2}"}} for n in range(4)]
    rows = [{"label": label, "scores": {"s0": "5", "s1": "3"}} for label in ("Birds", "Eggs")]
    bring(log, one_play(seats, usesTeams=True, scoresheet={"groups": [{"rows": rows}]}))
    assert (column(log, "score"), len(log.show("Go 2026-01-01").sheet.rows)) == (["10", "10", "6", "6"], 2)


@pytest.mark.parametrize(("given", "ranks"), [((1, 2, 3), "123"), ((0, 0, 0), "132"), ((2, 1, 0), "123")])
def test_ranks_give_the_order_below_the_winner(log, given, ranks):
    bring(log, one_play([seat | {"rank": rank} for seat, rank in zip(SCORED, given, strict=True)]))
    assert column(log, "rank") == list(ranks)


def test_an_automaton_and_the_games_id_are_kept(log):
    export = one_play(SCORED[:2], {"bggId": 188})
    export["players"][0]["metaData"], export["players"][1]["metaData"] = '{"isNpc":1}', "{broken"
    bring(log, export)
    assert {row.player: row.rating for row in standings(log).standings} == {"Ann": None, "Bob": 0}
    assert log.show("Go 2026-01-01").bgg_id == 188


def test_deleted_plays_are_listed_by_their_identities():
    gone = read_bgstats(json.dumps(one_play(SCORED, uuid="U2"))).plays[0].identity
    export = one_play(SCORED) | {"deletedObjects": [{"uuid": "U2"}, "u2", {"uuid": "U1"}, {}]}
    assert read_bgstats(json.dumps(export)).deleted == (gone,)
