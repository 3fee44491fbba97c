"""Reviews, what-ifs, the wait for them and live chances, in real Chromium."""

import re

import pytest
from helpers import ROOT, rules_file
from phones import held, until
from playwright.sync_api import expect

from tablelog.replay import add_rules, chances, review

SMALL = {"width": 360, "height": 640}
SOLVING = {"jobs": [{"doing": "Solving Pig", "done": 3, "total": 4}]}


@pytest.fixture
def pig(log):
    """Ann stops too soon at 12, and Bob at 18."""
    log.import_file(ROOT / "samples/pig.tlog", name="g")
    return log


@pytest.fixture
def young_pig(log):
    log.new("g", rules="pig", players="Ann, Bob", options={"goal": 10})
    return log


def ann_s_chance(log):
    return f"{chances(log, 'g').win['Ann'].p:.1%}"


@pytest.mark.parametrize("is_exported", [False, True])
def test_a_blunder_is_marked_and_a_tap_shows_the_better_choice(pig, cli, served, phone, tmp_path, is_exported):
    cli("export", "g", "-o", tmp_path / "g.html")
    page = (tmp_path / "g.html").as_uri() if is_exported else f"{served.url}/"
    viewer = phone(f"{page}#game=g&branch=main&view=replay", offline=is_exported, **SMALL)
    expect(viewer.page.locator(".moves .grade")).to_have_text(["?? blunder"] * 2)
    viewer.page.locator(".marker").last.click()
    viewer.shows("Roll was best, by 23.2 points of win chance. Stop keeps 22. Rolling loses the 22", ".better")
    expect(viewer.page.locator(".better")).to_be_in_viewport(ratio=1)
    viewer.page.locator(".moves .grade").first.click()
    viewer.shows("Roll was best, by 9.2", ".better")
    found = review(pig, "g")
    bob = found.players["Bob"]
    viewer.shows(f"1 blunderLuck gave {bob.luck:.0%} of a winChoices cost {bob.cost:.0%} of a win", ".accounts")
    viewer.shows(found.method, ".study")
    expect(viewer.page.locator(".moves :is(.grade, .verdict)")).to_have_count(len(found.choices))


def test_the_exported_review_stays_on_its_own_branch(pig, cli, phone, tmp_path):
    pig.branch("g@20", "b")
    cli("export", "g", "-o", tmp_path / "g.html")
    viewer = phone(f"{(tmp_path / 'g.html').as_uri()}#branch=b")
    viewer.shows("20 / 20", ".counter")
    assert viewer.page.locator(".grade, .study").count() == 0


