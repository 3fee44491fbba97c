"""A game against bots, on a phone alone."""

from devices import get, post
from playwright.sync_api import expect


def test_moves_are_stored_and_one_worker_makes_them_all_however_long_they_take(device):
    player = device.open()
    page, workers = player.page, []
    page.on("worker", lambda worker: workers.append(worker))
    post(
        player,
        "games",
        name="p",
        rules="kirkbuzzer",
        players=["Ann", "Bob", "Cy"],
        options={"forgiven": 2},
        practice=True,
        seat="Ann",
    )
    page.clock.install()
    page.evaluate("location.hash = 'game=p&view=play'")
    asked = page.locator(".seated.choosing:not([aria-busy])")
    expect(asked).to_be_visible()
    for _ in range(2):
        page.clock.fast_forward("05:00")
        player.tap("Stop", "Tap to hurry")
        expect(asked).to_be_visible()
    shown = page.locator(".feed li").count()
    assert len(workers) == 1
    device.kill()
    assert get(device.open(), "games/p/state")["at"] == shown
