"""What if?, the tree of branches and Compare, in real Chromium."""

import re

import pytest
from helpers import ROOT, entries, new_at_version
from playwright.sync_api import expect

from tablelog.replay import play
from tablelog.service.exports import viewer as viewer_file


def branch_with(viewer, line):
    viewer.page.get_by_label("Branch with any line").fill(line)
    viewer.page.keyboard.press("Enter")


def branch_names(log, game="friday"):
    return [branch.name for branch in log.branches(game)]


def test_a_branch_on_a_roll_owes_that_roll_and_bots_make_it(log, served, phone):
    log.import_file(ROOT / "samples/kirkbuzzer.tlog", name="g")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=30")
    viewer.tap("What if?", "Branch with Bob: roll")
    viewer.shows(re.compile("owe"), ".status")
    viewer.tap("Let bots finish")
    viewer.shows("simulated", ".now")
    told = [told.entry for turn in log.replay("g/what-if 30").turns for told in turn.entries]
    assert told[29].startswith("Bob: roll")


def test_a_refused_line_makes_no_branch_and_the_refusal_is_in_sight(log, served, phone):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=80", 667, 331)
    viewer.tap("What if?")
    viewer.shows("Intervals are 95%", "dialog")
    branch_with(viewer, "Nobody: roll")
    expect(viewer.page.locator("dialog .problem")).to_be_in_viewport(ratio=0.9)
    assert branch_names(log, "g") == ["main"]


def test_a_branch_says_that_its_origin_was_corrected_and_carries_it_over(friday, served, phone):
    friday.branch("friday@6", "b")
    friday.amend("friday@2", "Ann: roll 6")
    viewer = phone(f"{served.url}/#game=friday&branch=b&view=replay")
    viewer.shows("from @6; main was since corrected at @2", ".side")
    viewer.tap("Carry it over")
    expect(viewer.page.locator(".carry")).to_be_hidden()
    assert entries(friday, "friday/b")[1] == "Ann: roll 6"


def test_an_archived_what_if_does_not_block_a_new_one(friday, served, phone):
    friday.branch("friday@8", "what-if 9")
    friday.archive("friday/what-if 9")
    viewer = phone(f"{served.url}/#game=friday&view=replay")
    viewer.tap("What if?", "Branch with Cy: roll")
    viewer.shows("what-if 9 2", ".bar")
    expect(viewer.page.locator(".tree a")).to_have_text(["main", "what-if 9 2"])


@pytest.mark.parametrize(("second", "made"), [("Cy: roll 2", 1), ("Cy: roll 3", 2)])
@pytest.mark.needs_a_server
def test_after_a_lost_reply_the_same_line_branches_once_and_another_gets_its_own(friday, served, phone, second, made):
    viewer = phone(f"{served.url}/#game=friday&view=replay")
    viewer.tap("What if?")
    viewer.page.route("**/branches", lambda route: (route.fetch(), route.abort()), times=1)
    branch_with(viewer, "Cy: roll 2")
    viewer.shows("cannot be reached", "dialog .problem")
    branch_with(viewer, second)
    viewer.shows(second, ".now")
    assert len(branch_names(friday)) == 1 + made


def test_compare_names_an_archived_parent(friday, served, phone):
    friday.branch("friday@3", "parent")
    friday.branch("friday/parent", "child")
    friday.archive("friday/parent")
    viewer = phone(f"{served.url}/#game=friday&branch=child&view=compare")
    expect(viewer.page.locator("option:checked")).to_have_text(["parent (archived)", "child"])
    viewer.shows("The lines have the same entries")


def test_compare_says_how_many_entries_it_has_not_listed(log, served, phone):
    new_at_version(log, "g", 1, "Ann, Bob")
    log.branch("g", "b")
    log.record("g", *["Ann: score +1"] * 305)
    viewer = phone(f"{served.url}/#game=g&view=compare")
    viewer.tap("Show 5 more")
    expect(viewer.page.locator(".entries li")).to_have_count(305)


def test_the_exported_file_compares_any_two_lines_as_the_server_does(log, served, phone, tmp_path):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@20", "a")
    play(log, "g/a", seed=1)
    log.branch("g/a@40", "b")
    log.branch("g/b", "c")
    log.archive("g/b")
    (tmp_path / "g.html").write_text(viewer_file(log, "g"), "utf-8")

    def compared(page, left, right):
        viewer = phone(f"{page}#game=g&view=compare&other={left}&branch={right}")
        viewer.shows("The lines")
        return [sorted(viewer.page.locator(part).all_inner_texts()) for part in ("h2", "tr", ".entries")]

    for pair in (("a", "c"), ("c", "a"), ("a", "main"), ("b", "c")):
        assert compared((tmp_path / "g.html").as_uri(), *pair) == compared(f"{served.url}/", *pair)


def test_the_exported_file_grows_in_step_with_its_branches_once_they_are_too_many_to_pair(friday, monkeypatch):
    monkeypatch.setattr("tablelog.service.film._MOST_PAIRED", 5)
    sizes = []
    for number in range(30):
        friday.branch("friday@2", f"b{number}", instead=f"Ann: roll {number % 6 + 1}")
        sizes += [len(viewer_file(friday, "friday"))] if number % 10 == 9 else []
    assert sizes[2] - sizes[1] < 1.1 * (sizes[1] - sizes[0])


def test_a_freeform_game_has_no_bots_and_a_note_no_alternatives(log, served, phone):
    log.import_file(ROOT / "samples/freeform.tlog", name="g")
    viewer = phone(f"{served.url}/#game=g&view=replay&at=1")
    viewer.shows("table: note", ".now")
    expect(viewer.key("What if?")).to_have_count(0)
    studies = []
    viewer.page.on("request", lambda request: re.search("whatif|review", request.url) and studies.append(request))
    viewer.page.get_by_label("Position").fill("8")
    viewer.tap("What if?")
    branch_with(viewer, "Ann: roll 6 6")
    viewer.shows("Go on by hand", ".now")
    assert not re.search("bots|Win chances|Finish with", viewer.page.inner_text("#app"))
    assert studies == []
