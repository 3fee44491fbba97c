"""Replay, what-if and the exported file, in real Chromium."""

import re
from itertools import pairwise

import pytest
from helpers import ROOT, Served, new_at_version
from playwright.sync_api import expect

from tablelog.replay import play

NASTY = "<img src=x onerror=alert(1)></script><b>"


def test_the_viewer_steps_by_keys_slider_chart_and_autoplay_and_each_position_has_a_url(log, served, phone):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=12", 1280, 800)
    viewer.shows("12 / 90", ".counter")
    for key, at in (
        ("ArrowRight", 13),
        ("ArrowDown", 15),
        ("]", 28),
        ("ArrowUp", 23),
        ("[", 8),
        ("ArrowLeft", 7),
        ("End", 90),
    ):
        viewer.page.keyboard.press(key)
        expect(viewer.page).to_have_url(re.compile(f"at={at}$"))
    viewer.page.get_by_label("Position").fill("75")
    viewer.shows("1. Snag", ".track")
    assert viewer.page.locator(".pool .new").count() == viewer.page.locator(".pool .gone").count() == 1
    viewer.page.get_by_role("img", name=re.compile("^Pools")).click(position={"x": 37, "y": 50})
    viewer.tap("Autoplay")
    viewer.shows(re.compile("^2 / 90"), ".counter")


def test_what_if_branches_lets_bots_finish_and_compares(friday, served, phone):
    viewer = phone(f"{served.url}/#game=friday&view=replay")
    viewer.shows("Roll was best, by 66.7 points of win chance. Stop keeps 7 and loses the game.", ".study")
    viewer.tap("What if?")
    viewer.shows("better by", "dialog")
    viewer.tap("Branch with Cy: roll")
    viewer.shows("from @9", ".side")
    viewer.tap("Let bots finish")
    viewer.shows("simulated", ".now")
    viewer.page.locator(".now").get_by_role("link", name="Compare").click()
    viewer.shows("The lines part at @9")
    assert friday.show("friday/what-if 9").over


def test_a_game_is_imported_audited_and_exported_in_the_page(log, served, phone):
    viewer = phone(served.url)
    viewer.tap("Import")
    viewer.page.locator("input[type=file]").set_input_files(ROOT / "samples/freeform.tlog")
    viewer.tap("Import", within="dialog")
    viewer.page.get_by_role("link", name="Open it").click(delay=450)
    viewer.page.get_by_role("link", name="Audit").click()
    viewer.shows(log.audit("freeform").seal)
    with viewer.page.expect_download() as download:
        viewer.page.get_by_role("link", name=re.compile("Notation")).click()
    assert download.value.path().read_text("utf-8") == log.export("freeform")


def test_the_exported_file_works_offline_with_its_branches_and_text_stays_text(friday, cli, tmp_path, phone, served):
    friday.rename("friday", NASTY[:-12] + "<b>", player="Ann")
    friday.record("friday", f"note {NASTY}")
    friday.branch("friday@6", "<i>b")
    play(friday, "friday/<i>b", seed=1)
    cli("export", "friday", "-o", tmp_path / "game.html")
    for url, offline in (
        ((tmp_path / "game.html").as_uri(), True),
        (f"{served.url}/#game=friday&view=replay&at=0", False),
    ):
        viewer = phone(url, offline=offline)
        viewer.shows("0 / 10", ".counter")
        viewer.tap("End")
        viewer.shows(NASTY, ".now")
        viewer.shows("<b> wins", ".status")
        viewer.page.get_by_role("link", name="<i>b").click()
        viewer.shows("simulated", ".now")
        viewer.page.get_by_role("navigation").get_by_role("link", name="Compare").click()
        viewer.shows("The lines part at")
        assert viewer.page.locator("img, #app i:not(.pool i), #app b b").count() == 0
        viewer.page.get_by_role("link", name="Audit").click()
        viewer.shows(friday.audit("friday").seal)


@pytest.mark.needs_a_server
def test_the_watching_link_sees_the_game_live_and_has_no_way_to_write(log, db, phone):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    with Served(db, "--lan") as served:
        watcher = phone(f"{served.url}/?token={re.findall('token=(.*)', served.printed)[1]}#game=g&view=record")
        watcher.shows("0 / 0", ".counter")
        log.record("g", "3 5 stop")
        watcher.shows("Ann banks 8", ".now")
        assert ("token" in watcher.page.url, watcher.key("Correct").count(), watcher.key("Die 3").count()) == (
            False,
            0,
            0,
        )


