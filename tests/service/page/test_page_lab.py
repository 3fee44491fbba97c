"""The designer's lab, in real Chromium."""

import json
import re

import pytest
from helpers import Served, rules_file
from playwright.sync_api import expect

from tablelog.replay import add_rules

LONG = {"rules": "kirkbuzzer", "players": 3, "bot": "simple", "games": 400_000}


def box(designer, label):
    return designer.page.get_by_label(label, exact=True)


def choose(designer, label, value):
    designer.page.get_by_role("combobox", name=re.compile(f"^{label}")).select_option(value)


def status(designer, served):
    return designer.page.request.get(f"{served.url}/api/lab").json()["run"]


def ask(designer, method, *arguments):
    """Make a request as the page does, of the server or of the app."""
    return designer.page.evaluate(f"all => import('./base/api.js').then((api) => api.{method}(...all))", [*arguments])


@pytest.fixture
def designer(served, phone):
    """The form is set for 40 short games."""
    designer = phone(served.url, width=360, height=640)
    designer.page.get_by_role("link", name="Lab").click()
    choose(designer, "Rules", "kirkbuzzer")
    choose(designer, "Bot", "simple")
    for label, value in {"Players": "3", "Rounds": "2", "Games": "40"}.items():
        box(designer, label).fill(value)
    return designer


def test_a_changed_number_is_set_beside_the_published_one_and_the_command_agrees(designer, cli):
    designer.hurry("Raise rounds", "Raise rounds", "Lower rounds")
    choose(designer, "Compare with", "as published")
    designer.tap("Run")
    designer.shows("kirkbuzzer for 3 players", ".report")
    command = "balance kirkbuzzer --players 3 --option rounds=3 --versus rounds=12 --bot simple --games 40 --json"
    assert json.loads(cli(*command.split()).stdout) == ask(designer, "get", "lab")["run"]["result"]
    expect(designer.page.locator(".lab")).not_to_contain_text(re.compile("tablelog [a-z]|--[a-z]"))
    expect(designer.page.locator(".report h2")).to_be_in_viewport()
    expect(designer.page.locator(".report .interval").first).to_have_css("stroke-width", "3px")
    assert designer.page.locator(".report circle").first.evaluate("dot => dot instanceof SVGCircleElement")
    with designer.page.expect_download() as download:
        designer.page.get_by_role("link", name="Save the report").click()
    assert "kirkbuzzer for 3 players" in download.value.path().read_text("utf-8")


def test_several_values_make_a_curve_and_two_such_make_a_grid(designer):
    box(designer, "Rounds").fill("12")
    designer.tap("Try several: rounds")
    expect(box(designer, "Values of rounds")).to_have_value("8,12,16")
    box(designer, "Values of rounds").fill("1..2")
    designer.tap("Run")
    expect(designer.page.locator(".report .curve").first).to_be_visible()
    designer.tap("Try several: players", "Run")
    designer.shows("rounds down its side and players along its top", ".report")
    assert designer.page.locator(".dial > button:enabled").count() == 2
    assert designer.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_form_outlasts_a_reload_and_a_result_for_other_settings_says_so(designer, served, phone):
    designer.tap("Run")
    designer.shows("40 games", ".report")
    expect(designer.page.locator(".lab-outdated")).to_be_hidden()
    designer.tap("Raise rounds")
    designer.page.reload()
    expect(box(designer, "Rounds")).to_have_value("3")
    designer.tap("Put its settings in the form")
    expect(box(designer, "Rounds")).to_have_value("2")
    expect(designer.page.locator(".lab-outdated")).to_be_hidden()
    expect(box(phone(f"{served.url}/#view=lab"), "Rounds")).to_have_value("2")


def test_kept_games_open_in_replay_and_are_listed_as_simulated(designer):
    box(designer, "Keep three games to replay").check()
    designer.tap("Run")
    designer.page.get_by_role("link", name="kirkbuzzer-closest", exact=True).click()
    designer.shows("kirkbuzzer-closest", "h1")
    designer.page.get_by_role("link", name="All games").click()
    expect(designer.page.locator(".games .tag")).to_have_text(["Simulated"] * 3)


@pytest.mark.needs_a_server
def test_a_double_tap_starts_one_playtest_which_outlasts_a_reload_and_an_outage_until_cancelled(designer, served):
    box(designer, "Games").fill("400000")
    designer.tap_twice("Run", 100)
    designer.shows("Playing", ".lab-run")
    designer.page.reload()
    designer.shows("Playing", ".lab-run")
    designer.page.context.set_offline(True)
    designer.shows("Not up to date")
    designer.tap("Cancel")
    designer.shows("cannot be reached", ".lab-run")
    designer.page.context.set_offline(False)
    expect(designer.page.locator(".stale")).to_be_empty()
    designer.tap("Cancel")
    designer.shows("Cancelled", ".lab-run")
    assert status(designer, served)["number"] == 1


@pytest.mark.needs_a_server
def test_a_restart_says_that_the_playtest_is_lost_and_the_same_number_is_not_taken_for_the_old_result(designer, served):
    designer.tap("Run")
    designer.shows("40 games", ".report")
    box(designer, "Games").fill("400000")
    designer.tap("Run")
    designer.shows("Playing", ".lab-run")
    served.stop()
    served.start()
    designer.shows("tablelog restarted", ".lab-run")
    expect(designer.page.get_by_role("link", name="Save the report")).to_be_hidden()
    box(designer, "Games").fill("30")
    designer.tap("Run")
    designer.shows("30 games", ".report")


