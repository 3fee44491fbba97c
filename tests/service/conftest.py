"""Real Chromium, a real server, and phones to tap on."""

import os
import re
import shutil

import pytest
from helpers import GOBLINS, Served
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_BROWSER") else pytest.skip
        give_up("the page was not tested: there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def served(db):
    with Served(db) as server:
        yield server


class Phone:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def key(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names, within="body", wait=True):
        """A number is a die key. Unless told not to, wait until each tap is saved."""
        for name in names:
            self.key(f"Die {name}" if isinstance(name, int) else name, within).click()
            self.taps += 1
            if wait and self.page.locator(".saved").count():
                self.shows(re.compile("Saved|Mid-roll"), ".saved")

    def shows(self, text, within="#app"):
        expect(self.page.locator(within)).to_contain_text(text)


@pytest.fixture
def phone(browser):
    """Opens a URL on a new device. No page may raise an error or break its content security policy."""
    contexts, faults = [], []

    def open_page(url, width=390, height=740, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(url)
        return Phone(page)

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
