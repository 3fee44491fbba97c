"""A play counts once, however its file changes and whichever files it is in."""

import io
import json
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT

from tablelog.replay import Logbook, Refusal, results_csv
from tablelog.replay.exchange.choices import Question

RELEASED = Path(__file__).with_name("released")
SEASON = "Date,Game,Ann,Bob,Cy|2026-01-09,Catan,10,7,|2026-01-09,Catan,4,12,|2026-01-16,Go,30,41,25"
TEAMS = (
    "Date,Team,Player,Score\n2026-05-01,Red,Ann,30\n2026-05-01,Red,Bob,20\n2026-05-01,Blue,Cy,40\n2026-05-01,Blue,Di,5"
)
UNTITLED = "Date,Ann,Bob|2026-01-09,40,71|2026-01-16,88,23"


def bring(log, table, **choices):
    return log.import_file(io.BytesIO(table.replace("|", "\n").encode()), **{"name": "g", **choices})


def counts(done):
    return done.new, done.updated, done.unchanged


def order(play):
    return ", ".join(f"{each.place} {each.player}" for each in play.players)


def export(*plays, deleted=()):
    """Of BG Stats. Each play is a uuid, a day, a title and scores by name."""
    names = sorted({name for *_, scores in plays for name in scores})
    titles = sorted({title for _, _, title, _ in plays})

    def play(uuid, day, title, scores):
        best = max(scores.values())
        seats = [{"playerRefId": names.index(n), "score": str(s), "winner": s == best} for n, s in scores.items()]
        return {"uuid": uuid, "playDate": f"{day} 20:00:00", "gameRefId": titles.index(title), "playerScores": seats}

    return json.dumps(
        {
            "players": [{"id": n, "name": name} for n, name in enumerate(names)],
            "games": [{"id": n, "name": title} for n, title in enumerate(titles)],
            "plays": [play(*each) for each in plays],
            "deletedObjects": [{"uuid": uuid, "objectType": "BGPlayModel"} for uuid in deleted],
        }
    )


def by_hand(log, name="friday", playing="Catan", **options):
    options = {"wins": "highest", **options}
    log.new(name, rules="freeform", players="Bob, Ann", date="2026-01-09", playing=playing, options=options)
    log.record(name, "Ann: score 6", "Bob: score 7", "Ann: score 4", "table: end")


def test_a_season_is_told_its_game_and_how_it_is_won_once(log):
    bring(log, UNTITLED, playing="Hearts", options={"wins": "lowest"})
    done = bring(log, f"{UNTITLED}|2026-01-23,5,60".replace("88,23", "78,33"))
    assert counts(done) == (1, 1, 1)
    assert [(game.playing, game.winners) for game in log.games()] == [("Hearts", (n,)) for n in ("Ann", "Bob", "Ann")]


def test_a_title_that_is_given_later_is_an_update(log):
    bring(log, UNTITLED)
    assert counts(bring(log, f"{UNTITLED}|2026-01-23,5,60", playing="Hearts")) == (1, 2, 0)
    assert counts(bring(log, f"{UNTITLED}|2026-01-23,5,60")) == (0, 0, 3)
    assert [game.playing for game in log.games()] == ["Hearts"] * 3


def test_new_rows_with_no_title_are_won_as_the_earlier_ones_were(log):
    bring(log, UNTITLED, options={"wins": "lowest"})
    assert bring(log, f"{UNTITLED}|2026-01-23,5,60").plays[2].winners == ("Ann",)


@pytest.mark.parametrize("spelling", ["Bob", "Robert"])
def test_a_rename_holds_whether_or_not_the_file_is_mended(log, spelling):
    bring(log, SEASON)
    log.rename_everywhere("Bob", "Rob")
    log.rename_everywhere("Rob", "Robert")
    grown = f"{SEASON}|2026-01-23,Go,3,9,".replace("Bob", spelling)
    assert counts(bring(log, grown)) == (1, 0, 3)
    assert counts(bring(log, grown.replace("10,7", "11,8"))) == (0, 1, 3)
    assert {player for game in log.games() for player in game.players} == {"Ann", "Robert", "Cy"}


