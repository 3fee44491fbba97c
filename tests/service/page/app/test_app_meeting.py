"""Backups, installing, links and other people's rules, in the built app."""

import json
import random

import pytest
from attrs import evolve
from devices import get, post, started
from helpers import ROOT
from phones import open_phone
from playwright.sync_api import expect

from tablelog.events import Start
from tablelog.replay import Logbook
from tablelog.replay.exchange import links
from tablelog.replay.logbook import store_of
from tablelog.replay.store.journal import Batch

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile Safari/604.1"
# The share sheet fails with `window.sheetError`, if there is one. Storage is persistent once `window.isPersistent`.
BROWSER = """
navigator.canShare = () => true;
navigator.share = async (data) => {
  if (window.sheetError) throw new DOMException("", window.sheetError);
  window.shared = data;
};
navigator.storage.persisted = async () => Boolean(window.isPersistent);
navigator.storage.persist = async () => void (window.wasAskedToPersist = true);
"""
OFFER_TO_INSTALL = """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: async () => dispatchEvent(new Event("appinstalled")),
}))"""
# Rules that say in the console when they run. A bare carriage return ends a comment, so what follows it is code.
SOURCE = "# <b>Harmless</b>\u202e\rimport js; js.console.log('the rules ran')\n"
SOURCE += (ROOT / "replay/rulebooks/starter.txt").read_text("utf-8")


@pytest.fixture
def app(browser, hosted):
    """Opens the app on a new phone."""
    contexts, faults = [], []

    def open_app(place="", **settings):
        contexts.append(browser.new_context(viewport={"width": 375, "height": 553}, **settings))
        contexts[-1].add_init_script(BROWSER)
        return started(open_phone(contexts[-1], hosted.url + place, faults))

    yield open_app
    for context in contexts:
        context.close()
    assert faults == []


def choose(phone, path):
    phone.tap("Import")
    phone.page.get_by_label("File").set_input_files(path)


def follow(phone, name):
    phone.page.get_by_role("link", name=name, exact=True).click()


def test_safari_is_led_to_install_and_its_games_go_by_a_backup_that_counts_only_when_it_is_made(app, friday, tmp_path):
    luck = random.Random(1)
    friday.new("long", rules="pig", players="Ann, Bob")
    friday.record("long", *(f"note {luck.randbytes(5000).hex()}" for _ in range(850)))
    assert friday.path.stat().st_size > 8 * 2**20, "more than a server takes"
    phone = app(user_agent=IPHONE)
    phone.shows("before your first game", ".install")
    phone.shows("Add to Home Screen", ".install")
    expect(phone.key("Back up")).to_be_hidden()
    choose(phone, friday.path)
    phone.shows("2 new, 0 updated, 0 unchanged", "dialog")
    phone.tap("Import", "Close", within="dialog")
    phone.shows("choose the backup", ".install")
    assert phone.page.evaluate("window.wasAskedToPersist")

    phone.page.evaluate("window.sheetError = 'AbortError'")
    phone.tap("Back up")
    phone.shows("no backup was made", ".backup")
    phone.shows("Never backed up", ".backup")
    phone.page.evaluate("window.sheetError = ''")
    phone.tap("Back up")
    phone.shows("Nothing has changed since", ".backup")
    assert phone.page.evaluate("shared.files[0].slice(0, 6).text()") == "SQLite"

    post(phone, "games/friday/entries", line="note on the phone")
    phone.shows("have changed since", ".backup")
    phone.page.evaluate("window.sheetError = 'NotAllowedError'")
    with phone.page.expect_download() as download:
        phone.tap("Back up")
    phone.shows("Nothing has changed since", ".backup")
    merged = friday.import_file(download.value.path())
    assert (merged.new, merged.updated, merged.unchanged) == (0, 1, 1)
    assert friday.audit("friday").seal == get(phone, "games/friday/seal")["seal"]

    phone.page.evaluate("Object.defineProperty(navigator, 'standalone', { value: true })")
    expect(phone.page.locator(".install")).to_be_hidden()


