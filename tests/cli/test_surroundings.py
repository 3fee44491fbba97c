"""The commands among other programs: editors, consoles, pipes and spreadsheets."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import ROOT, TABLELOG

from tablelog.replay import Refusal

HEADER = "rules: kirkbuzzer\nplayers: Ann, Bob, Cy\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="runs a shell script")


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Make a shell script the editor."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def install(name, script, flags=""):
        (tmp_path / name).write_text(f"#!/bin/sh\nfor file; do :; done\n{script}\n")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("EDITOR", f"{tmp_path / name}{flags}")

    return install


@posix_only
def test_an_editor_that_returns_at_once_keeps_its_file_for_resume(friday, cli, editor):
    editor("quick", "exit 0")
    kept = Path(re.search("kept in (.*)", cli("edit", "friday").stderr)[1])
    kept.write_text(kept.read_text().replace("roll 5", "roll 6"))
    assert "Ann's score: 8 -> 9" in cli("edit", "friday", "--resume", kept).stdout


@posix_only
@pytest.mark.parametrize(("name", "flags"), [("o'brien", ""), ("o'brien", " -x"), ("my editor", "")])
def test_an_editors_path_may_hold_an_apostrophe_or_a_space(friday, cli, editor, name, flags):
    editor(name, 'echo "note edited" >> "$file"', flags)
    cli("edit", "friday")
    assert "note edited" in friday.export("friday")


@pytest.mark.parametrize(("setting", "saying"), [('"vi', "not closed"), ("no-such-editor", "Cannot run the editor")])
def test_an_editor_that_cannot_be_run_gets_a_message(friday, cli, editor, monkeypatch, setting, saying):
    monkeypatch.setenv("EDITOR", setting)
    assert saying in cli("edit", "friday", status=1).stderr


@pytest.mark.parametrize(
    ("setting", "on_windows", "words"),
    [
        (r"C:\Users\O'Neil\ed.exe -n", True, [r"C:\Users\O'Neil\ed.exe", "-n"]),
        (r'"C:\Program Files\VS Code\Code.cmd"', True, [r"C:\Program Files\VS Code\Code.cmd", "--wait"]),
        ("subl -n", False, ["subl", "-n", "--wait"]),
        ("code -w", False, ["code", "-w"]),
        ("vim -c 'set nu'", False, ["vim", "-c", "set nu"]),
    ],
)
def test_an_editor_keeps_its_backslashes_and_is_told_to_wait(setting, on_windows, words):
    from tablelog.cli.editor import command_of

    assert command_of(setting, on_windows) == words


def test_a_partial_import_with_a_bad_first_entry_is_refused_and_leaves_no_game(cli, db):
    done = cli("import", "-", "--name", "g", "--partial", input=f"{HEADER}Ann: 9\n", status=1)
    assert (done.stderr.startswith("line 3"), db.exists()) == (True, False)


def test_a_file_fills_an_empty_game_only_if_the_header_is_the_same(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", title="Tonight")
    with pytest.raises(Refusal, match='its header lacks "title: Tonight"'):
        log.import_file(io.BytesIO(f"{HEADER}3 5".encode()), name="g")
    assert log.import_file(io.BytesIO(f"{HEADER}title: Tonight\n3 5".encode()), name="g").outcome == "extended"


@pytest.mark.parametrize(("name", "saying"), [("friday", "not a copy"), ("a/b", "another name")])
def test_only_the_command_names_its_flag_in_imports_advice(friday, cli, name, saying):
    with pytest.raises(Refusal, match=saying) as caught:
        friday.import_file(io.BytesIO(HEADER.encode()), name=name)
    assert "--" not in str(caught.value)
    assert "--name" in cli("import", "-", "--name", name, input=HEADER, status=1).stderr


def test_an_export_has_a_byte_order_mark_only_when_asked(friday, cli):
    plain = cli("export", "friday", "--format", "csv").stdout_bytes
    assert cli("export", "friday", "--format", "csv", "--bom").stdout_bytes == b"\xef\xbb\xbf" + plain
    assert friday.export("friday", "csv", bom=True).encode() == b"\xef\xbb\xbf" + plain
    assert plain.isascii()


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
@pytest.mark.parametrize("command", ["show g@20", "dice", "odds kirkbuzzer"])
def test_a_pipe_that_lacks_the_drawing_characters_gets_likenesses(log, db, encoding, command):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    printed = subprocess.check_output([*TABLELOG, "--db", db, *command.split()], env=environment)
    assert b"\\u" not in printed


def test_the_windows_console_is_asked_to_obey_escape_codes(monkeypatch):
    from tablelog.cli import streams

    asked = []
    monkeypatch.setitem(sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: asked.append(1)))
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32", stdout=None, stderr=None))
    streams.prepare_streams()
    assert asked


@pytest.mark.parametrize("words", ["{}", "--{}", "games {}", "games --{}", "edit g --resume {}", "chances g --seed {}"])
def test_a_usage_error_shows_escape_codes_and_does_not_obey_them(cli, words):
    printed = cli(*words.format("\x1b]0;x\x07\x1b[2J").split(), status=2, color=True).stderr
    assert ("\\x1b]0;x" in printed, re.search("[\x1b\x07]", printed)) == (True, None)


@posix_only
def test_an_untouched_edit_still_answers_in_json(friday, cli, editor):
    editor("quick", "exit 0")
    assert json.loads(cli("edit", "friday", "--json").stdout)["changes"] == []
