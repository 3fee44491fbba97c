import io
import sqlite3
from contextlib import closing

import pytest
from helpers import ROOT

from tablelog.replay import Logbook, Refusal


@pytest.fixture
def other(tmp_path):
    with Logbook(tmp_path / "other.db") as book:
        for game in ("one", "two"):
            book.new(game, rules="freeform", players="Ann, Bob", title=game)
            book.record(game, "Ann: score 3")
        yield book


def counts(done):
    return done.new, done.updated, done.unchanged


def test_a_merge_adds_games_with_their_seals_and_leaves_the_source_alone(log, other):
    other.archive("two")
    before = other.path.read_bytes()
    assert counts(log.import_file(other.path)) == (2, 0, 0)
    assert counts(log.import_file(io.BytesIO(before))) == (0, 0, 2)
    assert ([game.name for game in log.games()], log.audit("two").seal) == (["one"], other.audit("two").seal)
    assert other.path.read_bytes() == before


def test_a_longer_copy_extends_a_game_whatever_its_name_here(log, other):
    log.import_file(other.path)
    log.rename("one", "first")
    other.record("one", "Bob: score 5")
    log.record("two", "Bob: score 1")
    assert counts(log.import_file(other.path)) == (0, 1, 1)
    assert (log.show("first").at, log.show("two").at, log.audit_all().ok) == (2, 2, True)


def test_a_different_game_of_the_same_name_comes_in_once_under_another(log, other):
    log.new("one", rules="freeform", players="Cy")
    assert log.import_file(other.path).adapted == ('Another game is named "one", so this one came in as "one 2".',)
    assert counts(log.import_file(other.path)) == (0, 0, 2)


def test_copies_that_went_separate_ways_are_both_kept_and_reported(log, other):
    log.import_file(other.path)
    log.record("one", "Bob: score 1")
    other.record("one", "Bob: score 2")
    assert "the two now differ" in log.import_file(other.path).adapted[1]
    assert [log.show(game).scores["Bob"] for game in ("one", "one 2")] == [1, 2]


def test_plays_that_both_logs_imported_are_not_doubled(log, other):
    for book in (log, other):
        book.import_file(ROOT / "samples/season.csv")
    assert counts(log.import_file(other.path)) == (2, 0, 6)


def test_a_damaged_game_stops_a_merge_unless_it_is_partial(log, other):
    with closing(sqlite3.connect(other.path)) as db, db:
        db.execute("DROP TRIGGER journal_no_update")
        db.execute("UPDATE journal SET text = replace(text, 'two', 'too') WHERE game = 2")
    with pytest.raises(Refusal, match='game "two", row 1: It was changed'):
        log.import_file(other.path)
    assert log.games() == []
    assert counts(log.import_file(other.path, partial=True)) == (1, 0, 0)


def test_another_programs_database_is_refused(log, tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Refusal, match="The file is another program's database"):
        log.import_file(tmp_path / "recipes.db")
    assert not log.path.exists()