def test_marks_go_when_the_line_changes(pig, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=replay&at=18")
    viewer.shows("Roll was best", ".better")
    pig.undo("g")
    viewer.shows("Review the game so far", ".study")
    assert (viewer.page.locator(".grade").count(), viewer.page.text_content(".better")) == (0, "")


def test_an_exact_what_if_has_no_interval_and_says_so(pig, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=replay&at=18")
    viewer.tap("What if?")
    viewer.shows("Bob: rollbetter by 23.2", "dialog")
    viewer.shows("exactRolling loses the 22 one time in six.", "dialog")
    viewer.shows("Solved exactly", "dialog .basis")
    assert not re.search(r"±|\d to \d", viewer.page.inner_text("dialog"))


def test_a_played_roll_is_one_row(pig, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=replay&at=22")
    viewer.tap("What if?")
    viewer.shows("Ann chose to roll: 91%; the 1 made it 45%", "dialog")
    expect(viewer.page.locator(".alternatives li")).to_have_count(2)


@pytest.fixture
def sampled(log):
    """Ann stops at once in a game too long to solve, which is not reviewed unless that is asked for."""
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.record("g", "1 stop")
    return log


IN_FULL = re.compile(r"/(whatif|review)\?(?!.*rough=1)")


@pytest.mark.needs_a_server
def test_a_what_if_shows_a_first_look_and_sharpens_it_without_moving_a_key(sampled, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=replay&at=2", **SMALL)
    requests = held(viewer.page, IN_FULL)
    viewer.tap("What if?")
    viewer.shows("no verdict yet", "dialog")
    viewer.shows("Stop keeps 1.", "dialog")
    place = viewer.key("Branch with Ann: roll").bounding_box()
    until(viewer.page, lambda: len(requests) >= 1)
    requests[0].continue_()
    viewer.shows("Roll was better.", "dialog .headline")
    assert viewer.key("Branch with Ann: roll").bounding_box() == place


@pytest.mark.needs_a_server
def test_a_review_that_is_stopped_keeps_its_first_look_and_can_be_tried_again(sampled, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=replay")
    requests = held(viewer.page, IN_FULL)
    viewer.tap("Review the game so far")
    until(viewer.page, lambda: len(requests) >= 1)
    requests[0].fulfill(status=422, json={"code": "limit", "message": "It took too long."})
    viewer.shows("First look only. It took too long.", ".study")
    expect(viewer.page.locator(".study .chart")).to_be_visible()
    viewer.tap("Try again")
    until(viewer.page, lambda: len(requests) >= 2)
    requests[1].continue_()
    viewer.shows("Luck against skill", ".study")


def test_an_interval_that_was_cut_short_is_given_by_its_ends(served, phone):
    words = phone(served.url).page.evaluate("""async () => {
      const { amountText } = await import("./replay/figures.js");
      const rough = amountText({ p: 0.97, low: 0.92, high: 1 }, "win");
      const worse = amountText({ p: -0.98, low: -1, high: -0.9 }, "win");
      return [worse, rough, amountText({ p: 3, low: 2, high: 4 }, "points")];
    }""")
    assert words == [
        "98.0 (90.0 to 100.0) points of win chance",
        "97.0 (92.0 to 100.0) points of win chance",
        "3.0 ± 1.0 points",
    ]


@pytest.mark.needs_a_server
def test_yahtzee_is_judged_in_points_until_win_chances_are_asked_for(log, served, phone):
    log.import_file(ROOT / "samples/yahtzee.tlog", name="g")
    keep = next(choice.at for choice in review(log, "g").choices if "keep" in choice.played)
    viewer = phone(f"{served.url}/#game=g&view=replay&at=13", **SMALL)
    viewer.page.route("**/review?*wins=1", lambda route: route.continue_(url=f"{route.request.url}&games=2&bot=random"))
    viewer.shows("Filling fives was best, by 14.5 points.", ".better")
    viewer.shows("Expected final scores", ".study")
    assert "%" not in viewer.page.inner_text(".study")
    viewer.tap("Show win chances")
    viewer.shows("100%", ".study .chart")

    viewer.page.get_by_label("Position").fill(str(keep))
    viewer.tap("What if?")
    viewer.shows("expects", "dialog")
    lines = viewer.page.locator(".alternatives li")
    assert lines.count() == 6
    viewer.tap(re.compile("^Show all"))
    assert lines.count() > 20


@pytest.mark.needs_a_server
def test_a_long_preparation_shows_its_progress_and_is_no_error(pig, served, phone):
    viewer = phone("about:blank")
    page, reviews = viewer.page, held(viewer.page, "**/review?*")
    page.clock.install()
    page.route("**/preparation?*", lambda route: route.fulfill(json=SOLVING))
    page.goto(f"{served.url}/#game=g&view=replay")
    viewer.shows("Solving Pig…", ".study")
    expect(page.locator(".study progress")).to_have_js_property("value", 0.75)
    for _ in range(4):
        page.clock.fast_forward(50_000)
        page.wait_for_timeout(700)
    assert len(reviews) == 1
    reviews[0].continue_()
    viewer.shows("Luck against skill", ".study")


@pytest.mark.needs_a_server
def test_the_viewer_is_saved_with_its_review_after_a_wait_that_is_shown(pig, served, phone):
    viewer = phone(f"{served.url}/#game=g&view=audit")
    exports = held(viewer.page, "**/export?*")
    viewer.page.route("**/preparation?*", lambda route: route.fulfill(json=SOLVING))
    viewer.page.get_by_role("link", name="Viewer in one file").click()
    viewer.shows("Solving Pig…", ".exporting")
    with viewer.page.expect_download() as download:
        exports[0].continue_()
    assert download.value.suggested_filename == "g.html"
    assert '"grade":"blunder"' in download.value.path().read_text("utf-8")


@pytest.mark.needs_a_server
def test_live_chances_are_off_until_asked_for_then_follow_the_game_and_are_remembered(young_pig, served, phone):
    watcher, asked = phone("about:blank"), []
    watcher.page.on("request", lambda request: "/chances" in request.url and asked.append(request))
    watcher.page.goto(f"{served.url}/#game=g&view=replay")
    watcher.shows("0 / 0", ".counter")
    watcher.page.wait_for_timeout(500)
    assert not asked
    watcher.tap("Live chances")
    watcher.shows(f"Ann{ann_s_chance(young_pig)}", ".prospects")
    watcher.page.reload()
    young_pig.record("g", "6")
    watcher.shows(f"Ann{ann_s_chance(young_pig)}", ".prospects")


@pytest.mark.needs_a_server
def test_live_chances_show_no_old_figures_cancel_old_requests_and_move_no_key(young_pig, served, phone):
    scribe, ended = phone(f"{served.url}/#game=g&view=record", **SMALL), []
    page = scribe.page
    scribe.shows("Saved")
    place = scribe.key(2).bounding_box()
    scribe.tap("Live chances")
    scribe.shows("%", ".prospects")
    box = page.locator(".prospects").bounding_box()
    requests = held(page, "**/chances?*")
    page.on("requestfailed", lambda request: ended.append(request.url))
    scribe.tap(2)
    until(page, lambda: len(requests) >= 1)
    assert "%" not in page.inner_text(".prospects")
    assert page.locator(".prospects").bounding_box()["height"] == box["height"]
    scribe.tap(3)
    until(page, lambda: len(requests) >= 2)
    assert requests[0].request.url in ended
    requests[1].continue_()
    scribe.shows(f"Ann{ann_s_chance(young_pig)}", ".prospects")
    assert scribe.key(2).bounding_box() == place
    served.stop()
    expect(page.locator(".prospects")).not_to_contain_text("%")
    served.start()


def test_a_game_with_no_referee_has_no_live_chances(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob")
    viewer = phone(f"{served.url}/#game=g&view=replay")
    viewer.shows("0 / 0", ".counter")
    expect(viewer.key("Live chances")).to_have_count(0)


def test_a_game_without_dice_has_no_die_keys(log, served, phone, tmp_path):
    add_rules(rules_file(tmp_path / "moves.py", "await play.offer(Choose(player, 'move', ['up', 'down']))"))
    log.new("g", rules="moves", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    expect(scribe.key(1)).to_have_count(0)
