import csv
import io
import json
import re
import shlex
import sys

import pytest
from helpers import ROOT, SAMPLES, run

from tablelog.rules.registry import RULE_SETS

NASTY = "[red]x[/red] :smile: \x1b[2J\x1b]0;title\x07 \x9b31m \u202e"


def test_the_demo_runs_anywhere_and_leaves_the_users_log_alone(db, tmp_path):
    done = run(db, "demo", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])
    assert all(f"$ tablelog {command}" in done.stdout for command in ("record", "whatif", "review", "balance", "audit"))


def test_a_what_if_sums_up_the_poor_moves_that_rivals_could_have_volunteered(cli):
    cli("import", ROOT / "samples/goblin-tribe.tlog", "--name", "g")
    short, full = (" ".join(cli("whatif", "g@86", *flags).stdout.split()) for flags in ([], ["--basis"]))
    assert ("Snag: lend Mog" in short, "Grub: lend Mog" in short, "Grub: lend Mog" in full) == (True, False, True)
    assert "had 9 choices too, all worse for the chooser" in short
    assert "choices too" not in full


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_is_a_whole_invented_game_that_every_command_can_show(cli, sample):
    cli("import", sample, "--name", "g")
    assert json.loads(cli("show", "g", "--json").stdout)["winners"]
    assert "An invented game" in cli("replay", "g").stdout
    for command in (["show", "g@10"], ["log", "g"], ["diff", "g@9", "g"], ["audit"], ["history", "g"], ["games"]):
        assert cli(*command).stdout


def test_every_rule_set_has_a_sample():
    assert {sample.stem for sample in SAMPLES} == set(RULE_SETS)


def test_the_goblin_sample_uses_every_move_a_loan_and_a_reordered_trap():
    text = (ROOT / "samples/goblin-tribe.tlog").read_text()
    assert all(
        f": {verb}" in text
        for verb in ("scrap", "talk-smack", "brag", "preach", "get-frisky", "set-traps", "lend", "place 1")
    )


@pytest.mark.parametrize(
    "command",
    [
        "demo",
        "export friday",
        "rules",
        "rules goblin-tribe",
        "new g --rules freeform --players Ann",
        "record friday 'note x'",
        "record friday",
        "games",
        "branches friday",
        "show friday@r1t2",
        "log friday",
        "replay friday",
        "branch friday@3 b --instead 6",
        "diff friday friday@3",
        "undo friday",
        "amend friday@1 2",
        "history friday",
        "restore friday~1",
        "rename friday f",
        "archive friday",
        "audit",
        "audit friday",
    ],
)
def test_json_prints_one_value_and_nothing_else(friday, cli, command):
    assert json.loads(cli(*shlex.split(command), "--json").stdout)


def test_show_draws_enough_to_set_a_goblin_table_up_again(cli):
    cli("import", ROOT / "samples/goblin-tribe.tlog", "--name", "g")
    shown = " ".join(cli("show", "g@r4t3").stdout.split())
    for part in (
        "Trap Expert",
        "1. Snag crit",
        "2. Mog 1-3",
        "holds 1 die from Snag",
        "30 left",
        "25% (1 in 4)",
        "Next: Zit chooses",
    ):
        assert part in shown


def test_show_draws_the_alternating_games_area_centre_loot_and_missing_values(log, cli):
    log.new("g", rules="kirkbuzzer-alternating", players="Ann, Bob")
    log.record("g", "6 1 4 2 loot 6")
    shown = " ".join(cli("show", "g").stdout.split())
    assert "Play area Bob [1] [2] 3 to roll Centre [4] Still missing 3 5 6 Loot Ann [6]" in shown


def test_replay_gives_the_reason_for_each_transfer_and_the_table_after_each_turn(cli):
    cli("import", ROOT / "samples/goblin-tribe.tlog", "--name", "g")
    story = cli("replay", "g").stdout
    assert "Snag brags, and it goes well (6).\n      Snag steals a die from the tribe." in story
    assert "Table: tribe 11, invaders 0, Snag 3, Grub 1, Mog 5, Zit 1" in story


def test_replay_shows_rulings_and_short_rolls_for_what_they_are(log, cli):
    log.new("g", rules="goblin-tribe", players="A, B, C, D")
    log.record(
        "g", "ability sleazy ability preacher ability connected ability trap", "order A B C D", "B: brag ... ! keen"
    )
    story = cli("replay", "g").stdout
    assert "B: brag ! keen [ruling]\n      B goes out of turn, ahead of A." in story
    assert "The other dice were not noted" in story


def test_a_refusal_goes_to_standard_error_with_status_1_and_wrong_usage_gets_2(friday, cli):
    refused = cli("record", "friday", "Ann: 3", status=1)
    assert (refused.stdout, refused.stderr.splitlines()[:2]) == ("", ["The game is over.", "Only a note can follow."])
    for command in (
        ["show"],
        ["amend", "friday@1"],
        ["amend", "friday@1", "2", "--delete"],
        ["audit", "--seal", "1"],
        ["nope"],
    ):
        cli(*command, status=2)


def test_a_failed_audit_exits_with_1_and_names_the_row(friday, cli):
    assert "row 3: It does not match the seal" in cli("audit", "friday", "--seal", "3-" + "0" * 20, status=1).stdout


