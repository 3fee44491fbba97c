import os
import sys
from collections import OrderedDict

import pytest
from click.testing import CliRunner

from tablelog.cli.main import tablelog
from tablelog.events import connection
from tablelog.replay import Logbook
from tablelog.rules.search import learning
from tablelog.service.operations import studies

# Many tests start a command or a server, and each would otherwise compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """One for the whole run and all its workers, so that a game is solved or learned once."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) / "cache"


@pytest.fixture(autouse=True)
def _no_real_log(tmp_path, monkeypatch, cache):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.setenv("TABLELOG_DB", str(tmp_path / "log.db"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("TABLELOG_HOME", raising=False)
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def _little_learning(monkeypatch):
    """A bot's full strength is a benchmark's business."""
    monkeypatch.setattr(learning, "EFFORT", 0.02)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """No test cuts the power. Those that kill a writer run it in a process of its own, which does wait."""
    monkeypatch.setattr(connection, "DURABLE", ["PRAGMA synchronous = OFF"])


@pytest.fixture(autouse=True)
def _no_kept_answers(monkeypatch):
    monkeypatch.setattr(studies, "_answers", OrderedDict())


@pytest.fixture
def db(tmp_path):
    return tmp_path / "log.db"


@pytest.fixture
def log(db):
    with Logbook(db) as logbook:
        yield logbook


@pytest.fixture
def friday(log):
    """A finished game of one round, recorded a turn at a time. Ann wins 8 to 6 to 7."""
    log.new("friday", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    for line in ("Ann: 3 5 stop", "Bob: 2 4 stop", "Cy: 6 1 stop"):
        log.record("friday", line)
    return log


@pytest.fixture
def cli():
    """Run a command in this process, and check its exit status."""

    def run(*words, status=0, **settings):
        result = CliRunner().invoke(tablelog, [str(word) for word in words], catch_exceptions=False, **settings)
        assert result.exit_code == status, result.output
        return result

    return run


def pytest_addoption(parser):
    parser.addoption("--fuzz", type=int, default=120, help="Spoiled copies of each sample to read.")
    parser.addoption("--evenings", type=int, default=1, help="Hurried games of each rule set to tap into the page.")
    parser.addoption("--kills", type=int, default=2, help="Times that the app's browser is killed, in each test.")
    parser.addoption("--pin", action="store_true", help="Add the names that the docs show to public.txt.")
    parser.addoption("--app", action="store_true", help="Run the page's tests, and no others, in the built app.")


def pytest_collection_modifyitems(config, items):
    def suits_the_app(item):
        marks = {mark.name for mark in item.iter_markers()}
        is_of_the_page = "served" in item.fixturenames and item.nodeid.startswith("tests/service/page/")
        return is_of_the_page and not marks & {"needs_a_server", "kills_the_server"}

    if config.getoption("--app"):
        config.hook.pytest_deselected(items=[item for item in items if not suits_the_app(item)])
        items[:] = filter(suits_the_app, items)
