import contextlib
import io
import json
import shutil
import sqlite3

import pytest
from helpers import entries

from tablelog.events import chain, schema
from tablelog.replay import Logbook, Refusal
from tablelog.service.exports import FORMATS


def tamper(log, *statements, rechain=False, guards=True):
    """Change stored rows as someone with the file could, and open the log afresh."""
    with contextlib.closing(sqlite3.connect(log.path, isolation_level=None)) as db:
        for name in schema.GUARDS:
            db.execute(f"DROP TRIGGER {name}")
        for statement in statements:
            db.execute(statement)
        last = ""
        for seq, text in db.execute("SELECT seq, text FROM journal ORDER BY seq").fetchall() * rechain:
            last = chain.link(last, text)
            db.execute("UPDATE journal SET hash = ? WHERE seq = ?", (last, seq))
        for guard in list(schema.GUARDS.values()) * guards:
            db.execute(guard)
    return Logbook(log.path)


def change(seq, old, new):
    return f"UPDATE journal SET text = replace(text, '{old}', '{new}') WHERE seq = {seq}"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE journal SET text = ''",
        "DELETE FROM journal",
        "INSERT OR REPLACE INTO journal VALUES (1, 1, '', '')",
        "UPDATE names SET name = 'x'",
        "DELETE FROM names",
        "INSERT OR REPLACE INTO names VALUES (1, 1, 'x', 'x', 0, '')",
    ],
)
def test_the_log_refuses_to_change_or_lose_a_row(friday, statement):
    with (
        contextlib.closing(sqlite3.connect(friday.path)) as db,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        db.execute(statement)


@pytest.mark.parametrize(
    ("statements", "first_bad"),
    [
        ([change(4, "[5]", "[6]")], 4),
        ([change(4, "20", "19")], 4),
        ([change(1, "Ann", "Eve")], 1),
        (["UPDATE journal SET text = x'ff00' WHERE seq = 7"], 7),
        (["UPDATE journal SET hash = 7 WHERE seq = 7"], 7),
        (["DELETE FROM journal WHERE seq = 4"], 4),
        (["DELETE FROM journal WHERE seq = 6"], 6),
        (["DELETE FROM journal WHERE seq = 1"], 1),
        (["DELETE FROM journal WHERE seq = 14"], 14),
        (["DELETE FROM journal"], 1),
        ([f"UPDATE journal SET seq = {new} WHERE seq = {old}" for old, new in ((3, 99), (4, 3), (99, 4))], 3),
    ],
)
def test_a_changed_deleted_or_reordered_row_fails_the_audit_and_is_named(friday, statements, first_bad):
    with tamper(friday, *statements) as log:
        report = log.audit("friday")
        assert (report.ok, report.problems[0].seq) == (False, first_bad)
        assert (log.games()[0].name, log.export("friday", "jsonl").endswith('"}\n')) == ("friday", True)


@pytest.mark.parametrize(
    ("statement", "seq", "saying"),
    [
        (change(5, '"points":8', '"points":80'), 5, "Stored: Ann banks 80. By the rules: Ann banks 8."),
        (change(4, "[5]", "[6]"), 5, "By the rules: Ann banks 9."),
        (change(7, "Bob", "Cy"), 7, "breaks the rules"),
        (change(6, '"at":3', '"at":2'), 6, "head does not match"),
        (change(1, '"number":1', '"number":2'), 1, "The set-up has the wrong consequences"),
        (change(13, '"source":"table"', '"source":"simulated"'), 14, "simulated entries on main"),
    ],
)
def test_a_wrong_consequence_under_a_recomputed_chain_fails_the_audit(friday, statement, seq, saying):
    with tamper(friday, statement, rechain=True) as log:
        (problem,) = log.audit("friday").problems
        assert (problem.seq, saying in problem.why) == (seq, True)


def test_every_branch_and_every_undone_entry_is_refereed(friday):
    friday.branch("friday@3", "b", instead="1 stop")
    friday.undo("friday/b")
    with tamper(friday, change(16, '"points":9', '"points":1'), rechain=True) as log:
        assert [problem.seq for problem in log.audit("friday").problems] == [16]


def test_a_game_that_no_longer_passes_the_rules_opens_exports_and_can_be_mended(friday):
    with tamper(friday, change(12, "Cy", "Bob"), rechain=True) as log:
        state = log.show("friday@8")
        assert (state.scores["Bob"], state.offers, "does not pass its rules" in state.warning) == (6, (), True)
        assert ("Bob: roll 1" in log.export("friday"), len(log.replay("friday").turns)) == (True, 3)
        assert log.amend("friday@8", "Cy: 1").state.winners == ("Ann",)


def test_a_game_under_rules_that_this_version_lacks_opens_and_exports(friday):
    with tamper(friday, change(1, '"version":1', '"version":99'), rechain=True) as log:
        assert (log.show("friday").scores["Ann"], "upgrade tablelog" in log.show("friday").warning) == (8, True)
        assert "version: 99" in log.export("friday")


def test_a_game_with_a_lost_row_opens_as_far_as_it_can_be_read_and_takes_no_writes(friday):
    with tamper(friday, "DELETE FROM journal WHERE seq = 8") as log:
        assert (log.show("friday").at, "Row 8 is damaged" in log.show("friday").warning) == (3, True)
        with pytest.raises(Refusal, match="damaged"):
            log.record("friday", "2")


def test_a_row_of_a_newer_format_says_to_upgrade(friday):
    with (
        tamper(friday, change(14, '"format":2', '"format":3'), rechain=True) as log,
        pytest.raises(Refusal, match="upgrade tablelog"),
    ):
        log.show("friday")


def test_missing_guards_fail_the_audit(friday):
    with tamper(friday, guards=False) as log:
        assert len(log.audit("friday").problems) == len(schema.GUARDS) == 6


def test_a_game_that_lost_its_name_fails_the_audit_of_the_log(friday):
    with tamper(friday, "DELETE FROM names") as log:
        assert "no name" in log.audit_all().problems[0].why


def test_any_earlier_seal_still_holds(friday):
    seal = friday.audit("friday").seal
    friday.undo("friday")
    assert friday.audit("friday", seal=seal).ok


@pytest.mark.parametrize(
    ("statement", "rechain"), [("DELETE FROM journal WHERE seq > 10", False), (change(2, "20", "19"), True)]
)
def test_a_cut_off_end_or_a_full_rewrite_shows_only_against_a_kept_seal(friday, statement, rechain):
    seal = friday.audit("friday").seal
    with tamper(friday, statement, rechain=rechain) as log:
        assert (log.audit("friday").ok, log.audit("friday", seal=seal).ok) == (True, False)


def test_a_ruling_is_listed_once_however_many_branches_share_it(friday):
    friday.amend("friday@3", "Ann: score 2 ! bonus", insert=True)
    friday.branch("friday", "b", options={"debt": True})
    assert [(ruling.at, ruling.reason, ruling.branch) for ruling in friday.audit("friday").rulings] == [
        (4, "bonus", "main")
    ]


def test_the_events_view_shows_one_event_a_row(friday):
    with contextlib.closing(sqlite3.connect(friday.path)) as db:
        rows = db.execute("SELECT event, fields FROM events ORDER BY seq, number").fetchall()
    assert [event for event, _ in rows] == [event["event"] for event in friday.events("friday")]
    assert json.loads(rows[2][1])["faces"] == [3]


def test_an_entry_that_will_not_decode_under_a_recomputed_chain_leaves_the_rest_readable(friday):
    with tamper(friday, change(8, "[4]", '["4"]'), rechain=True) as log:
        assert (log.show("friday").at, log.audit("friday").problems[0].seq) == (3, 8)


def test_an_unknown_event_says_to_upgrade_and_the_game_can_still_be_carried_out(friday):
    with tamper(friday, change(8, "rolled", "spun"), rechain=True) as log:
        for read in (log.show, log.audit, log.undo):
            with pytest.raises(Refusal, match="upgrade tablelog"):
                read("friday")
        assert "spun" in log.export("friday", "jsonl")


@pytest.fixture
def branched(friday):
    """A game whose main is one write, of rows 1 to 11, with two branches."""
    friday.import_file(io.BytesIO(friday.export("friday").encode()), name="g")
    friday.branch("g@3", "early", instead="1 stop")
    friday.branch("g@9", "late", instead="4 stop")
    return friday


@pytest.mark.parametrize("seq", range(2, 18))
@pytest.mark.parametrize("spoil", ["UPDATE journal SET text = 'x'", "DELETE FROM journal"])
def test_one_lost_row_never_hides_main_or_gives_it_a_branchs_entries(branched, cli, spoil, seq):
    real = entries(branched)
    with tamper(branched, f"{spoil} WHERE game = 2 AND seq = {seq}") as log:
        assert entries(log) == (real[: seq - 2] if seq < 11 else real)
        assert (log.branches("g")[0].name, log.audit("g").problems[0].seq) == ("main", seq)
    for form in FORMATS:
        assert f"fails its audit at row {seq}" in cli("export", "g", "--format", form, "--no-review").stderr


def test_a_branch_that_a_lost_row_took_with_it_is_called_damaged(branched):
    with (
        tamper(branched, "DELETE FROM journal WHERE game = 2 AND seq = 7") as log,
        pytest.raises(Refusal, match=r'Row 7 of g is damaged, and no branch "late"'),
    ):
        log.show("g/late")


@pytest.mark.parametrize("form", FORMATS)
def test_every_export_of_a_game_that_fails_its_audit_warns(friday, cli, form):
    done = cli("export", "friday", "--format", form, "--json")
    assert (json.loads(done.stdout)["warning"], done.stderr) == (None, "")
    tamper(friday, change(5, '"points":8', '"points":80'), rechain=True)
    done = cli("export", "friday", "--format", form, "--json")
    assert "fails its audit at row 5" in json.loads(done.stdout)["warning"]
    assert "fails its audit at row 5" in done.stderr


def test_a_tlog_carries_the_warning_as_a_comment_and_still_imports(friday):
    assert "Warning" not in friday.export("friday")
    tamper(friday, change(5, '"points":8', '"points":80'), rechain=True)
    text = friday.export("friday")
    assert text.startswith("# Warning: friday fails its audit at row 5")
    assert friday.import_file(io.BytesIO(text.encode()), name="again").entries == 9


def test_a_backup_put_back_mends_a_damaged_game_that_is_open(friday, tmp_path):
    friday.backup(tmp_path / "saved.db")
    with tamper(friday, "DELETE FROM journal WHERE seq = 8") as log:
        assert log.show("friday").at == 3
        shutil.copyfile(tmp_path / "saved.db", log.path)
        assert log.undo("friday").state.at == 8