def test_a_pipe_is_saved_line_by_line_and_stops_at_the_first_bad_line(friday, cli):
    friday.branch("friday@0", "b")
    refused = cli("record", "friday/b", input="3 5 stop\n2\nundo\n\n4\n9\n1\n".encode("utf-8-sig"), status=1)
    assert (refused.stderr[:7], friday.show("friday/b").last.entry) == ("line 6:", "Bob: roll 4")


def test_export_takes_its_format_from_the_suffix_and_never_overwrites_the_log(friday, cli, tmp_path):
    cli("export", "friday", "-o", tmp_path / "copy.jsonl")
    assert "Imported copy: 9 entries" in cli("import", tmp_path / "copy.jsonl").stdout
    assert "the log itself" in cli("export", "friday", "-o", friday.path, status=1).stderr
    assert "no such file" in cli("import", tmp_path / "missing.tlog", status=1).stderr


def editor(monkeypatch, tmp_path, old, new):
    script = tmp_path / "editor.py"
    script.write_text(
        f"import sys, pathlib\np = pathlib.Path(sys.argv[1])\np.write_text(p.read_text().replace({old!r}, {new!r}))"
    )
    monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def test_a_failed_edit_keeps_the_users_text_and_can_be_resumed(friday, cli, monkeypatch, tmp_path):
    editor(monkeypatch, tmp_path, "Ann: roll 5", "note my long story\nAnn: roll 9")
    kept = re.search("kept in (.*)", cli("edit", "friday", status=1).stderr)[1]
    assert friday.show("friday").at == 9
    editor(monkeypatch, tmp_path, "roll 9", "roll 6")
    assert "Ann's score: 8 -> 9" in cli("edit", "friday", "--resume", kept).stdout
    assert "my long story" in friday.export("friday")


@pytest.mark.parametrize(
    "command", ["show g", "replay g", "log g", "history g", "games", "diff g g@0", "audit g", "undo g"]
)
def test_no_markup_or_escape_code_in_users_text_takes_effect(log, db, command):
    log.new("g", rules="kirkbuzzer", players=["[bold]A", "[/]", "<b>C"], title=NASTY)
    log.record("g", f"[bold]A: score 1 ! {NASTY}", f"note {NASTY}")
    done = run(db, *command.split())
    assert done.returncode == 0
    assert not re.search("[\x1b\x07\x9b\u202e]", done.stdout)
    assert "[red]x[/red] :smile: \\x1b[2J" in done.stdout or "[bold]A" in done.stdout


def test_the_csv_has_one_event_a_row_and_no_cell_is_a_formula(log):
    log.new("g", rules="freeform", players=["=1+1", "@SUM(A1)", "-2", "+x"])
    log.record("g", "=1+1: score -5", '-2: note =HYPERLINK(1), "x"', "+x: give 1 from supply to =cmd ! -why")
    rows = list(csv.DictReader(io.StringIO(log.export("g", "csv"))))
    assert [row["event"] for row in rows] == [event["event"] for event in log.events("g")]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@", "\t"))]
    amounts = [[row[column] for column in ("from", "to", "amount")] for row in rows if row["amount"]]
    assert amounts == [["'=1+1", "supply", "5"], ["supply", "'=cmd", "1"]]


def test_quotes_in_a_name_are_text_to_sql(log):
    log.new(name := "x'); DROP TABLE journal; --", rules="freeform", players='"A"')
    assert (log.games()[0].name, log.audit(name).ok) == (name, True)


def test_a_console_that_lacks_a_character_still_gets_the_table(log, db, monkeypatch):
    log.new("g", rules="goblin-tribe", players="Zoë, 🎲, C, D")
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    assert run(db, "show", "g", errors="replace").returncode == 0
    assert "players: Zoë, 🎲" in run(db, "export", "g").stdout


def test_the_shell_completes_games_and_branches(friday, db, monkeypatch):
    friday.branch("friday", "greedy")
    monkeypatch.setenv("_TABLELOG_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_CWORD", "2")
    for typed, expected in (("fr", "plain,friday\n"), ("friday/g", "plain,friday/greedy\n")):
        monkeypatch.setenv("COMP_WORDS", f"tablelog show {typed}")
        assert run(db).stdout == expected


def test_a_table_too_large_to_draw_is_cut_short_and_whole_in_json(log, cli):
    log.new("g", rules="freeform", players="Ann")
    log.record("g", *(f"Ann: put item {number} on gate" for number in range(45)))
    assert ("and 5 more" in cli("show", "g").stdout, len(log.show("g").tracks["gate"])) == (True, 45)


def test_a_viewer_with_no_review_says_so_and_why(friday, cli, monkeypatch):
    friday.new("pad", rules="freeform", players="Ann, Bob")
    friday.record("pad", "Ann: score 3")
    assert re.match("The viewer has no review. .*referee", cli("export", "pad", "--format", "html").stderr)
    assert cli("export", "pad", "--format", "html", "--no-review").stderr == ""
    assert cli("export", "friday", "--format", "html").stderr == ""
    assert "The viewer" not in cli("export", "missing", "--format", "html", status=1).stderr
    monkeypatch.setattr("tablelog.service.exports._MOST_REVIEWED", 8)
    long = cli("export", "friday", "--format", "html")
    assert long.stderr == "The viewer has no review. A viewer carries the review of at most 8 entries.\n"
    assert long.stdout.startswith("<!doctype html>")
