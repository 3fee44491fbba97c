"""An import can be seen before it is written, and taken back afterwards."""

import io

import pytest
from workbooks import xlsx

from tablelog.replay import Logbook, Refusal

SEASON = "Date,Game,Ann,Bob\n2026-01-09,Go,10,7\n2026-01-16,Go,3,8\n"
DIPS = "Ann,Bob\n80,20\n170,60\n160,150\n200,260\n"
KINDS = ["tlog", "jsonl", "log", "sheet", "season"]


def bring(log, data, name="g", **choices):
    return log.import_file(io.BytesIO(data.encode() if isinstance(data, str) else data), name=name, **choices)


def scores(log):
    return {game.name: log.show(game.name).scores for game in log.games()}


@pytest.fixture
def versions(tmp_path):
    """By kind, a file and then the same file with more in it."""
    found = {
        "sheet": ["Round,Ann,Bob\n1,4,13\n", "Round,Ann,Bob\n1,4,13\n2,10,0\n"],
        "season": [SEASON, SEASON.replace("3,8", "3,9") + "2026-01-23,Go,5,6\n"],
    }
    with Logbook(tmp_path / "other.db") as other:
        other.new("g", rules="freeform", players="Ann, Bob")
        for line in ("Ann: score 3", "Bob: score 5"):
            other.record("g", line)
            for kind in ("tlog", "jsonl"):
                found.setdefault(kind, []).append(other.export("g", kind))
            found.setdefault("log", []).append(other.path.read_bytes())
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_a_preview_writes_nothing_and_says_what_the_import_will(log, db, versions, kind):
    for file in versions[kind]:
        before, shown = db.exists() and db.read_bytes(), scores(log)
        preview = bring(log, file, preview=True).json()
        assert (db.exists() and db.read_bytes(), scores(log)) == (before, shown)
        done = bring(log, file).json()
        assert (preview["preview"], done["preview"]) == (True, False)
        assert [key for key in done if done[key] != preview[key] and key not in ("seal", "state")] == ["preview"]


def test_a_preview_has_the_question_beside_the_likeliest_reading(log):
    shown = bring(log, DIPS, preview=True)
    assert {answer.choices["cells"] for answer in shown.question.answers} == {"each", "running"}
    assert (shown.new, [column.role for column in shown.tables[0].columns]) == (1, ["scores", "scores"])
    answered = bring(log, DIPS, preview=True, cells="running")
    assert answered.question is None
    assert [(each.player, each.score, each.place) for each in answered.plays[0].players] == [
        ("Bob", 260, 1),
        ("Ann", 200, 2),
    ]


def test_a_preview_shows_the_table_though_no_play_can_be_read(log):
    shown = bring(log, SEASON, preview=True, columns={"Ann": "date"})
    assert (shown.plays, len(shown.problems), len(shown.tables[0].rows)) == ((), 2, 2)


def test_a_preview_lists_twenty_plays_and_a_workbooks_sheets(log):
    rows = "".join(f"2026-02-{day:02},Go,{day + 10},7\n" for day in range(1, 25))
    shown = bring(log, SEASON + rows, preview=True)
    assert (shown.new, len(shown.plays)) == (26, 20)
    rows = [["Round", "Ann", "Bob"], [1, 4, 13]]
    shown = bring(log, xlsx(May=rows, June=rows), preview=True, sheets=["June"])
    assert (shown.sheets, [table.sheet for table in shown.tables]) == (("May", "June"), ["June"])


@pytest.mark.parametrize("kind", KINDS)
def test_imports_are_taken_back_last_first_and_can_be_made_again(log, versions, kind):
    stages = [scores(log)]
    for file in versions[kind]:
        bring(log, file)
        stages.append(scores(log))
    bring(log, versions[kind][1])
    for _ in range(2):
        assert (len(log.undo_import().restored), scores(log)) == (1, stages[1])
        bring(log, versions[kind][1])
        assert scores(log) == stages[2]
    log.undo_import()
    assert (log.undo_import().archived, scores(log)) == (tuple(stages[1]), {})
    with pytest.raises(Refusal, match="no import to take back"):
        log.undo_import()
    for _ in range(2):
        bring(log, versions[kind][1])
        assert scores(log) == stages[2]
    assert log.audit_all().ok


def test_an_undo_keeps_what_was_corrected_or_played_here_since(log):
    bring(log, SEASON)
    bring(log, SEASON.replace("3,8", "3,9") + "2026-01-23,Go,5,6\n2026-01-30,Go,2,4\n2026-02-06,Go,9,1\n")
    log.amend("Go 2026-01-16@1", "Ann: score 4")
    log.branch("Go 2026-01-23@1", "what if")
    log.rename("Go 2026-01-30", "Di", player="Bob")
    undone = log.undo_import()
    assert (undone.kept, undone.archived) == (("Go 2026-01-16", "Go 2026-01-23"), ("Go 2026-01-30", "Go 2026-02-06"))
    assert scores(log)["Go 2026-01-16"] == {"Ann": 4, "Bob": 9}


def test_a_sheet_that_was_taken_back_can_be_read_another_way_under_its_name(log):
    bring(log, DIPS, cells="each", options={"wins": "lowest"})
    log.undo_import()
    done = bring(log, DIPS, cells="running")
    assert (done.outcome, done.state.winners, scores(log)) == ("new", ("Bob",), {"g": {"Ann": 200, "Bob": 260}})


def test_a_play_that_the_user_archived_stays_archived(log):
    bring(log, SEASON)
    log.undo_import()
    assert bring(log, SEASON).new == 2
    log.archive("Go 2026-01-09")
    assert (bring(log, SEASON).unchanged, len(log.games()), len(log.games(archived=True))) == (2, 1, 2)


def test_an_undo_with_no_log_creates_none(log, db):
    with pytest.raises(Refusal, match="no import to take back"):
        log.undo_import()
    assert not db.exists()