@pytest.mark.parametrize("spelling", ["Bob", "Robert"])
def test_a_sheet_goes_on_growing_after_a_rename(log, spelling):
    bring(log, "Round,Ann,Bob|1,4,13|2,10,0")
    log.rename_everywhere("Bob", "Robert")
    with pytest.raises(Refusal, match="most of the scores differ"):
        bring(log, f"Round,Ann,{spelling}|1,7,8|2,9,6")
    done = bring(log, f"Round,Ann,{spelling}|1,4,13|2,10,0|3,1,6")
    assert (done.outcome, done.state.scores, len(log.games())) == ("extended", {"Ann": 15, "Robert": 19}, 1)


def test_a_name_that_is_still_in_use_does_not_follow_a_rename_in_one_game(log):
    bring(log, SEASON)
    log.rename("Go 2026-01-16", "Di", player="Bob")
    assert bring(log, f"{SEASON}|2026-01-23,Go,3,9,").plays[3].winners == ("Bob",)


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        (SEASON, SEASON.replace("10,7,", "10,7,5"), (0, 1, 2)),
        (SEASON, SEASON.replace("10,7,", "10,7,5") + "|2026-01-09,Catan,2,3,", (1, 1, 2)),
        (SEASON, SEASON.replace("Bob", "Bobby"), (0, 3, 0)),
        (SEASON, SEASON.replace("10,7", "9,8"), (0, 1, 2)),
        ("Round,Ann,Bob|1,4,13|2,10,0", "Round,Ann,Bob,Cy|1,4,13,2|2,10,0,7", (0, 1, 0)),
        ("Round,Ann,Bob|1,4,13|2,10,0", "Round,Anne,Bob|1,4,13|2,10,0", (0, 1, 0)),
    ],
)
def test_a_mended_play_is_an_update(log, first, then, expected):
    bring(log, first)
    assert counts(bring(log, then)) == expected
    assert counts(bring(log, then)) == (0, 0, sum(expected))
    assert len(log.games(archived=True)) == sum(expected)


def test_the_seasons_own_csv_changes_nothing(friday):
    for sample in ("bgstats.json", "season.csv", "score-sheet.csv"):
        friday.import_file(ROOT / "samples" / sample)
    by_hand(friday, "saturday", playing="")
    friday.import_file(io.BytesIO(TEAMS.encode()))
    before = friday.audit_all()
    done = friday.import_file(io.BytesIO(results_csv(friday).encode()))
    assert (counts(done), friday.audit_all()) == ((0, 0, 15), before)


@pytest.mark.parametrize("flip", [1, -1])
def test_a_play_in_both_a_spreadsheet_and_bg_stats_counts_once(log, flip):
    plays = ("a", "2026-01-09", "Catan", {"Bob": 12, "Ann": 4}), ("b", "2026-01-09", "Catan", {"Bob": 2, "Ann": 9})
    files = [SEASON, export(*plays)][::flip]
    assert [bring(log, file).unchanged for file in files] == [0, 1]
    assert [bring(log, file).new + bring(log, file).updated for file in files] == [0, 0]
    assert counts(bring(log, SEASON.replace("4,12", "5,13"))) == (0, 1, 2)
    assert (counts(bring(log, export(*plays))), len(log.games())) == ((0, 0, 2), 4)


def test_a_spreadsheets_update_keeps_what_only_the_app_knew(log):
    log.import_file(ROOT / "samples/bgstats.json")
    assert bring(log, "Date,Game,Ann,Bob,Zoë,Cy|2026-03-06,Carcassonne,164,40,15,9").updated == 1
    assert log.show("Carcassonne 2026-03-06").minutes == 45


def test_a_game_that_was_recorded_by_hand_is_recognised_and_never_rewritten(log):
    by_hand(log)
    text = log.export("friday")
    assert counts(bring(log, SEASON)) == (2, 0, 1)
    with pytest.raises(Question):
        bring(log, SEASON.replace("10,7,", "10,7,5"))
    assert counts(bring(log, SEASON.replace("10,7,", "10,7,5"), alike="same")) == (0, 0, 3)
    assert (counts(bring(log, SEASON.replace("10,7,", "10,7,6"))), log.export("friday")) == ((0, 0, 3), text)