def test_replay_keeps_its_position_across_tabs(friday, served, phone):
    viewer = phone(f"{served.url}/#game=friday&view=replay")
    viewer.tap("Back an entry", "Back an entry", "Back an entry")
    viewer.page.get_by_role("link", name="Audit").click()
    viewer.shows("The audit passes")
    viewer.page.reload()
    viewer.page.get_by_role("link", name="Replay").click()
    viewer.shows("6 / 9", ".counter")


def test_a_url_may_name_a_round_or_a_turn(log, cli, served, phone, tmp_path):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    cli("export", "g", "--no-review", "-o", tmp_path / "g.html")
    for page in (f"{served.url}/", (tmp_path / "g.html").as_uri()):
        viewer = phone("about:blank")
        for position in ("r3", "r3t2", "r1"):
            viewer.page.goto(f"{page}#game=g&branch=main&view=replay&at={position}")
            viewer.shows(re.compile(f"^{log.show(f'g@{position}').at} / 90"), ".counter")
        viewer.page.goto(f"{page}#game=g&branch=main&view=replay&at=r99")
        viewer.shows("There is no position @r99")


def test_fast_stepping_rewrites_the_url_no_more_often_than_safari_allows(log, served, phone):
    log.import_file(ROOT / "samples/freeform.tlog", name="g")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=0")
    viewer.shows("The start")
    viewer.page.evaluate("""() => {
        const replace = history.replaceState.bind(history);
        window.times = [];
        history.replaceState = (...given) => { times.push(performance.now()); replace(...given); };
    }""")
    for key in ["ArrowRight", "ArrowLeft"] * 20 + ["ArrowRight"] * 7:
        viewer.page.keyboard.press(key, delay=20)
    expect(viewer.page).to_have_url(re.compile("at=7$"))
    assert min(later - time for time, later in pairwise(viewer.page.evaluate("times"))) > 30_000 / 100


def test_a_chart_has_every_player_under_a_name_of_their_own_and_no_round_0(log, served, phone):
    new_at_version(log, "g", 1, "Christopher A, Christopher B, Zero")
    log.record("g", "Christopher A: score +5", "table: round", "Christopher B: turn", "Christopher B: score +3")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=1", 375, 553)
    labels = viewer.page.locator(".chart g text")
    expect(labels).to_have_count(3)
    assert len(set(labels.all_text_contents())) == 3
    assert not re.search(r"round 0|r0", viewer.page.text_content("#app"), re.IGNORECASE)


def test_a_tap_on_a_costly_choice_or_a_chart_brings_the_table_into_sight(friday, served, phone):
    for size in ((375, 553), (667, 331)):
        viewer = phone(f"{served.url}/#game=friday&view=replay&at=0", *size)
        for far_down in (
            viewer.key(re.compile("Roll was best")).last,
            viewer.page.get_by_role("img", name=re.compile("^Win")),
        ):
            far_down.click()
            expect(viewer.page.locator(".now")).to_be_in_viewport(ratio=0.99)
            expect(viewer.page.locator(".seat").first).to_be_in_viewport(ratio=0.99)


def test_the_refusal_of_a_new_game_is_in_sight(served, phone):
    viewer = phone(served.url, 667, 331)
    viewer.tap("New game", "Kirkbuzzer")
    viewer.page.get_by_role("textbox", name="Players").fill("Ann, Ann")
    viewer.page.get_by_text("House rules").click()
    viewer.tap("Start")
    expect(viewer.page.locator("dialog .problem")).to_be_in_viewport(ratio=0.9)


def test_the_bar_is_low_and_the_games_name_can_be_read(log, served, phone):
    log.new("Friday night at the Crown", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.branch("Friday night at the Crown", "what-if 18")
    for size, height in (((375, 553), 48), ((667, 331), 36)):
        page = phone(f"{served.url}/#game=Friday night at the Crown&branch=what-if 18", *size).page
        assert page.locator(".bar").bounding_box()["height"] == height
        assert page.locator("h1 > span").evaluate("name => name.scrollWidth <= name.clientWidth")
