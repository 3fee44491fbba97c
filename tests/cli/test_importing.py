"""The import command's preview, its questions and its undo."""

import json
import os
import shlex

import pytest
from helpers import TABLELOG


@pytest.fixture
def rummy(tmp_path):
    file = tmp_path / "rummy.csv"
    file.write_text("Ann,Bob,Game\n80,20,3\n170,60,1\n160,150,4\n200,260,1\n")
    return file


def test_a_question_gives_each_reading_with_its_winner_and_a_flag_that_picks_it(log, cli, rummy):
    asked = cli("import", rummy, status=1).stderr
    assert "--column Game=ignore" in asked
    asked = cli("import", rummy, "--column", "Game=ignore", status=1).stderr
    *_, flag, meaning = asked.splitlines()
    assert ("Bob wins (Ann 200, Bob 260)" in meaning, log.path.exists()) == (True, False)
    cli("import", rummy, "--column", "C=ignore", *shlex.split(flag))
    assert log.show("rummy").scores == {"Ann": 200, "Bob": 260}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_at_a_terminal_each_question_is_asked_in_turn(log, rummy):
    pexpect = pytest.importorskip("pexpect")
    words = [*TABLELOG[1:], "import", str(rummy)]
    with pexpect.spawn(TABLELOG[0], words, timeout=120, encoding="utf-8", env=os.environ | {"TERM": "xterm"}) as asking:
        for answer in "12":
            asking.expect("Which is it")
            asking.sendline(answer)
        asking.expect("Bob wins")
        asking.read()
    assert log.show("rummy").scores == {"Ann": 200, "Bob": 260}


def test_a_preview_shows_the_reading_and_the_plays_and_writes_nothing(log, cli):
    season = "Date,Game,Ann,Bob\n2026-01-09,Hearts,10,20\n2026-01-09,Catan,9,7\n"
    shown = cli("import", "-", "--preview", "--wins", "hearts=lowest", input=season).stdout
    assert all(
        part in shown for part in ("B: game", "Hearts 2026-01-09 (new): Ann wins. Ann 10, Bob 20", "2 new games")
    )
    assert json.loads(cli("import", "-", "--preview", "--json", input=season).stdout)["new"] == 2
    assert not log.path.exists()


def test_undo_takes_the_last_import_back(log, cli, rummy):
    cli("import", rummy, "--column", "Game=ignore", "--cells", "running")
    assert "Archived 1 new game: rummy" in cli("import", "--undo").stdout
    assert log.games() == []


@pytest.mark.parametrize("words", [[], ["--undo", "a.csv"], ["--undo", "--preview"]])
def test_it_takes_a_file_or_else_undo_alone(cli, words):
    assert "--undo by itself" in cli("import", *words, status=2).stderr
