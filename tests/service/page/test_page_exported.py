"""The exported file puts its story together from changes, and must tell it as the server does."""

import pytest
from helpers import ROOT

from tablelog.replay import play


@pytest.mark.parametrize("sample", ["goblin-tribe", "kirkbuzzer", "freeform"])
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
