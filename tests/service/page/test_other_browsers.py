"""Recording and replaying in Firefox and in WebKit.

Playwright drives only its own builds of these, so each gets a small client here: Firefox has WebDriver's commands
built in as Marionette, and WebKitGTK comes with a WebDriver server.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from helpers import entries

PATIENCE = 400
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# No updates, telemetry or look-ups: the test stays on loopback.
FIREFOX_SETTINGS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_BROWSER") else pytest.skip
    return give_up(f"the page was not tested in this browser: there is no {names[0]} on PATH")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(attempt):
    """The first true result, while a program starts or a page catches up."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if result := attempt():
                return result
        time.sleep(0.1)
    return pytest.fail(f"nothing came of {PATIENCE} seconds' wait")


@contextmanager
def running(words, home, stdout=subprocess.DEVNULL, **variables):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with subprocess.Popen(words, env=environment, stdout=stdout) as process:
        try:
            yield process
        finally:
            process.terminate()


class Browser:
    """Subclasses have `open`, `run`, `find` and `click`."""

    def shows(self, text, within):
        eventually(lambda: text in self.run("return document.querySelector(arguments[0])?.textContent ?? ''", within))

    def tap(self, name):
        """A real click, late enough after the last to be no double tap."""
        time.sleep(0.45)
        path = f"//*[self::button or self::a][@aria-label='{name}' or .='{name}'][not(@disabled)]"
        self.click(eventually(lambda: self.find({"using": "xpath", "value": path}))[0][ELEMENT])


class Firefox(Browser):
    def __init__(self, home, stack):
        firefox, port = program("firefox-esr", "firefox"), free_port()
        settings = FIREFOX_SETTINGS | {"marionette.port": port}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (home / "user.js").write_text("".join(lines))
        words = [firefox, "--headless", "--marionette", "--no-remote", "--profile", home]
        stack.enter_context(running(words, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"))
        connection = stack.enter_context(eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)))
        self.stream = stack.enter_context(connection.makefile("rwb"))
        self.receive()
        self.send("NewSession", {})

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def send(self, command, body):
        message = json.dumps([0, 1, f"WebDriver:{command}", body]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None, error
        return result

    def open(self, url):
        self.send("Navigate", {"url": url})

    def run(self, script, *values):
        return self.send("ExecuteScript", {"script": script, "args": values})["value"]

    def find(self, query):
        return self.send("FindElements", query)

    def click(self, element):
        self.send("ElementClick", {"id": element})


class WebKit(Browser):
    def __init__(self, home, stack):
        driver, xvfb, self.port = program("WebKitWebDriver"), program("Xvfb"), free_port()
        screen = stack.enter_context(running([xvfb, "-displayfd", "1", "-nolisten", "tcp"], home, subprocess.PIPE))
        display = f":{int(screen.stdout.readline())}"
        stack.enter_context(running([driver, f"--port={self.port}"], home, DISPLAY=display, NO_AT_BRIDGE="1"))
        self.path = "/session"
        self.path += "/" + eventually(lambda: self.send("", {"capabilities": {}}))["sessionId"]
        stack.callback(self.send, "", {}, "DELETE")

    def send(self, command, body, method="POST"):
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, self.path + command, json.dumps(body))
            response = connection.getresponse()
            result = json.load(response)["value"]
        assert response.status == 200, result
        return result

    def open(self, url):
        self.send("/url", {"url": url})

    def run(self, script, *values):
        return self.send("/execute/sync", {"script": script, "args": values})

    def find(self, query):
        return self.send("/elements", query)

    def click(self, element):
        self.send(f"/element/{element}/click", {})


@pytest.fixture(params=[Firefox, WebKit])
def other_browser(request, tmp_path):
    (home := tmp_path / "browser").mkdir()
    with ExitStack() as stack:
        yield request.param(home, stack)


def test_a_game_is_recorded_and_replayed(other_browser, log, served, cli, tmp_path):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    other_browser.open(f"{served.url}/#game=g&view=record")
    other_browser.shows("✓ Saved", ".saved")
    for key in ("Die 3", "Die 5", "Stop", "Die 2"):
        other_browser.tap(key)
    eventually(lambda: entries(log) == ["Ann: roll 3", "Ann: roll 5", "Ann: stop", "Bob: roll 2"])
    other_browser.shows("✓ Saved", ".saved")

    other_browser.tap("Replay")
    other_browser.shows("4 / 4", ".counter")
    other_browser.tap("Back an entry")
    other_browser.shows("Ann banks 8", ".now")
    other_browser.shows("Ann", ".chart")
    other_browser.tap("What if?")
    other_browser.tap("Branch with Ann: roll")
    other_browser.shows("what-if 3", ".bar")

    cli("export", "g", "-o", tmp_path / "g.html")
    other_browser.open((tmp_path / "g.html").as_uri())
    other_browser.tap("Forward a turn")
    other_browser.shows("Ann banks 8", ".now")


def test_a_player_s_page_the_recap_and_a_result_s_picture_are_drawn(other_browser, log, served):
    log.new("g", rules="freeform", players="Ann, Cy", playing="Uno", options={"wins": "highest"})
    log.record("g", "table: scores 3 9", "table: end")
    other_browser.open(f"{served.url}/#view=season")
    other_browser.tap("Cy")
    other_browser.shows("1 won of 1 game", ".headlines")
    other_browser.tap("Recap")
    other_browser.tap("Uno: Cy won")
    other_browser.shows("Send to BG Stats", "dialog")
    corner = "return [...document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data]"
    assert other_browser.run(corner)[3] == 255


def test_the_app_records_keeps_and_judges_a_game_with_its_host_gone(other_browser, hosted):
    other_browser.open(hosted.url)
    other_browser.shows("Ready for use offline.", "#app")
    hosted.stop()
    for key in ("New game", "Pig"):
        other_browser.tap(key)
    other_browser.run("document.querySelector('dialog input[required]').value = 'Ann, Bob'")
    other_browser.run("document.querySelector('dialog input[maxlength=\"90\"]').value = 'g'")
    other_browser.tap("Start")
    other_browser.shows("✓ Saved", ".saved")
    for key in ("Die 3", "Die 5"):
        other_browser.tap(key)
    other_browser.shows("Ann: roll 5", "#app")
    other_browser.shows("✓ Saved", ".saved")

    other_browser.open("about:blank")
    other_browser.open(f"{hosted.url}#game=g&view=replay&at=2")
    other_browser.shows("2 / 2", "#app .counter")
    eventually(lambda: other_browser.run("return !document.getElementById('cover')"))
    other_browser.tap("What if?")
    other_browser.shows("exact", "dialog")
