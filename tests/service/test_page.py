"""The page in real Chromium."""

import os
import re
import shutil

import pytest
from helpers import GOBLINS, ROOT, Served
from playwright.sync_api import expect, sync_playwright

from tablelog.replay import play

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NASTY = "<img src=x onerror=alert(1)></script><b>"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_BROWSER") else pytest.skip
        give_up("the page was not tested: there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def served(db):
    with Served(db) as server:
        yield server


class Phone:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def key(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names, within="body", wait=True):
        """A number is a die key. Unless told not to, wait until each tap is saved."""
        for name in names:
            self.key(f"Die {name}" if isinstance(name, int) else name, within).click()
            self.taps += 1
            if wait and self.page.locator(".saved").count():
                self.shows(re.compile("Saved|Mid-roll"), ".saved")

    def shows(self, text, within="#app"):
        expect(self.page.locator(within)).to_contain_text(text)


@pytest.fixture
def phone(browser):
    """Opens a URL on a new device. No page may raise an error or break its content security policy."""
    contexts, faults = [], []

    def open_page(url, width=390, height=740, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(url)
        return Phone(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def table(log, served, phone):
    """Opens the recording view of a new game of Kirkbuzzer, on as many phones as it is called for."""
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    return lambda **settings: phone(f"{served.url}/#game=g&view=record", **settings)


def entries(log, ref="g"):
    return [told.entry for turn in log.replay(ref).turns for told in turn.entries if ": note" not in told.entry]


def test_a_whole_game_of_kirkbuzzer_takes_one_tap_a_die_and_one_to_stop(log, served, phone):
    real = entries(log, log.import_file(ROOT / "samples/kirkbuzzer.tlog").game)
    scribe = phone(served.url)
    scribe.tap("Rematch of kirkbuzzer")
    places = set()
    for entry in real:
        scribe.tap(*map(int, re.findall(r"\d", entry)) if "roll" in entry else ["Stop"])
        places.add(str(scribe.key("Die 1").bounding_box()))
    scribe.shows("Cy wins", ".prompt")
    assert entries(log, "kirkbuzzer 2") == real
    assert scribe.taps == 1 + sum(max(1, len(re.findall(r"\d", entry))) for entry in real)
    assert len(places) == 1
    assert scribe.page.evaluate("document.documentElement.scrollWidth") == 390


def tap_goblin_entry(scribe, entry):
    actor, verb, *words = entry.replace(":", "").split()
    chip = scribe.key(actor, ".who")
    if chip.count() and chip.get_attribute("aria-pressed") == "false":
        scribe.tap(actor, within=".who")
    if verb == "roll":
        scribe.tap(*map(int, words))
    elif verb == "draw":
        scribe.tap(*["Cards…"] * scribe.key("Cards…").count())
        suit = dict(zip("SHDC", "♠♥♦♣", strict=True)).get(words[0][-1])
        scribe.tap(*(words[0][:-1], words[0][:-1] + suit) if suit else ["Joker"], within=".choices")
    elif verb == "lend":
        scribe.tap(entry)
    else:
        move = [] if verb in ("ability", "place") else [verb.capitalize().replace("-", " ") + "…" * len(words)]
        scribe.tap(*move, *words, within=".choices")


def test_a_whole_game_of_goblin_tribe_by_taps_alone(log, served, phone):
    real = entries(log, log.import_file(ROOT / "samples/goblin-tribe.tlog").game)
    scribe = phone(served.url)
    scribe.tap("New game")
    scribe.page.get_by_label("Name").fill("g")
    scribe.tap("Start")
    scribe.shows("chooses ability")
    for entry in real:
        tap_goblin_entry(scribe, entry)
    scribe.shows("Mog wins", ".prompt")
    assert entries(log) == real


def test_initiative_by_names_an_attack_by_its_sixes_and_only_legal_moves(log, served, phone):
    log.new("g", rules="goblin-tribe", players=GOBLINS)
    log.record("g", "ability sleazy ability preacher ability connected ability trap")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.tap("Mog", "Zit", "Snag", within=".choices")
    assert (scribe.key("Brag").count(), scribe.key("Preach").count()) == (1, 0)
    scribe.tap("Talk smack…")
    assert scribe.page.locator(".choices button").all_inner_texts() == ["Snag", "Grub", "Zit", "‹ Back"]
    scribe.tap("‹ Back", "Brag", 6, "Brag", 1, "Brag", 1, "Preach", 1, 2, "1 6s", "3 6s", "Any other card")
    assert [entries(log)[4], *entries(log)[-3:]] == [
        "table: order Mog, Zit, Snag, Grub",
        "tribe: roll 6 ...",
        "invaders: roll 6 6 6 ...",
        "invaders: draw ?",
    ]


def test_undo_a_note_rulings_and_a_correction_are_at_hand(log, table):
    scribe = table()
    scribe.tap(3, 4, "Undo", 5, "Stop", "Note")
    scribe.page.keyboard.type("candle 1 fell\n")
    scribe.shows("candle 1 fell", ".last")
    scribe.tap("It happened anyway", re.compile("Out of turn"))
    scribe.tap(6, within="dialog")
    scribe.tap("It happened anyway", re.compile("^Pass"), "Record")
    scribe.tap(re.compile("Ann: roll 5"), within=".board")
    scribe.tap(6, within="dialog")
    scribe.shows("scores Ann: 8 → 9", "dialog")
    assert entries(log) == ["Ann: roll 3", "Ann: roll 6", "Ann: stop", "Cy: roll 6 ! out of turn", "Cy: pass !"]
    scribe.tap("Take it back")
    scribe.shows("Ann banks 8", ".board")


def test_a_roll_with_the_wrong_number_of_dice_needs_no_keyboard(log, served, phone):
    log.import_file(ROOT / "samples/goblin-tribe.tlog", name="g")
    log.branch("g@13", "b")
    phone(f"{served.url}/#game=g&branch=b&view=record").tap(
        "It happened anyway", re.compile("Wrong number"), 6, 6, "Done"
    )
    assert entries(log, "g/b")[-1] == "Grub: roll 6 6 ! miscounted"


def test_the_alternating_game_and_freeform_need_no_page_code_of_their_own(log, served, phone):
    log.new("a", rules="kirkbuzzer-alternating", players="Ann, Bob")
    phone(f"{served.url}/#game=a&view=record").tap(6, 1, 4, 2, "Loot some…", "Die 2, showing 4", "Loot 4", "Loot all")
    assert entries(log, "a")[-2:] == ["Ann: loot 4", "Bob: loot 1 2"]
    log.new("f", rules="freeform", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=f&view=record")
    scribe.tap("round", "Bob", "turn", 1, 1, 5, "Done", "score")
    scribe.page.get_by_label("Points").fill("250")
    scribe.tap("Record", within="dialog")
    assert entries(log, "f") == ["table: round", "Bob: turn", "Bob: roll 1 1 5", "Bob: score 250"]


def test_two_phones_and_the_command_line_see_each_other_live(log, table):
    one, other = table(), table()
    one.tap(3, 5, "Stop")
    other.shows("Ann banks 8", ".last")
    other.tap(2)
    one.shows("Bob: roll 2", ".last")
    log.record("g", "4 stop")
    for scribe in (one, other):
        scribe.shows("Bob banks 6", ".last")


@pytest.mark.parametrize(
    ("choice", "recorded"), [("Drop mine", ["Ann: roll 3"]), ("Send mine", ["Ann: roll 3", "Ann: roll 4"])]
)
def test_a_conflict_with_another_phone_is_shown_and_not_guessed_at(log, table, choice, recorded):
    one, other = table(), table()
    other.shows("Saved")
    other.page.context.set_offline(True)
    one.tap(3)
    other.tap(4, wait=False)
    other.page.context.set_offline(False)
    other.shows("Someone else recorded first", ".trouble")
    other.shows("starts with “Ann: roll 4”", ".trouble")
    assert entries(log) == ["Ann: roll 3"]
    other.tap(choice)
    assert entries(log) == recorded


def test_a_double_tap_counts_once(log, table):
    scribe = table()
    scribe.key("Die 3").dblclick()
    scribe.shows("double tap", ".last")
    scribe.tap(5)
    assert entries(log) == ["Ann: roll 3", "Ann: roll 5"]


def test_taps_made_while_cut_off_are_shown_as_unsent_and_all_arrive(log, table):
    scribe = table()
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(3, wait=False)
    scribe.shows("Tap each thing")
    scribe.tap(5, "Stop", 2, 2, 1, 1, 1, 6, "Undo", 4, wait=False)
    scribe.shows("Unsent: 3 · 5 · stop · 2 · 2 · 1 · 1 · 1 · 4", ".trouble")
    assert entries(log) == []
    scribe.page.context.set_offline(False)
    scribe.shows("Bob escapes", ".last")
    assert entries(log)[2:] == ["Ann: stop", "Bob: roll 2", "Bob: roll 2", "priest: roll 1 1 1", "Bob: roll 4"]


def test_an_answer_that_is_lost_and_a_reload_neither_lose_nor_double_an_entry(log, table):
    scribe = table()
    scribe.page.route("**/entries", lambda route: (route.fetch(), route.abort()))
    scribe.tap(3, wait=False)
    scribe.shows("cannot be reached", ".trouble")
    scribe.tap(5, wait=False)
    assert entries(log) == ["Ann: roll 3"]
    scribe.page.unroute_all(behavior="ignoreErrors")
    scribe.page.reload()
    scribe.shows("Ann: roll 5", ".last")
    assert entries(log) == ["Ann: roll 3", "Ann: roll 5"]


def test_the_server_can_crash_and_restart_in_mid_game(log, served, table):
    scribe = table()
    scribe.tap(3)
    served.stop(crash=True)
    scribe.tap(5, wait=False)
    scribe.shows("1 unsent", ".saved")
    served.start()
    scribe.shows("Ann: roll 5", ".last")
    scribe.tap("Stop")
    assert (log.show("g").scores["Ann"], log.audit("g").ok) == (8, True)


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


def test_the_keyboard_records_and_every_control_has_a_name(log, table):
    scribe = table(width=1280, height=800, color_scheme="dark")
    scribe.shows("Saved")
    scribe.page.keyboard.type("35")
    scribe.shows("Ann: roll 5", ".last")
    scribe.key("Stop").press("Enter")
    scribe.shows("Ann banks 8", ".last")
    for view in ("record", "replay", "compare", "audit"):
        scribe.page.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(scribe.page.locator(f".page-{view} main > *").first).to_be_visible()
        assert not re.search(
            r"- (button|link|slider|textbox|combobox|img)(:| \[|$)",
            scribe.page.locator("body").aria_snapshot(),
            re.MULTILINE,
        )


@pytest.fixture
def goblins(log, served, phone):
    """Snag is to move, and Grub, who is next, is Connected."""
    log.new("g", rules="goblin-tribe", players=GOBLINS)
    log.record("g", "ability sleazy ability connected ability preacher ability trap", "order Snag Grub Mog Zit")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    return scribe


def test_a_goblin_round_can_be_finished_while_cut_off_even_after_a_look_at_another_view(log, goblins):
    goblins.page.context.set_offline(True)
    goblins.tap("Brag", wait=False)
    for view in ("Replay", "Record"):
        goblins.page.get_by_role("link", name=view).click()
    goblins.shows("Tap each thing")
    goblins.tap(1, "Brag", 1, "Preach", 1, "Set traps", 1, 1, "How many 6s…", "2 6s", *[6] * 7, wait=False)
    goblins.tap("Cards…", "Any other card", "Order…", "Zit", "Mog", "Grub", wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("The order is Zit, Mog, Grub, Snag", ".last")
    assert entries(log)[-4:-1] == ["tribe: roll 6 6 ...", "invaders: roll" + " 6" * 7, "invaders: draw ?"]


def test_a_die_missed_while_cut_off_holds_the_later_taps_and_moves_none_to_another_player(log, goblins):
    goblins.page.context.set_offline(True)
    goblins.tap("Brag", wait=False)
    goblins.shows("Tap each thing")
    goblins.tap(6, "Scrap…", "Snag", 5, "Brag", 4, wait=False)
    goblins.page.context.set_offline(False)
    goblins.shows("needs more dice", ".trouble")
    goblins.tap(2, wait=False)
    goblins.shows("Grub: roll 5 2", ".last")
    goblins.tap("Send mine")
    goblins.shows("Mog: roll 4", ".last")


def test_a_die_tapped_before_the_server_has_answered_is_kept(goblins):
    waiting = []
    goblins.page.route("**/entries", lambda route: waiting.append(route), times=1)
    goblins.tap("Brag", 6, wait=False)
    goblins.shows("2 unsent", ".saved")
    waiting[0].continue_()
    goblins.shows("Snag: roll 6", ".last")


def test_undo_first_backs_out_of_a_half_made_choice_and_a_double_tap_takes_one_entry(log, goblins):
    goblins.tap("Brag", 6, "Scrap…", "Undo")
    assert (len(entries(log)), goblins.key("Brag").count()) == (7, 1)
    goblins.key("Undo").dblclick()
    goblins.shows("Snag rolls 1 die", ".prompt")
    goblins.shows("Saved", ".saved")
    assert len(entries(log)) == 6


def test_freeform_rolls_keep_their_players_while_cut_off(log, served, phone):
    log.new("g", rules="freeform", players="Ann, Bob")
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.shows("Saved")
    scribe.page.context.set_offline(True)
    scribe.tap(1, 2, "Done", "Bob", 3, "Done", "Ann", 5, "Done", wait=False)
    scribe.page.context.set_offline(False)
    scribe.shows("Ann: roll 5", ".last")
    assert entries(log) == ["Ann: roll 1 2", "Bob: roll 3", "Ann: roll 5"]


def test_six_long_names_on_a_small_phone_leave_the_pools_keys_and_tools_in_place(log, served, phone):
    log.new("g", rules="goblin-tribe", players=[f"Bartholomew Longname {letter}" for letter in "ABCDEF"])
    scribe, places = phone(f"{served.url}/#game=g&view=record", 375, 600), set()
    abilities = "ability sleazy ability connected ability preacher ability trap ability back ability secret"
    for line, shown in (("note x", "note x"), (abilities, "Round 1 begins"), ("as ks qs js ts 9s", "The order is")):
        log.record("g", line)
        scribe.shows(shown, ".last")
        places.add(str(scribe.key("Die 6").bounding_box()))
        for part in (scribe.key("Undo"), scribe.page.locator(".seat .amount").last):
            expect(part).to_be_in_viewport(ratio=1)
    assert len(places) == 1
