"""Nothing that the app has called saved is lost, or stored twice."""

import random
import re

import pytest
from devices import get, post, until_ready_for_offline
from helpers import ROOT
from playwright.sync_api import expect
from versions import another_version

from tablelog.replay import Logbook

# Each tap is a score of its own, made through the page's queue. It is reported once the screen says that it is saved.
SCRIBE = """async ([game, first, seed]) => {
  const outbox = (await import("./entry/outbox.js")).outboxOf(game, "main");
  const isSaved = () => !outbox.queue.taps.length && document.querySelector(".saved").textContent === "✓ Saved";
  (async () => {
    for (let number = first; ; ) {
      const burst = Array.from({ length: 1 + ((number + seed) % 3) }, () => number++);
      for (const each of burst) outbox.add({ line: `Ann: score ${each}` });
      while (!isSaved()) await new Promise((resolve) => setTimeout(resolve, 2));
      console.log(`saved ${burst.join(" ")}`);
    }
  })();
}"""


def recording(phone, game="g", rules="freeform"):
    if game not in [each["name"] for each in get(phone, "games")["games"]]:
        post(phone, "games", name=game, rules=rules, players=["Ann", "Bob", "Cy"])
    phone.page.evaluate(f"location.hash = 'game={game}&view=record'")
    phone.shows("✓ Saved", ".saved")
    return phone


def entries(phone, game="g"):
    return [told["entry"] for turn in get(phone, f"games/{game}/story")["turns"] for told in turn["entries"]]


def limit_storage(device, phone, room):
    """Leave `room` bytes free, or with None as much as usual."""
    session, origin = device.context.new_cdp_session(phone.page), {"origin": re.match("http://[^/]*", device.url)[0]}
    used = session.send("Storage.getUsageAndQuota", origin)["usage"]
    session.send("Storage.overrideQuotaForOrigin", origin if room is None else origin | {"quotaSize": used + room})


@pytest.mark.parametrize("meanwhile", ["nothing", "a full store", "a second tab", "an update"])
def test_every_saved_tap_is_there_once_whenever_the_browser_is_killed(device, hosted, tmp_path, request, meanwhile):
    chance, saved = random.Random(meanwhile), {"g": [], "h": []}
    for life in range(request.config.getoption("--kills") + 1):
        games = ["g", "h"] if meanwhile == "a second tab" else ["g"]
        tabs = {game: recording(device.open("#game=g&view=replay" if life else ""), game) for game in games}
        for game, tab in tabs.items():
            scores = [int(entry.split()[-1]) for entry in entries(tab, game)]
            assert scores == sorted(set(scores))
            assert set(scores) >= set(saved[game])
            assert get(tab, f"games/{game}/audit")["ok"]
        if life == request.config.getoption("--kills"):
            break
        if meanwhile == "an update":
            until_ready_for_offline(tabs["g"])
            hosted.folder = another_version(hosted.folder, tmp_path / f"version {life}")
        for game, tab in tabs.items():
            with tab.page.expect_console_message(lambda message: message.text.startswith("saved")):
                tab.page.on("console", lambda message, game=game: saved[game].extend(numbers_in(message.text)))
                tab.page.evaluate(SCRIBE, [game, 1 + 1000 * life, life])
        if meanwhile == "a full store":
            limit_storage(device, tab, chance.randrange(100_000))
        if meanwhile == "an update":
            tab.page.evaluate("dispatchEvent(new Event('online'))")
        tab.page.wait_for_timeout(chance.uniform(0, 700))
        device.kill()
    assert saved["g"]


def numbers_in(report):
    return [int(word) for word in report.split()[1:]] if report.startswith("saved") else []


def test_a_tap_that_does_not_fit_is_not_called_saved_and_goes_in_once_there_is_room(device):
    scribe = device.open()
    until_ready_for_offline(scribe)
    limit_storage(device, scribe, 1_000_000)
    recording(scribe, rules="kirkbuzzer").tap(3)
    device.kill()  # Chromium goes by the room that it last saw, for a while.
    scribe = device.open("#game=g&view=record")
    limit_storage(device, scribe, -1_000_000)
    scribe.tap(5, wait=False)
    scribe.shows("storage is full")
    expect(scribe.page.locator(".saved")).not_to_contain_text("✓ Saved")
    assert entries(scribe) == ["Ann: roll 3"]
    limit_storage(device, scribe, None)
    scribe.shows("✓ Saved", ".saved")
    assert entries(scribe) == ["Ann: roll 3", "Ann: roll 5"]


def test_two_tabs_record_one_game_and_lose_no_race(device):
    first = recording(device.open(), rules="kirkbuzzer")
    second = device.open("#game=g&view=record")
    first.tap(3)
    second.shows("Ann: roll 3")
    second.tap(5)
    race = """(tab) => { window.race = import("./base/api.js").then(async ({ post }) => {
      for (let number = 0; number < 20; number++) await post("games/g/entries", { line: `note ${tab}${number}` });
    }) }"""
    for name, tab in (("a", first), ("b", second)):
        tab.page.evaluate(race, name)
    for tab in (first, second):
        tab.page.evaluate("race")
    assert entries(first) == entries(second)
    assert (entries(first)[:2], len(set(entries(first)))) == (["Ann: roll 3", "Ann: roll 5"], 42)
    assert get(first, "games/g/audit")["ok"]


def test_the_released_layout_of_the_browser_s_storage_opens_with_the_same_seals(device, hosted, tmp_path):
    (copy := tmp_path / "old.db").write_bytes((ROOT / "tests/fixtures/format-1/log.db").read_bytes())
    device.store(copy, hosted)
    phone = device.open()
    with Logbook(copy) as log:
        seals = {game.name: log.audit(game.name).seal for game in log.games()}
    assert len(seals) > 1
    assert {name: get(phone, f"games/{name}/seal")["seal"] for name in seals} == seals