def test_a_link_replays_with_no_write_is_kept_once_and_can_be_passed_on(app, hosted, friday):
    link = f"#game=~{links.pack(store_of(friday), 'friday')}"
    phone = app(link)
    phone.shows("friday", "h1")
    follow(phone, "Audit")
    phone.shows(seal := friday.audit("friday").seal)
    assert get(phone, "games")["games"] == []
    phone.tap("Keep")
    phone.pause()  # The next key is where Keep was.
    follow(phone, "Open it")
    follow(phone, "More")
    phone.tap("Share the game", "Share the link")
    assert phone.page.evaluate("shared.url") == hosted.url + link
    phone.tap("Send it as a file")
    assert phone.page.evaluate("shared.files[0].text()") == friday.export("friday", "jsonl")

    for pasted, shown in ((link[:-40], "The link is cut short"), (f"{link[:70]} {link[70:]}", "came in a link")):
        phone.page.goto(f"{hosted.url}#")
        phone.tap("Import")
        phone.page.get_by_label("Or paste a link").fill(hosted.url + pasted)
        phone.tap("Open")
        phone.shows(shown)
    phone.tap("Keep")
    phone.shows("You have all of it already")
    assert (len(get(phone, "games")["games"]), get(phone, "games/friday/seal")["seal"]) == (1, seal)
    assert not any("~" in path for path in hosted.asked)

    post(phone, "games", name="long", rules="pig", players=["Ann", "Bob"])
    for seed in range(10):
        post(phone, "games/long/entries", line=f"note {random.Random(seed).randbytes(5000).hex()}")
    phone.page.goto(f"{hosted.url}#game=long&view=more")
    phone.tap("Share the game")
    phone.shows("too large for a link", "dialog")
    expect(phone.key("Send it as a file")).to_be_visible()

    phone.page.goto(f"{hosted.url}#")
    phone.shows("may delete your games", ".install")
    phone.page.evaluate("window.isPersistent = true")
    expect(phone.page.locator(".install")).to_be_hidden()
    phone.page.evaluate(f"window.isPersistent = false; {OFFER_TO_INSTALL}")
    phone.tap("Install")
    expect(phone.page.locator(".install")).to_be_hidden()


def packed_game_under(source, tmp_path):
    """A stored game can hold any source, although one from a file never has a carriage return."""
    (path := tmp_path / "theirs.py").write_text(SOURCE[SOURCE.index("from tablelog") :], "utf-8")
    with Logbook(":memory:") as log:
        log.new("g", rules=path, players="Ann, Bob")
        log.record("g", "5 stop")
        journal, batch = store_of(log).journal("g"), Batch(0, "")
        for row in map(journal.rows.__getitem__, range(1, journal.last + 1)):
            batch.add(evolve(row, header=evolve(row.header, source=source)) if isinstance(row, Start) else row)
        return links.pack(store_of(log), store_of(log).add("theirs", batch).name)


def test_rules_from_a_link_or_a_file_run_only_after_their_source_is_shown_and_agreed_to(app, hosted, tmp_path):
    phone, runs = app(), []
    phone.page.on("console", lambda message: "the rules ran" in message.text and runs.append(message))
    phone.page.goto(f"{hosted.url}#game=~{packed_game_under(SOURCE, tmp_path)}")
    phone.shows("Keep it to read its rules")
    phone.tap("Keep")
    phone.pause()  # The next key is where Keep was.
    follow(phone, "Open it")
    follow(phone, "Record")
    phone.shows("tap “Read the rules”")
    follow(phone, "Read the rules")
    lines = phone.page.locator(".source li")
    expect(lines.first).to_have_text("# <b>Harmless</b>U+202E")
    expect(lines.nth(1)).to_contain_text("import js")
    phone.tap("Not now")
    follow(phone, "Read the rules")
    phone.shows("delete all your games")
    assert runs == []
    phone.tap("Trust these rules")
    follow(phone, "Record")
    phone.tap(3)
    assert (len(runs), phone.page.get_by_text("Read the rules").count()) == (1, 0)

    (path := tmp_path / "Mine.py").write_text(f"{SOURCE}# Another version.\n", "utf-8")
    phone.page.goto(f"{hosted.url}#")
    choose(phone, path)
    expect(lines.last).to_have_text("# Another version.")
    assert (len(runs), "mine" in [each["name"] for each in get(phone, "rules")]) == (1, False)
    phone.tap("Trust and add", "Start a game", within="dialog")
    phone.page.get_by_label("Players", exact=False).first.fill("Ann, Bob")
    phone.tap("Start", within="dialog")
    phone.tap(4)
    assert (len(runs), get(phone, "games")["games"][-1]["rules"]) == (2, "mine")

    (path := tmp_path / "ours.json").write_text(json.dumps({"rules": "kirkbuzzer", "options": {"rounds": 8}}))
    phone.page.goto(f"{hosted.url}#")
    choose(phone, path)
    phone.tap("Add", "Start a game", within="dialog")
    expect(phone.page.get_by_label("Rounds").first).to_have_value("8")