@pytest.mark.needs_a_server
def test_a_playtest_that_was_seen_to_fail_as_the_server_stopped_is_still_called_lost(designer, served):
    box(designer, "Games").fill("400000")
    designer.tap("Run")
    designer.shows("Playing", ".lab-run")
    last_word = status(designer, served) | {"state": "failed", "problem": "The server is stopping."}
    designer.page.route("**/api/lab?", lambda poll: poll.fulfill(json={"run": last_word, "finished": None}))
    designer.shows("The server is stopping", ".lab-run")
    served.stop()
    served.start()
    designer.page.unroute("**/api/lab?")
    designer.shows("tablelog restarted", ".lab-run")


def test_a_refusal_and_a_failure_show_beside_the_form_as_text(served, phone, tmp_path):
    add_rules(rules_file(tmp_path / "mine.py", "await play.offer(Choose(player, 'move', ['up', 'down']))"))
    designer = phone(f"{served.url}/#view=lab")
    choose(designer, "Rules", "mine")
    designer.tap("Try several: players")
    box(designer, "Values of players").fill("<b>2</b>")
    designer.tap("Run")
    designer.shows("<b>2</b>", ".lab-run .problem")
    ask(designer, "post", "lab", {"rules": "mine", "players": 2, "bots": ["random"]})
    designer.shows("1 bots for 2 players", ".lab-run .problem")


@pytest.mark.needs_a_server
def test_another_person_s_playtest_is_shown_and_can_be_cancelled(designer, served):
    designer.page.request.post(f"{served.url}/api/lab", data=LONG)
    designer.shows("cancel it: kirkbuzzer for 3 players, the bot simple, 400000 games", ".lab-run")
    expect(designer.key("Run")).to_be_disabled()
    designer.tap("Cancel", "Run")
    designer.shows("40 games", ".report")


@pytest.mark.needs_a_server
def test_the_wait_for_a_bot_is_shown_until_games_are_played(designer, served):
    designer.page.request.post(f"{served.url}/api/lab", data=LONG)
    waiting = {"run": status(designer, served) | {"done": 0}}
    learning = {"jobs": [{"doing": "Learning Kirkbuzzer", "done": 3, "total": 4}]}
    designer.page.route("**/api/preparation?", lambda route: route.fulfill(json=learning))
    designer.page.route("**/api/lab?", lambda route: route.fulfill(json=waiting))
    designer.shows("Learning Kirkbuzzer…", ".lab-run")
    expect(designer.page.get_by_role("progressbar")).to_have_attribute("value", "0.75")
    designer.page.unroute("**/api/lab?")
    designer.shows("Playing", ".lab-run")


def test_a_wrong_number_behind_more_is_brought_into_sight(designer):
    choose(designer, "Rules", "goblin-tribe")
    number = designer.page.locator(".lab-fields details [type=number]").first
    expect(number).to_be_hidden()
    designer.page.locator(".lab-fields summary").click()
    number.fill("-99999")
    designer.page.locator(".lab-fields summary").click()
    designer.tap("Run")
    expect(number).to_be_focused()


@pytest.mark.needs_a_server
def test_the_watching_link_sees_the_result_and_has_no_keys(db, phone):
    with Served(db, "--lan") as served:
        recording, watching = re.findall("token=(.*)", served.printed)[:2]
        phone(f"{served.url}/?token={recording}").page.request.post(f"{served.url}/api/lab", data=LONG | {"games": 20})
        watcher = phone(f"{served.url}/?token={watching}#view=lab")
        watcher.shows("20 games", ".report")
        assert watcher.page.get_by_role("button").count() == 0


def saved_report(designer):
    with designer.page.expect_download() as download:
        designer.page.get_by_role("link", name="Save the report").click()
    return download.value.path().read_text("utf-8")


def test_a_cancelled_playtest_leaves_the_last_finished_report_on_every_device(designer, served, phone):
    designer.tap("Run")
    designer.shows("40 games", ".report")
    box(designer, "Games").fill("400000")
    designer.tap("Run")
    designer.shows("Playing", ".lab-run")
    designer.tap("Cancel")
    designer.shows("Cancelled", ".lab-run")
    assert "40 games" in saved_report(designer)
    assert "40 games" in saved_report(phone(f"{served.url}/#view=lab"))


@pytest.mark.needs_a_server
def test_the_saved_report_is_the_one_on_the_screen_when_another_device_has_run_since(designer, served):
    designer.tap("Run")
    designer.shows("40 games", ".report")
    designer.page.route("**/api/lab?", lambda route: route.abort())
    designer.page.request.post(f"{served.url}/api/lab", data=LONG | {"games": 30})
    while status(designer, served)["state"] == "running":
        designer.page.wait_for_timeout(50)
    assert "40 games" in saved_report(designer)


@pytest.mark.needs_a_server
def test_the_same_settings_after_a_restart_give_a_new_result(designer, served):
    designer.tap("Run")
    designer.shows("40 games", ".report")
    served.stop()
    served.start()
    designer.tap("Run")
    while not (run := status(designer, served)):
        designer.page.wait_for_timeout(50)
    expect(designer.page.get_by_role("link", name="Save the report")).to_have_attribute("href", re.compile(run["id"]))
