"""Recording by taps, in real Chromium."""

import re

from helpers import GOBLINS, ROOT, entries, new_at_version
from playwright.sync_api import expect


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

    def say_who():
        if scribe.key(actor, ".who").count():
            scribe.tap(actor, within=".who")

    if verb == "draw" and scribe.key("Cards…").count():
        scribe.tap("Cards…")
    if verb == "roll":
        scribe.tap(int(words[0]))
        if "Whose dice?" in scribe.page.locator(".choices").inner_text():
            say_who()
        scribe.tap(*map(int, words[1:]))
    elif verb == "draw":
        say_who()
        suit = dict(zip("SHDC", "♠♥♦♣", strict=True)).get(words[0][-1])
        scribe.tap(*(words[0][:-1], words[0][:-1] + suit) if suit else ["Joker"], within=".choices")
    elif verb == "lend":
        scribe.tap(entry)
    else:
        say_who()
        move = [] if verb in ("ability", "place") else [verb.capitalize().replace("-", " ") + "…" * len(words)]
        scribe.tap(*move, *words, within=".choices")


def test_a_whole_game_of_goblin_tribe_by_taps_alone(log, served, phone):
    real = entries(log, log.import_file(ROOT / "samples/goblin-tribe.tlog").game)
    scribe = phone(served.url)
    scribe.tap("New game", "Goblin Tribe: Factions")
    scribe.page.get_by_label("Name").fill("g")
    scribe.tap("Start")
    scribe.shows("ability", ".prompt")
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
    assert scribe.page.locator(".choices button").all_inner_texts() == ["‹ Back", "Snag", "Grub", "Zit"]
    scribe.tap("‹ Back", "Brag", 6, "Brag", 1, "Brag", 1, "Preach", 1, 2, "3 6s for invaders", "1 6s for tribe")
    scribe.tap("Any other card")
    assert [entries(log)[4], *entries(log)[-3:]] == [
        "table: order Mog, Zit, Snag, Grub",
        "invaders: roll 6 6 6 ...",
        "tribe: roll 6 ...",
        "invaders: draw ?",
    ]


def test_undo_a_note_rulings_and_a_correction_are_at_hand(log, table):
    scribe = table()
    scribe.tap(3, 4, "Undo", 5, "Stop", "Note")
    scribe.page.keyboard.type("candle 1 fell\n")
    scribe.shows("candle 1 fell", ".last")
    scribe.tap("It happened anyway", re.compile("Out of turn"))
    scribe.tap("Cy", 6, within="dialog")
    scribe.shows("Cy: roll 6", ".last")
    scribe.tap("It happened anyway", re.compile("^Pass"), "Record")
    scribe.tap(re.compile("Ann: roll 5"), within=".board")
    scribe.tap(6, within="dialog")
    scribe.shows(": 8 → 9", "dialog")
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
    assert entries(log, "a")[-2:] == ["Ann: loot 4", "Bob: loot all"]
    new_at_version(log, "f", 1, "Ann, Bob")
    scribe = phone(f"{served.url}/#game=f&view=record")
    scribe.tap("round", "Bob", "turn", 1, 1, 5, "Done", "score")
    scribe.page.get_by_label("Points").fill("250")
    scribe.tap("Record", within="dialog")
    assert entries(log, "f") == ["table: round", "Bob: turn", "Bob: roll 1 1 5", "Bob: score 250"]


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


def test_undo_first_backs_out_of_a_half_made_choice_and_a_double_tap_takes_one_entry(log, goblins):
    goblins.tap("Brag", 6, "Scrap…", "Undo")
    assert (len(entries(log)), goblins.key("Brag").count()) == (7, 1)
    goblins.tap_twice("Undo", 300)
    goblins.shows("Snag rolls 1 die", ".prompt")
    goblins.shows("Saved", ".saved")
    assert len(entries(log)) == 6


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
