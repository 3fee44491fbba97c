"""A whole evening on a phone alone, from the first visit to the backup."""

import re

from devices import get, until_ready_for_offline
from playwright.sync_api import expect


def start(phone, title, players, **options):
    phone.tap("New game", title)
    phone.page.get_by_label("Players").first.fill(players)
    phone.page.get_by_label(re.compile("^Name")).fill(title)
    for name, value in options.items():
        phone.page.locator(f"dialog [name={name}]").evaluate("(field, value) => (field.value = value)", value)
    phone.tap("Start")
    phone.shows("✓ Saved", ".saved")


def to_the_games(phone):
    phone.page.get_by_role("link", name="All games").click()


def test_two_games_are_recorded_offline_outlive_a_kill_and_merge_into_the_command_s_log(
    device, hosted, log, cli, tmp_path
):
    scribe, asked = device.open(), []
    until_ready_for_offline(scribe)
    hosted.stop()
    device.context.on("request", lambda request: asked.append(request.url))
    start(scribe, "Kirkbuzzer", "Ann, Bob, Cy", rounds=1)
    scribe.tap(3, 5, "Stop", 2, 4, "Stop", 6, 1, "Stop")
    to_the_games(scribe)
    start(scribe, "Spades", "Ann, Bob, Cy, Dee", goal=100)
    scribe.tap(*"5161516", within=".hand-pad", wait=False)
    scribe.shows("Ann and Cy win", ".prompt")
    assert [url for url in asked if not url.startswith(hosted.url)] == []
    device.kill()

    scribe = device.open("#game=Kirkbuzzer&view=replay")
    expect(scribe.page.locator("#app .findings")).to_contain_text("Cy: stop")
    review = get(scribe, "games/Kirkbuzzer/review")
    seals = {name: get(scribe, f"games/{name}/seal")["seal"] for name in ("Kirkbuzzer", "Spades")}
    to_the_games(scribe)
    with scribe.page.expect_download() as download:
        scribe.tap("Back up")
    download.value.save_as(backup := tmp_path / "backup.db")

    log.new("at home", rules="pig", players="Ann, Bob")
    cli("import", backup)
    assert {name: log.audit(name).seal for name in seals} == seals
    assert (log.show("Kirkbuzzer").winners, log.show("Spades").winners) == (("Ann",), ("Ann", "Cy"))
    assert review["costliest"][0]["played"] == "Cy: stop"