@pytest.mark.parametrize(
    "other",
    [
        export(("a", "2026-01-09", "Catan", {"Ann": 10, "Bob": 8})),
        export(("a", "2026-01-09", "Settlers", {"Ann": 10, "Bob": 7})),
        export(("a", "2026-01-09", "Catan", {"Ann Lee": 10, "Bob Ray": 7})),
        "Date,Game,Ann,Di|2026-01-09,Catan,10,7",
        "Date,Game,Ann,Bob|2026-01-09,Catan,3,11",
    ],
)
@pytest.mark.parametrize(("answer", "games"), [(0, 1), (1, 2)])
def test_it_asks_once_where_it_cannot_tell(log, other, answer, games):
    bring(log, "Date,Game,Ann,Bob|2026-01-09,Catan,10,7")
    with pytest.raises(Question, match='may be the game "Catan 2026-01-09"') as asked:
        bring(log, other)
    assert [each.choices for each in asked.value.answers] == [{"alike": "same"}, {"alike": "different"}]
    assert bring(log, other, preview=True).question.answers == asked.value.answers
    bring(log, other, **asked.value.answers[answer].choices)
    assert (counts(bring(log, other)), len(log.games())) == ((0, 0, 1), games)


def test_two_plays_of_one_evening_stay_two(log):
    twice = "Date,Game,Ann,Bob|2026-01-09,Catan,10,7"
    bring(log, twice)
    assert counts(bring(log, f"{twice}|2026-01-09,Catan,10,7")) == (1, 0, 1)
    assert bring(log, export(("a", "2026-01-09", "Catan", {"Ann": 3, "Bob": 9}))).new == 1
    assert bring(log, export(("b", "2026-01-09", "Catan", {"Ann": 3, "Bob": 8}))).new == 1


def test_two_plays_that_were_each_a_files_first_row_stay_two_in_a_merge(log):
    bring(log, "Date,Game,Ann,Bob|2026-01-09,Catan,10,7")
    bring(log, "Date,Game,Ann,Bob|2026-01-09,Catan,3,11", alike="different")
    with Logbook(":memory:") as other:
        assert other.import_file(log.path).new == len(other.games()) == 2


def test_a_play_that_bg_stats_has_deleted_is_archived(log):
    first, second = ((uuid, "2026-01-09", "Go", {"Ann": 3, "Bob": 9}) for uuid in "ab")
    bring(log, export(first, second))
    assert counts(bring(log, export(second, deleted=["a", "never seen"]))) == (0, 1, 1)
    assert [game.archived for game in log.games(archived=True)] == [True, False]
    assert (log.undo_import().restored, len(log.games())) == (("Go 2026-01-09",), 2)


def test_old_plays_are_listed_by_their_dates(log):
    log.new("tonight", rules="freeform", players="Ann", date="2026-01-12")
    bring(log, SEASON)
    assert [game.name for game in log.games()] == ["Catan 2026-01-09", "Catan 2026-01-09 2", "tonight", "Go 2026-01-16"]


def test_each_title_has_its_own_way_of_winning(log):
    by_hand(log, playing="Hearts", wins="lowest")
    rows = "1,hearts,20,5,9,|2,Golf,70,90,80,Ann|3,Golf,95,72,88,Bob|4,Golf,80,85,75,|5,Go,3,9,5,|6,Uno,3,9,5,"
    table = "Date,Game,Ann,Bob,Cy,Winner" + f"|{rows}".replace("|", "|2026-02-0")
    done = bring(log, table, wins={"UNO": "lowest"})
    ways = [("lowest", "log"), ("lowest", "file"), ("highest", "default"), ("lowest", "chosen")]
    assert [(game.wins, game.source) for game in done.games] == ways
    assert [play.winners[0] for play in done.plays] == ["Bob", "Ann", "Bob", "Cy", "Bob", "Ann"]
    again = bring(log, table, wins={"Uno": "highest", "Hearts": "highest"})
    assert (counts(again), again.plays[0].winners, again.plays[5].winners) == ((0, 2, 4), ("Ann",), ("Bob",))


def test_one_named_winner_does_not_flip_the_order(log):
    assert order(log.import_file(RELEASED / "winner-flips-order.csv").plays[1]) == "1 Cy, 2 Ann, 3 Bob"


def test_choices_are_remembered_by_headings_until_their_import_is_taken_back(log):
    table = (RELEASED / "hand-value.csv").read_text()
    bring(log, table, columns={"E": "ignore"}, cells="each")
    assert bring(log, table.replace("5", "4"), name="next").state.players == ("Ann", "Bob", "Cy", "Dee")
    log.undo_import()
    log.undo_import()
    with pytest.raises(Question):
        bring(log, table)


@pytest.fixture
def released(db, log):
    """A log into which format 1's release imported each of the files beside it."""
    shutil.copy(RELEASED / "log.db", db)
    return log


