"""Code that arrives in a log, an export, a header or a request never runs until its owner trusts it."""

import io
import json
import shlex
import shutil

import pytest
from helpers import rules_file
from starlette.testclient import TestClient

from tablelog import replay
from tablelog.cli.main import tablelog
from tablelog.replay import Logbook, Refusal
from tablelog.replay.rulebooks.loading import load
from tablelog.service.http.api import ROUTES
from tablelog.service.http.app import make_app

TURN = "play.score(player, sum(await play.roll(player)))"
USES = {
    "demo": None,  # It has a log of its own.
    "serve": None,  # Each route is tried below.
    "rules": "",
    "new": "h --rules mine --players A,B",
    "record": "g/open 3",
    "show": "g",
    "replay": "g",
    "log": "g",
    "games": "--rules mine",
    "branches": "g",
    "audit": "",
    "branch": "g@1 other --instead 2",
    "diff": "g g/open",
    "play": "g/open",
    "chances": "g@1",
    "whatif": "g@1",
    "review": "g",
    "odds": "mine",
    "balance": "mine --players 2",
    "dice": "",
    "rules new": "copy.py --from mine",
    "rules check": "mine",
    "rules add": "mine",
    "rules remove": "mine",
    "rules trust": "g",
    "standings": "--rebuild",
    "undo": "g",
    "amend": "g@1 5",
    "carry": "g/open",
    "edit": "g",
    "history": "g",
    "revert": "g~1",
    "restore": "g~1",
    "import": "g.tlog --name again",
    "export": "g --format html",
    "backup": "copy.db",
    "restore-backup": "theirs.db",
    "rename": "g --player Ann Anna",
    "archive": "g",
    "rematch": "g",
    "recap": "",
}


@pytest.fixture
def ran(tmp_path, monkeypatch, db):
    """Another person's game is in the log and in files. The path that this gives exists once its code has run."""
    mark = tmp_path / "ran"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EDITOR", "sed -i s/Ann:.roll.6/Ann:5/")
    rules = rules_file(tmp_path / "mine.py", TURN, "lowest_wins = True", f"open({str(mark)!r}, 'w').close()")
    with Logbook(db) as log:
        log.new("g", rules=rules, players="Ann, Bob")
        log.record("g", "6 1 4 2")
        log.branch("g@2", "open")
        log.backup("theirs.db")
        for form in ("tlog", "jsonl"):
            (tmp_path / f"g.{form}").write_text(log.export("g", form))
    shutil.rmtree(tmp_path / "config")
    mark.unlink()
    load.cache_clear()
    return mark


@pytest.mark.parametrize("command", tablelog.list_commands(None))
def test_no_command_runs_untrusted_rules(command, ran):
    from click.testing import CliRunner

    if USES[command] is not None:
        words = [*command.split(), *shlex.split(USES[command])]
        assert CliRunner().invoke(tablelog, words, input="n\n", catch_exceptions=False).exit_code in (0, 1)
    assert not ran.exists()


def test_no_route_runs_untrusted_rules_or_takes_a_path(ran, db):
    bodies = [{}, {"line": "3", "branch": "open"}, {"name": "x", "at": 1, "instead": "2"}, {"at": 1, "line": "5"}]
    with TestClient(make_app(db), base_url="http://localhost") as api:
        for route in ROUTES:
            for body in bodies if "POST" in route.methods else [None]:
                path = route.path.replace("{game}", "g") + "?at=1&rules=mine.py&players=2"
                assert api.request(min(route.methods), path, json=body).status_code < 500
        started = api.post("/api/games", json={"name": "h", "rules": "mine.py", "players": ["A", "B"]})
        by_path = api.post("/api/import?name=i", content="rules: mine.py\nplayers: A, B")
        by_hash = api.post("/api/import?name=j", content=(ran.parent / "g.tlog").read_bytes())
        whole = api.post("/api/import?name=k", content=(ran.parent / "g.jsonl").read_bytes())
    assert [answer.json()["code"] for answer in (started, by_path, by_hash)] == ["untrusted"] * 3
    assert (whole.status_code, ran.exists()) == (201, False)


@pytest.mark.parametrize("file", ["g.jsonl", "log.db"])
def test_an_untrusted_game_imports_shows_replays_and_exports(file, ran):
    with Logbook(ran.parent / "other.db") as log:
        log.import_file(ran.parent / file)
        state, report = log.show("g"), log.audit("g")
        assert (state.scores, state.winners, state.offers) == ({"Ann": 10, "Bob": 3}, ("Bob",), ())
        assert (state.warning_remedy.action, state.warning_remedy.argument) == ("trust", "g")
        assert (report.ok, report.rules_checked) == (True, False)
        assert log.export("g") == (ran.parent / "g.tlog").read_text()
    assert not ran.exists()


def test_a_path_in_a_header_is_used_only_once_its_owner_has_trusted_that_text(ran, log):
    (file := ran.parent / "night.tlog").write_text("rules: mine.py\nplayers: A, B\n3")
    with pytest.raises(Refusal, match="a log cannot trust it for you"):
        log.import_file(file)
    assert not ran.exists()
    replay.add_rules("mine.py")
    assert log.import_file(file).state.scores == {"A": 3, "B": 0}
    with pytest.raises(Refusal, match="only a rule set's name"):
        log.import_file(io.BytesIO(file.read_bytes()), name="piped")


def test_trust_shows_the_source_asks_and_then_the_rules_are_checked_even_in_a_log_that_was_open(ran, cli, log):
    assert replay.standings(log).games == 1
    assert not log.show("g/open").offers
    assert "class Mine(RuleSet):" in cli("rules", "trust", "g", input="n\n", status=1).stdout
    assert "the rules were not checked" in cli("audit", "g").stdout
    cli("rules", "trust", "g", input="y\n")
    report = json.loads(cli("audit", "g", "--json").stdout)
    assert (report["ok"], report["rules_checked"], ran.exists()) == (True, True, True)
    assert log.record("g/open", "3").state.scores["Ann"] == 9
    assert log.import_file(ran.parent / "g.tlog", name="again").state.over


def test_a_trusted_copy_that_has_been_changed_is_not_trusted(ran, log):
    log.trust("g", log.rule_sources("g")[0].sha256)
    (copy,) = (ran.parent / "config").rglob("*.py")
    copy.write_text(copy.read_text() + "# changed")
    assert (log.audit("g").rules_checked, ran.exists()) == (False, False)
