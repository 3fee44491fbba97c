"""Views end when they are left, say when they are stale, and catch up by themselves."""

import re

import pytest
from helpers import new_at_version
from phones import held, until
from playwright.sync_api import expect

from tablelog.replay import play

STALE = "Not up to date"


@pytest.mark.needs_a_server
def test_leaving_a_view_ends_its_review_its_polling_and_its_keys(friday, served, phone):
    friday.branch("friday@6", "b")
    play(friday, "friday/b", seed=1)
    viewer = phone(served.url)
    page, ended, asked = viewer.page, [], []
    reviews = held(page, "**/review?*")
    page.on("requestfailed", lambda request: "review" in request.url and ended.append(request.url))
    page.get_by_role("link", name="friday").click()
    until(page, lambda: len(reviews) == 1)
    page.get_by_role("link", name="b", exact=True).click()
    until(page, lambda: len(reviews) == 2 and len(ended) == 1)
    viewer.tap("Autoplay")
    page.get_by_role("link", name="All games").click()
    until(page, lambda: len(ended) == 2)
    page.on("request", lambda request: "/games/" in request.url and asked.append(request.url))
    page.keyboard.press("Home")
    page.wait_for_timeout(1500)
    assert (asked, page.url) == ([], f"{served.url}/#")


@pytest.mark.needs_a_server
def test_closing_what_if_ends_its_request(friday, served, phone):
    viewer, ended = phone(f"{served.url}/#game=friday&view=replay&at=3"), []
    asked = held(viewer.page, "**/whatif?*")
    viewer.page.on("requestfailed", lambda request: ended.append(request.url))
    viewer.tap("What if?")
    until(viewer.page, lambda: asked)
    viewer.page.keyboard.press("Escape")
    until(viewer.page, lambda: any("whatif" in url for url in ended))


@pytest.mark.kills_the_server
def test_every_view_says_when_it_is_cut_off_and_catches_up(log, served, phone):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    log.branch("g", "b")
    news = {"#": "late", "#game=g&view=replay": "Ann banks 8", "#game=g&view=compare": "Ann banks 8"}
    viewers = {place: phone(f"{served.url}/{place}") for place in (*news, "#game=g&view=audit")}
    for viewer in viewers.values():
        viewer.page.locator(".card").first.wait_for()
    served.stop(crash=True)
    for viewer in viewers.values():
        viewer.shows(f"{STALE}. The server cannot be reached.", ".stale")
        expect(viewer.page.locator(".stale")).to_be_in_viewport()
    log.record("g", "3 5 stop")
    new_at_version(log, "late", 1, "Ann, Bob")
    served.start()
    for place, viewer in viewers.items():
        viewer.shows(news.get(place) or log.audit("g").seal)
        expect(viewer.page.locator(".stale")).to_be_empty()


@pytest.mark.parametrize("part", ["session", "story"])
@pytest.mark.needs_a_server
def test_the_page_recovers_when_a_request_fails_at_load(friday, served, phone, part):
    viewer = phone("about:blank")
    viewer.page.route(f"**/{part}?*", lambda route: route.abort())
    viewer.page.goto(f"{served.url}/#game=friday&view=replay&at=3")
    viewer.shows("cannot be reached", ".stale")
    viewer.page.unroute_all()
    viewer.shows("Ann banks 8", ".now")


@pytest.mark.needs_a_server
def test_a_watcher_gets_past_a_request_that_hangs(log, served, phone):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    watcher = phone(f"{served.url}/#game=g&view=replay")
    watcher.shows("0 / 0", ".counter")
    held(watcher.page, "**/story?*", times=1)
    log.record("g", "3 5 stop")
    watcher.shows(STALE, ".stale")
    watcher.shows("Ann banks 8", ".now")
    expect(watcher.page.locator(".stale")).to_be_empty()


@pytest.mark.needs_a_server
def test_a_step_gets_its_table_after_a_request_that_hangs(friday, served, phone):
    viewer = phone(f"{served.url}/#game=friday&view=replay")
    viewer.shows("Ann wins", ".status")
    held(viewer.page, "**/state?*at=*", times=1)
    viewer.tap("Start")
    viewer.shows("cannot be reached", ".table-at")
    viewer.shows("Ann", ".status")


@pytest.mark.needs_a_server
def test_a_review_and_a_what_if_are_asked_again_after_a_restart(friday, served, phone):
    viewer = phone("about:blank")
    studies = held(viewer.page, re.compile(r"/(review|whatif)\?"), times=2)
    viewer.page.goto(f"{served.url}/#game=friday&view=replay")
    viewer.tap("What if?")
    until(viewer.page, lambda: len(studies) == 2)
    served.stop()
    for study in studies:
        study.fulfill(status=503, json={"code": "busy", "message": "The server is stopping.", "ruling": None})
    viewer.shows("Asking again", "dialog")
    served.start()
    viewer.shows("better by", "dialog")
    viewer.shows("Costliest choices", ".study")


def test_autoplay_stops_when_a_sheet_opens(friday, served, phone):
    viewer = phone(f"{served.url}/#game=friday&view=replay&at=1")
    viewer.tap("Autoplay", "Correct")
    shown = viewer.page.inner_text(".counter")
    viewer.page.keyboard.press("Escape")
    viewer.page.wait_for_timeout(2000)
    assert viewer.page.inner_text(".counter") == shown
