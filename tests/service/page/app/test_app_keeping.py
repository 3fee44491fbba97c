"""Nothing that the app has called saved is lost."""

from devices import get, post


def new_game(phone):
    post(phone, "games", name="g", rules="kirkbuzzer", players=["Ann", "Bob", "Cy"])
    phone.page.evaluate("location.hash = 'game=g&view=record'")
    phone.shows("Saved", ".saved")


def test_a_killed_app_comes_back_to_its_game(device):
    scribe = device.open()
    new_game(scribe)
    scribe.tap(3, 5)
    device.kill()
    assert get(device.open(), "games/g/state")["length"] == 2
