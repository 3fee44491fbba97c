"""The exported file puts its story together from changes, and must tell it as the server does."""

import pytest
from helpers import ROOT

from tablelog.replay import play


@pytest.mark.parametrize("sample", ["goblin-tribe", "kirkbuzzer", "freeform"])
@pytest.mark.needs_a_server
def test_the_exported_file_shows_what_the_server_shows(log, cli, served, phone, tmp_path, sample):
    log.import_file(ROOT / f"samples/{sample}.tlog", name="g")
    log.branch("g@12", "b")
    if sample == "freeform":
        log.record("g/b", "table: round")
    else:
        play(log, "g/b", seed=1)
    cli("export", "g", "--no-review", "-o", tmp_path / "g.html")
    shown = []
    for page in (f"{served.url}/", (tmp_path / "g.html").as_uri()):
        viewer = phone("about:blank")
        viewer.page.route("**/review?*", lambda route: route.abort())  # Or its marks would come at any moment.
        viewer.page.goto(f"{page}#game=g&branch=b&view=replay&at=11")
        viewer.shows("11 / ", ".counter")
        parts = viewer.page.locator(".side h3, .side .entries")
        chart = viewer.page.locator(".charts svg").first.locator("path, polyline")
        shown.append((parts.all_text_contents(), chart.evaluate_all("all => all.map((line) => line.outerHTML)")))
    assert all(shown[0])
    assert shown[0] == shown[1]


def test_with_scripts_off_the_file_shows_the_result_and_the_sheet(log, cli, phone, tmp_path):
    log.new("g", rules="freeform", players="<b>Ann, Bob", options={"wins": "highest"})
    log.record("g", "<b>Ann: score 31", "Bob: score 7", "table: end")
    cli("export", "g", "--no-review", "-o", tmp_path / "g.html")
    viewer = phone((tmp_path / "g.html").as_uri(), java_script_enabled=False)
    viewer.shows("<b>Ann wins")
    assert viewer.page.get_by_role("row", name="Total").inner_text().split() == ["Total", "31", "7"]


def test_the_exported_file_compares_a_turn_in_progress_as_the_server_does(log, cli, served, phone, tmp_path):
    log.new("g", rules="farkle", players="Ann, Bob")
    log.record("g", "1 5 5 2 3 3", "keep 5")
    log.branch("g@2", "b", instead="keep 1 5 5")
    cli("export", "g", "--no-review", "-o", tmp_path / "g.html")
    shown = []
    for page in (f"{served.url}/", (tmp_path / "g.html").as_uri()):
        viewer = phone(f"{page}#game=g&view=compare&branch=main&other=b")
        viewer.shows("200", ".plain-table")
        shown.append(viewer.page.locator(".plain-table").inner_text())
    assert shown[0] == shown[1]


def test_a_viewer_that_has_no_review_says_why(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob")
    log.record("g", "Ann: score 3")
    player = phone(f"{served.url}/#game=g&view=audit")
    with player.page.expect_download():
        player.page.get_by_role("link", name="Viewer in one file").click()
    player.shows("but it has no review. ", ".exporting")
