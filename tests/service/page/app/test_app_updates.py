"""An update is whole or absent, and disturbs nobody."""

import pytest
from devices import get, post, started, until_ready_for_offline
from versions import another_version, version_of

# It says whether an update was installed. The browser's own check may have got there first.
UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const { installing } = registration;
  if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return Boolean(registration.waiting);
}"""
BREAK_THE_FIRST = """window.Worker = class extends Worker {
  constructor(url, options) {
    super(document.querySelector("meta[name=version]") ? url : "no-such-worker.js", options);
  }
}"""
KEEP_ASKING = """() => {
  const ask = () => fetch("icon.svg").then(ask, ask);
  ask(), ask();
}"""

# As a worker that is slow to wake. `held` is settled once the page asks for the task, and `letGo` sends it.
HOLD_BACK = """(task) => {
  const send = ServiceWorker.prototype.postMessage;
  window.held = new Promise((resolve) => {
    ServiceWorker.prototype.postMessage = function (...message) {
      if (message[0] !== task) return send.apply(this, message);
      ServiceWorker.prototype.postMessage = send;
      window.letGo = () => send.apply(this, message);
      resolve();
    };
  });
}"""
MISS_MESSAGES = "navigator.serviceWorker.addEventListener('message', (event) => event.stopImmediatePropagation())"
TAKE_OVER = """async () => {
  const [{ waiting }, { port1, port2 }] = [await navigator.serviceWorker.ready, new MessageChannel()];
  waiting.postMessage("take over", [port2]);
  await new Promise((resolve) => (port1.onmessage = resolve));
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


def update_at_the_list_of_games(scribe):
    """The name of the version that the page has afterwards."""
    with scribe.page.expect_event("load"):
        scribe.page.get_by_role("link", name="All games").click()
    return version_of(started(scribe))


def reload_hard(scribe, device):
    """As with Shift held down, which passes the service worker by."""
    with scribe.page.expect_event("load"):
        device.context.new_cdp_session(scribe.page).send("Page.reload", {"ignoreCache": True})


def test_an_update_waits_until_no_tab_is_recording_and_opens_the_old_log(scribe, device, hosted, tmp_path):
    hosted.asked, hosted.folder = [], another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE)
    assert set(hosted.asked) == {"service-worker.js", "", "python/python_calamine.zip"}
    other = device.open("#")
    scribe.tap(5)
    assert (version_of(scribe), version_of(other)) == ("first", "first")

    other.page.close()
    assert update_at_the_list_of_games(scribe) == "second"
    assert get(scribe, "games/g/state")["length"] == 2


def test_one_update_after_another_is_taken_at_once_by_a_busy_page_and_outlasts_it(scribe, device, hosted, tmp_path):
    first = hosted.folder
    for name in ["second", "third"]:
        hosted.folder = another_version(first, tmp_path / name)
        assert scribe.page.evaluate(UPDATE)
        scribe.page.evaluate(KEEP_ASKING)
        assert update_at_the_list_of_games(scribe) == name
        until_ready_for_offline(scribe)
        scribe.page.evaluate("location.hash = 'game=g&view=record'")
    hosted.stop()
    device.kill()
    scribe = device.open("#game=g&view=record")
    assert version_of(scribe) == "third"
    until_ready_for_offline(scribe)
    scribe.tap(5)


def test_an_update_is_not_taken_once_the_user_has_moved_on_from_the_list(scribe, hosted, tmp_path):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE)
    scribe.page.evaluate(HOLD_BACK, "may take over")
    scribe.page.get_by_role("link", name="All games").click()
    scribe.page.evaluate("held.then(() => { location.hash = 'game=g&view=record'; letGo(); })")
    scribe.tap(5, 2)
    assert version_of(scribe) == "first"
    assert update_at_the_list_of_games(scribe) == "second"


def test_no_game_can_be_opened_while_an_update_is_being_taken(scribe, hosted, tmp_path):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE)
    scribe.page.evaluate(HOLD_BACK, "take over")
    assert scribe.page.evaluate("location.hash = '', held.then(() => document.body.inert)")
    scribe.page.wait_for_selector("body:not([inert])")  # The update never came, and the page goes on without it.


def test_a_page_that_missed_an_update_loads_again_when_it_comes_back_from_the_browsers_memory(scribe, hosted, tmp_path):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE)
    scribe.page.add_init_script(MISS_MESSAGES)
    scribe.page.reload()
    started(scribe).page.evaluate(TAKE_OVER)
    assert version_of(scribe) == "first"
    with scribe.page.expect_event("load"):
        scribe.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert version_of(started(scribe)) == "second"


def test_a_hard_reload_leaves_a_page_that_works_offline(scribe, device, hosted):
    reload_hard(scribe, device)
    until_ready_for_offline(scribe)
    hosted.stop()
    assert scribe.page.evaluate("async () => (await fetch('app/worker.js', { cache: 'no-store' })).ok")


def test_a_page_that_a_hard_reload_took_from_a_newer_build_goes_back_to_the_one_in_use(
    scribe, device, hosted, tmp_path
):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    hosted.withheld = {"python/python_calamine.zip"}
    reload_hard(scribe, device)
    scribe.page.wait_for_selector("meta[name=version]", state="detached")
    started(scribe).tap(5)
    assert version_of(scribe) == "first"


def test_a_version_that_cannot_start_takes_an_update_even_in_a_game(scribe, device, hosted, tmp_path):
    hosted.folder = another_version(hosted.folder, tmp_path / "second")
    assert scribe.page.evaluate(UPDATE)
    scribe.page.add_init_script(BREAK_THE_FIRST)
    scribe.page.reload(wait_until="commit")
    scribe.page.wait_for_selector("meta[name=version]", state="attached")
    started(scribe).tap(5)


def test_an_update_with_a_file_missing_or_from_another_version_is_not_taken(scribe, device, hosted, tmp_path):
    hosted.withheld = {extra := "python/python_calamine.zip"}
    first, hosted.folder = hosted.folder, another_version(hosted.folder, tmp_path / "second")
    assert not scribe.page.evaluate(UPDATE)
    (hosted.folder / extra).write_bytes((first / extra).read_bytes())
    hosted.withheld = set()
    assert not scribe.page.evaluate(UPDATE)
    scribe.page.reload()
    assert version_of(started(scribe)) == "first"
    scribe.tap(5)