@pytest.mark.parametrize(
    ("file", "choices", "expected", "last"),
    [
        ("season.csv", {}, (0, 0, 3), "1 Ann, 2 Bob"),
        ("rank-1.0.csv", {}, (0, 1, 0), "1 Ann, 2 Bob, 3 Cy"),
        ("winner-flips-order.csv", {}, (0, 1, 1), "1 Cy, 2 Ann, 3 Bob"),
        ("places-as-scores.csv", {"cells": "places"}, (0, 4, 0), "1 Ann, 2 Bob, 3 Cy"),
        ("one-dip.csv", {"cells": "running"}, (0, 1, 0), "1 Bob, 2 Ann"),
        ("hand-value.csv", {"cells": "each", "columns": {"Game": "ignore"}}, (0, 1, 0), "1 Cy, 2 Ann, 3 Dee, 4 Bob"),
        ("lowest-for-this-play.json", {}, (0, 1, 0), "1 Ann, 2 Bob, 3 Cy"),
        ("team-score.json", {}, (0, 1, 0), "1 Ann, 1 Cy, 2 Bob, 2 Dee"),
    ],
)
def test_what_a_release_imported_is_recognised_and_its_misreads_are_mended(released, file, choices, expected, last):
    done = released.import_file(RELEASED / file, **choices)
    assert (counts(done), order(done.plays[-1])) == (expected, last)
    assert (counts(released.import_file(RELEASED / file)), released.audit_all().ok) == ((0, 0, sum(expected)), True)


def test_reading_more_of_an_unchanged_file_undoes_no_correction(released):
    released.amend("Game 2026-03-06@1", "Ann: score 33")
    done = released.import_file(RELEASED / "rank-1.0.csv")
    assert (counts(done), released.show("Game 2026-03-06").scores["Ann"]) == ((0, 0, 1), 33)


class Club:
    """It keeps a spreadsheet of all its plays, and has some of them in BG Stats. No two scores are alike."""

    def __init__(self, seed):
        self.random, self.names, self.plays = random.Random(seed), ["Ann", "Bob", "Cy", "Di"], []
        self.figures = iter(self.random.sample(range(10, 999), 400))

    def play(self):
        scores = {seat: next(self.figures) for seat in self.random.sample(range(4), self.random.choice([2, 3]))}
        day, title = self.random.choice(["2026-01-09", "2026-01-16"]), self.random.choice(["Go", "Uno"])
        self.plays.insert(self.random.randint(0, len(self.plays)), (str(next(self.figures)), day, title, scores))

    def mend(self):
        """A score, or a forgotten player."""
        self.random.choice(self.plays)[3][self.random.randrange(4)] = next(self.figures)

    def sheet(self):
        rows = ([day, title, *(str(scores.get(n, "")) for n in range(4))] for _, day, title, scores in self.plays)
        return "|".join(map(",".join, [["Date", "Game", *self.names], *rows]))

    def export(self):
        some = self.random.sample(self.plays, self.random.randint(1, len(self.plays)))
        return export(*((*about, {self.names[n]: s for n, s in scores.items()}) for *about, scores in some))


@pytest.mark.parametrize("seed", range(12))
def test_importing_again_never_doubles(log, seed):
    club, known_as = Club(seed), ["Ann", "Bob", "Cy", "Di"]
    club.play()
    bring(log, club.sheet())
    for _ in range(25):
        step = club.random.choice(["play", "play", "mend", "mend", "rename", "export", "results", "undo"])
        seat = club.random.choice(sorted(club.plays[0][3]))
        if step == "rename":
            log.rename_everywhere(known_as[seat], f"{known_as[seat]}e")
            known_as[seat] += "e"
            club.names[seat] = club.random.choice([club.names[seat], known_as[seat]])
        elif step in ("export", "results"):
            assert bring(log, club.export() if step == "export" else results_csv(log)).new == 0
        elif step == "undo":
            club.play()
            bring(log, club.sheet())
            assert len(log.undo_import().archived) == 1
        else:
            getattr(club, step)()
        # A row that is both moved and corrected may be asked about.
        bring(log, club.sheet(), alike="same" if step == "mend" else "")
        found = Counter((g.date, g.playing, frozenset(log.show(g.name).scores.items())) for g in log.games())
        scored = ((day, title, {known_as[n]: s for n, s in scores.items()}) for _, day, title, scores in club.plays)
        assert found == Counter((day, title, frozenset(scores.items())) for day, title, scores in scored), step
