"""Replay, what-if and the exported file, in real Chromium."""

import re

from helpers import ROOT, Served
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
    viewer.shows("“Cy: roll” beat “Cy: stop”", ".study")
    viewer.tap("What if?")
    viewer.shows("better by", "dialog")
    viewer.tap("Branch with Cy: roll")
    viewer.shows("from @8", ".side")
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
