"""Real Chromium, a real server or the built app, and phones to tap on."""

import os
import signal
import threading
import time

import pytest
from app_server import ServedApp
from helpers import GOBLINS, Served
from hosting import Host, built_app
from phones import CHROMIUM, open_phone
from playwright.sync_api import sync_playwright

from tablelog.service.http.server import Server


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_BROWSER") else pytest.skip
        give_up("the page was not tested: there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def app_files():
    return built_app()


@pytest.fixture
def hosted(app_files):
    """The app on a plain web host."""
    host = Host(app_files)
    yield host
    host.stop()


class ServedHere:
    """The real server on a thread of this process, which starts far sooner than another process would."""

    def __init__(self, db):
        self._db, self.port = db, 0
        self.start()

    def start(self):
        self._server = Server(self._db, self.port, lan=False)
        self.port, self.url = self._server.port, f"http://127.0.0.1:{self._server.port}"
        self._thread = threading.Thread(target=self._server.serve_until_stopped)
        self._thread.start()

    def stop(self):
        while not self._server.started:
            time.sleep(0.01)
        self._server.handle_exit(signal.SIGTERM, None)
        self._thread.join()


@pytest.fixture
def served(db, request):
    """A test that kills the server is marked `kills_the_server`, and gets it in a process of its own."""
    if request.config.getoption("--app"):
        server = ServedApp(request.getfixturevalue("app_files"), db)
    else:
        server = (Served if request.node.get_closest_marker("kills_the_server") else ServedHere)(db)
    yield server
    server.stop()


@pytest.fixture
def phone(browser, request):
    """Opens a URL on a new device. No page may raise an error or break its content security policy."""
    contexts, faults = [], []

    def open_page(url, width=390, height=740, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **settings))
        return open_phone(contexts[-1], url, faults, waits_for_the_app=request.config.getoption("--app"))

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def table(log, served, phone):
    """Opens the recording view of a new game of Kirkbuzzer, on as many phones as it is called for."""
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    return lambda **settings: phone(f"{served.url}/#game=g&view=record", **settings)


@pytest.fixture
def goblins(log, served, phone):
    """Snag is to move, and Grub, who is next, is Connected."""
    log.new("g", rules="goblin-tribe", players=GOBLINS)
    log.record("g", "ability sleazy ability connected ability preacher ability trap", "order Snag Grub Mog Zit")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    return scribe
