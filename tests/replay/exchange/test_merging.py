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


def mains(book):
    return sorted(book.export(game.name) for game in book.games())


def meet(one, another):
    return one.import_file(another.path), another.import_file(one.path)


def test_a_game_changed_in_both_logs_keeps_the_others_as_a_branch(log, other):
    log.import_file(other.path)
    log.record("one", "Bob: score 1")
    other.record("one", "Bob: score 2")
    seals = [book.audit("one").seal for book in (log, other)]
    there, back = meet(log, other)
    assert there.adapted == (
        '"one" was changed in both logs. The other log\'s version is kept as the branch "one/merged".',
    )
    assert "changed in both logs" in back.adapted[0]
    for book, seal in zip((log, other), seals, strict=True):
        assert [book.show(ref).scores["Bob"] for ref in ("one", "one/merged")] == [1, 2]
        assert (len(book.games()), book.audit("one", seal=seal).ok) == (2, True)


@pytest.mark.parametrize("is_longer_first", [True, False])
def test_of_two_copies_of_the_same_play_the_longer_is_main_in_both_logs(log, other, is_longer_first):
    other.new("g", rules="pig", players="Ann, Bob")
    log.import_file(other.path)
    log.record("g", "5 stop")
    other.record("g", "5 stop", "6 6 stop")
    merges = meet(other, log) if is_longer_first else meet(log, other)
    assert [merge.adapted for merge in merges] == [(), ()]
    for book in (log, other):
        assert (book.show("g").scores, len(book.branches("g")), book.audit("g").ok) == ({"Ann": 5, "Bob": 12}, 1, True)
    assert [merge.updated for merge in meet(log, other)] == [0, 0]


def test_a_longer_copy_does_not_quietly_bring_back_an_entry_that_was_undone(log, other):
    log.import_file(other.path)
    log.undo("one")
    other.record("one", "Bob: score 2")
    assert "changed in both" in log.import_file(other.path).adapted[0]


def test_weekly_merges_one_way_go_on_with_the_same_branch(log, other):
    log.import_file(other.path)
    log.record("one", "Bob: score 1")
    for _ in range(3):
        other.record("one", "Bob: score 2")
        log.import_file(other.path)
    assert [branch.name for branch in log.branches("one")] == ["main", "merged"]
    assert log.show("one/merged").scores["Bob"] == 6


def test_logs_that_swap_files_agree_after_the_next_swap(log, other):
    log.import_file(other.path)
    log.record("one", "Bob: score 1")
    other.record("one", "Bob: score 2")
    for _ in range(2):
        files = [io.BytesIO(book.path.read_bytes()) for book in (other, log)]
        log.import_file(files[0])
        other.import_file(files[1])
    assert (mains(log), len(log.games())) == (mains(other), 2)


SEASON = "date,game,Ann,Bob\n2026-03-06,Hearts,{},5\n"


def import_season(book, score=9):
    return book.import_file(io.BytesIO(SEASON.format(score).encode()))


PLAY = "Hearts 2026-03-06"


@pytest.mark.parametrize(
    "change",
    [
        lambda book: book.rename(PLAY, "Anna", player="Ann"),
        lambda book: book.record(PLAY, "table: note close"),
        lambda book: book.rename(PLAY, "The final"),
        lambda book: book.archive(PLAY),
        lambda book: import_season(book, 2),
    ],
)
@pytest.mark.parametrize("changed_first", [True, False])
def test_a_change_to_a_play_that_both_imported_wins(log, tmp_path, change, changed_first):
    with Logbook(tmp_path / "other.db") as other:
        import_season(log)
        import_season(other)
        change(log)
        wanted = mains(log), [game.name for game in log.games()]
        meet(*((log, other) if changed_first else (other, log)))
        for book in (log, other):
            assert (mains(book), [game.name for game in book.games()]) == wanted
            assert [len(book.branches(game.name)) for game in book.games(archived=True)] == [1]


def test_a_correction_that_is_taken_back_stays_taken_back(log, other):
    import_season(log)
    import_season(other)
    log.record(PLAY, "table: note close")
    meet(log, other)
    log.undo(PLAY)
    meet(log, other)
    assert "close" not in log.export(PLAY) + other.export(PLAY)


def test_a_third_log_cannot_bring_back_what_was_undone(log, other, tmp_path):
    log.import_file(other.path)
    other.rename("one", "first")
    other.archive("first")
    other.backup(tmp_path / "stale.db")
    other.archive("first", undo=True)
    other.rename("first", "one")
    assert [counts(log.import_file(file)) for file in (other.path, tmp_path / "stale.db")] == [(0, 0, 2)] * 2
    assert [game.name for game in log.games()] == ["one", "two"]


def test_a_corrected_import_keeps_the_name_that_a_merge_brought(log, other):
    for book, name in ((log, "Anna"), (other, "Annie")):
        import_season(book)
        book.rename(PLAY, name, player="Ann")
    meet(log, other)
    assert import_season(other, 2).updated == 1
    assert other.show(PLAY).scores == {"Anna": 2, "Bob": 5}


def double(book):
    """As a merge by the first release left it: the play twice, with a note in the second copy."""
    with Logbook(":memory:") as elsewhere:
        import_season(elsewhere)
        elsewhere.record(PLAY, "table: note close")
        import_season(book)
        book.import_file(io.BytesIO(elsewhere.export(PLAY, "jsonl").encode()), name="copy")


def test_a_corrected_import_goes_to_the_copy_that_is_not_archived(log):
    double(log)
    log.archive(PLAY)
    assert import_season(log, 2).updated == 1
    assert log.show("copy").scores["Ann"] == 2


def test_a_merge_mends_a_play_that_was_doubled_before(log, other):
    double(log)
    there, back = meet(other, log)
    assert (there.new, back.adapted) == (1, (f'"copy" was a second copy of "{PLAY}", and is now archived.',))
    assert (mains(log), "close" in log.export(PLAY), len(log.games())) == (mains(other), True, 3)


def test_a_game_file_that_both_logs_imported_counts_once(log, other):
    for book in (log, other):
        book.import_file(ROOT / "samples/pig.tlog")
    other.record("pig", "table: note close")
    assert counts(log.import_file(other.path)) == (2, 1, 0)
    assert "close" in log.export("pig")


def test_two_games_started_alike_in_one_millisecond_stay_two(log, tmp_path, monkeypatch):
    with Logbook(tmp_path / "other.db") as other:
        monkeypatch.setattr("tablelog.replay.store.journal.now", lambda: "2999-01-01T00:00:00.000Z")
        for game in ("one", "two"):
            other.new(game, rules="freeform", players="Ann, Bob")
        assert [counts(log.import_file(other.path)) for _ in range(2)] == [(2, 0, 0), (0, 0, 2)]


@pytest.mark.parametrize(
    ("sql", "why"),
    [
        ("INSERT INTO journal VALUES (1, 99, zeroblob(3000000), '')", "over the limit of 2 MB"),
        ("DROP VIEW games; CREATE VIEW games AS SELECT 1 AS game", "does not have the tables"),
    ],
)
def test_a_log_that_would_be_costly_to_read_is_refused(log, other, sql, why):
    with closing(sqlite3.connect(other.path)) as db:
        db.executescript(sql)
    with pytest.raises(Refusal, match=why):
        log.import_file(other.path)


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
