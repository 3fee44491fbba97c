"""An update is whole or absent, and disturbs nobody."""

import pytest
from devices import get, post, started, until_ready_for_offline
from versions import another_version, version_of

# It gives the state in which the update's install ends.
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return installing.state;
}"""
BREAK_THE_FIRST = """window.Worker = class extends Worker {
  constructor(url, options) {
    super(document.querySelector("meta[name=version]") ? url : "no-such-worker.js", options);
  }
}"""


@pytest.fixture
def scribe(device):
    """In the middle of a game, in the first version."""
    phone = device.open()
    until_ready_for_offline(phone)
    post(phone, "games", name="g", rules="kirkbuzzer", players=["Ann", "Bob", "Cy"])
    phone.page.evaluate("location.hash = 'game=g&view=record'")
    phone.tap(3)
    return phone


def test_an_update_waits_until_no_tab_is_recording_and_opens_the_old_log(scribe, device, hosted, tmp_path):
    hosted.folder, hosted.asked = another_version(hosted.folder, tmp_path / "second"), []
    assert scribe.page.evaluate(UPDATE) == "installed"
    assert set(hosted.asked) == {"service-worker.js", "", "python/python_calamine.zip"}
    other = device.open("#")
    scribe.tap(5)
    assert (version_of(scribe), version_of(other)) == ("first", "first")

    other.page.close()
    with scribe.page.expect_event("load"):
        scribe.page.get_by_role("link", name="All games").click()
    assert version_of(started(scribe)) == "second"
    assert get(scribe, "games/g/state")["length"] == 2


def test_a_version_that_cannot_start_takes_an_update_even_in_a_game(scribe, device, hosted, tmp_path):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE) == "installed"
    scribe.page.add_init_script(BREAK_THE_FIRST)
    scribe.page.reload(wait_until="commit")
    scribe.page.wait_for_selector("meta[name=version]", state="attached")
    started(scribe).tap(5)


def test_an_update_with_a_file_missing_or_from_another_version_is_not_taken(scribe, device, hosted, tmp_path):
    first, hosted.folder = hosted.folder, another_version(hosted.folder, tmp_path / "second")
    hosted.withheld = {extra := "python/python_calamine.zip"}
    assert scribe.page.evaluate(UPDATE) == "redundant"
    hosted.withheld = set()
    (hosted.folder / extra).write_bytes((first / extra).read_bytes())
    assert scribe.page.evaluate(UPDATE) == "redundant"
    scribe.page.reload()
    assert version_of(started(scribe)) == "first"
    scribe.tap(5)
