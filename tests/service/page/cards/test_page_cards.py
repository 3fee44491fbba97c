"""Games with secret hands, on a small phone, in real Chromium."""

import re

import pytest
from helpers import NAMES, ROOT, entries
from playwright.sync_api import expect

from tablelog.replay import play
from tablelog.service.exports import viewer

FOUR = NAMES[:4]
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
FIRST_TRICK = ("Ann: play 2C", "play 3C", "play 4D", "play AC")


def named(card):
    return f"{card[:-1]} of {SUITS[card[-1]]}"


def tap_cards(scribe, cards, **how):
    scribe.tap(*map(named, cards.split()), **how)


@pytest.fixture
def small(served, phone):
    return lambda place, size=(375, 553): phone(f"{served.url}/#game=g&{place}", *size)


@pytest.fixture
def start(log, small):
    def opened(rules, *lines, players=FOUR, size=(375, 553), **options):
        own = ROOT / f"tests/rules/hands/{rules}.py"
        log.new("g", rules=str(own) if own.exists() else rules, players=players, options=options)
        log.record("g", *lines)
        scribe = small("view=record", size)
        scribe.shows("Saved", ".saved")
        return scribe

    return opened


@pytest.mark.parametrize("size", [(375, 553), (667, 331)])
def test_a_card_is_one_tap_on_keys_that_stay_in_place_and_in_sight(log, start, size):
    scribe = start("hearts", size=size)
    scribe.tap("Cards", "Bob")
    place = scribe.key(named("QS")).bounding_box()
    scribe.shows("Cy plays ♣ clubs led", ".prompt")
    expect(scribe.page.locator(".card-key:enabled:not(.claiming)")).to_have_count(12)
    tap_cards(scribe, "3C AC 5C")
    scribe.shows("Dee leads", ".prompt")
    scribe.shows("to Dee", ".last-trick")
    expect(scribe.key(named("AC"))).to_be_disabled()
    assert entries(log) == ["Bob: play 2C", "Cy: play 3C", "Dee: play AC", "Ann: play 5C"]
    assert (scribe.taps, scribe.key(named("QS")).bounding_box()) == (5, place)
    for part in scribe.page.locator(".suit-row, .tools button:visible, .trick li").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_hand_that_began_with_cards_ends_with_its_result(log, start):
    scribe = start("oh-hell", players=NAMES[:3], hands="3..2")
    scribe.tap("Cards", "Hearts", "1", "1", "0")
    tap_cards(scribe, "AS 2H 3S")
    scribe.shows("Trump ♥", ".trick")
    scribe.shows("bid 1 took 1", ".taker")
    scribe.tap("Results")
    expect(scribe.key("3", ".hand-pad")).to_be_disabled()  # Bob has one of the three already.
    scribe.tap("2")
    scribe.shows("Bob: bid?", ".prompt")
    assert entries(log)[-1] == "table: tricks 2 1 0"


@pytest.mark.needs_a_server
def test_cards_that_are_tapped_while_cut_off_go_to_whoever_played_them(log, start):
    scribe = start("hearts", "Ann: play 2C")
    scribe.page.context.set_offline(True)
    tap_cards(scribe, "3C AC 5C 9D 10D", wait=False)
    scribe.shows("5 unsent", ".saved")
    scribe.page.context.set_offline(False)
    scribe.shows("Ann plays", ".prompt")
    assert entries(log)[-2:] == ["Cy: play 9D", "Dee: play 10D"]


def test_a_known_hand_has_only_its_own_keys_and_is_corrected_with_the_picker(log, start):
    scribe = start("oh-hell", "table: trump S", "table: bids 1 1 1", players=NAMES[:3], hands="2")
    scribe.tap("Cards", "Holds")
    scribe.tap("Ann", named("AS"), named("7D"), "Note them", within="dialog")
    expect(scribe.page.locator(".desk .card-key:enabled")).to_have_count(2)
    scribe.tap("Entries")
    scribe.tap(re.compile("Ann: holds"), named("7D"), named("8D"), "Note them", "Done", within="dialog")
    assert entries(log)[-1] == "Ann: holds AS 8D"


def test_a_revoke_is_pointed_out_marked_and_audited(log, start, small):
    scribe = start("hearts", *FIRST_TRICK, "play 5C", "play 6C", "play 7C")
    tap_cards(scribe, "8C")
    why = 'Cy had 8C, so "play 4D" was a revoke.'
    scribe.shows(why, ".slip.finding")
    scribe.tap("It stands", "Entries")
    scribe.shows(re.compile("Cy: play 4D.?revoke"), "dialog")
    small("view=replay").shows(re.compile("Cy: play 4D.?revoke"), ".moves")
    small("view=audit").shows(f"main @3 {why} Entry 8 showed it.")


def test_two_cards_are_swapped_and_the_revoke_goes(log, start):
    scribe = start("hearts", *FIRST_TRICK, "play 5C", "play 6C", "play 7C", "play 8C")
    scribe.tap("Correct entry 3")
    scribe.tap(named("8C"), "Swap the two", "Save all", "Done", within="dialog")
    expect(scribe.page.locator(".slip.finding")).to_have_count(0)
    assert (entries(log)[2], entries(log)[7], log.audit("g").findings) == ("Cy: play 8C", "Cy: play 4D", ())


def test_a_designers_game_has_keys_for_cards_answers_outcomes_and_reveals(log, start):
    scribe = start("letters", players=NAMES[:2])
    scribe.tap("guard", "Bob", "king", "No", "prince", "Ann", "Face down", "baron", "Bob", "Bob", "priest")
    assert [entry for entry in entries(log) if " at " not in entry] == [
        *("Ann: play guard", "Ann: guess king", "Bob: no", "Bob: play prince", "Ann: return ?"),
        *("Ann: play baron", "Ann: lower Bob", "Bob: reveal priest"),
    ]


def test_yes_is_one_tap(log, start):
    start("letters", "play guard", "at Bob", "guess king", players=NAMES[:2]).tap("Yes king")
    assert (log.show("g").winners, entries(log)[-1].startswith("Bob: yes")) == (("Ann",), True)


def test_dice_under_a_cup_are_revealed_with_a_tap_each(log, start):
    start("cups", "guess 1", players=NAMES[:2]).tap("Bob", "5", "5", "1", "3")
    assert entries(log)[1:] == ["Bob: reveal 5 5", "Ann: reveal 1 3"]


def test_replay_shows_what_the_table_saw_what_one_seat_knew_or_all_the_hands(log, small):
    log.new("g", rules="hearts", players=FOUR)
    log.record("g", "Bob: holds KH", *FIRST_TRICK)
    reader = small("view=replay&at=2")
    known = reader.page.locator(".table-at .panel .playing-card")
    expect(known).to_have_text(["K♥", "3♣", "4♦", "A♣"])
    reader.page.get_by_label("What one player knew").select_option("Cy")
    expect(known).to_have_text(["4♦"])
    reader.shows("Bob: holds ?", ".moves")
    reader.tap("Table saw")
    expect(known).to_have_count(0)
    reader.shows("2♣", ".trick")


def test_picking_a_view_on_a_small_phone_brings_the_hands_into_sight(log, small):
    log.new("g", rules="hearts", players=FOUR)
    log.record("g", "Ann: holds 2S", "Bob: holds 3S", "Cy: holds 4S", "Dee: holds 5S", *FIRST_TRICK)
    reader = small("view=replay&seen=table")
    reader.tap("All hands")
    last = reader.page.locator(".table-at .panel .playing-card").last
    expect(last).to_be_in_viewport(ratio=1)
    assert last.bounding_box()["y"] < reader.page.locator(".controls").bounding_box()["y"]


def test_a_game_against_bots_that_is_opened_with_no_seat_shows_hands_only_when_asked(log, small):
    log.new("g", rules="hearts", players=FOUR, practice=True)
    play(log, "g", seat="Ann", seed=1)
    reader = small("view=replay")
    reader.shows("Bob: holds ?", ".moves")
    known = reader.page.locator(".table-at .panel .playing-card")
    expect(known).to_have_count(0)
    reader.tap("All hands")
    expect(known.first).to_be_visible()
    small("view=more").shows("it is shown once the game is over")


def test_an_exported_replay_has_the_hands_and_the_revoke(log, phone, tmp_path):
    log.new("g", rules="hearts", players=FOUR)
    log.record("g", *FIRST_TRICK, "Cy: holds 8C")
    (tmp_path / "g.html").write_text(viewer(log, "g"), "utf-8")
    reader = phone((tmp_path / "g.html").as_uri())
    reader.shows(re.compile("Cy.*8♣"), ".table-at")
    reader.shows("revoke", ".moves .finding")


def test_a_seat_among_bots_plays_from_its_hand_and_sees_no_other(log, small):
    log.new("g", rules="oh-hell", players=NAMES[:3], options={"hands": "13"}, practice=True)
    play(log, "g", seat="Bob", seed=1)
    choice = play(log, "g", "bid 1", seat="Bob", seed=1).choice
    player = small("view=play&seat=Bob")
    player.page.evaluate("""() => {
      window.seen = "";
      new MutationObserver(() => (seen += app.textContent)).observe(app, { childList: true, subtree: true });
    }""")
    legal = player.page.locator(".choosing:not([aria-busy]) .own-hand button:enabled")
    expect(legal).to_have_count(len(choice.lines))
    assert (player.page.locator(".own-hand button").count(), len(choice.lines) < len(choice.hand)) == (
        len(choice.hand),
        True,
    )
    card = legal.first.get_attribute("aria-label")
    player.tap(card)
    expect(player.key(card)).to_have_count(0)
    expect(player.page.locator(".choosing:not([aria-busy])")).to_be_visible()
    hands, seen = log.show("g").details["hands"], player.page.evaluate("seen + app.textContent")
    signs = str.maketrans("SHDC", "♠♥♦♣")
    others = [each for who in ("Ann", "Cy") for card in hands[who]["cards"] for each in (card, card.translate(signs))]
    assert others
    assert [card for card in others if card in seen] == []
    player.page.get_by_role("link", name="Replay").click()
    player.shows("Ann: holds ? ?", ".moves")


def test_the_hands_of_oh_hell_are_typed_when_it_is_started(log, served, phone):
    scribe = phone(f"{served.url}/", 375, 553)
    scribe.tap("New game", "Oh Hell")
    expect(scribe.page.get_by_role("heading", name="Oh Hell")).to_be_in_viewport()
    for label, text in (("Players", "Ann, Bob, Cy"), ("Hands", "1..7"), ("Name", "g")):
        scribe.page.get_by_role("textbox", name=re.compile(f"^{label}")).fill(text)
    scribe.tap("Start")
    scribe.shows("Ann: bid?", ".prompt")
    assert log.show("g").options["hands"] == "1..7"


def test_practice_offers_only_the_tables_that_bots_can_play(log, served, phone):
    player = phone(f"{served.url}/", 375, 553)
    player.tap("New game", "Hearts", "Practice against bots")
    expect(player.page.get_by_label("Bots").locator("option")).to_have_text(["3"])
    player.tap("Start")
    expect(player.page.locator(".own-hand button").first).to_be_visible()


@pytest.fixture
def among_bots(log):
    """Bob is in the middle of a hand, on two lines. Gives the cards that the bots still hold on both."""
    log.new("g", rules="oh-hell", players=NAMES[:3], options={"hands": "5"}, practice=True)
    play(log, "g", seat="Bob", seed=1)
    choice = play(log, "g", "bid 1", seat="Bob", seed=1).choice
    log.branch("g@6", "other")
    assert choice
    hands = log.show("g").details["hands"]
    return [card for who in ("Ann", "Cy") for card in hands[who]["cards"]]


def cards_on_show(player, cards):
    text, signs = player.page.inner_text("body"), str.maketrans("SHDC", "♠♥♦♣")
    return [card for card in cards if card in text or card.translate(signs) in text]


@pytest.mark.parametrize(("view", "words"), [("compare", "The lines part"), ("more", "History")])
def test_no_view_shows_a_seat_the_hands_of_the_bots(among_bots, small, view, words):
    player = small(f"view={view}&seat=Bob")
    player.shows(words)
    assert cards_on_show(player, among_bots) == []


def test_a_seat_is_not_shown_a_bots_hand_by_what_if_a_correction_a_review_or_a_link(among_bots, small):
    player = small("view=replay&seat=Bob")
    player.tap("What if?")
    player.shows("That would show Ann's hand.", "dialog")
    player.tap("Close", "Correct")
    player.shows("A correction can show the other hands.", "dialog")
    player.tap("Close", "Review the game so far")
    expect(player.page.locator(".accounts b")).to_have_text(["Bob"])
    player.page.get_by_role("link", name="other", exact=True).click()
    player.shows("other", ".branch-name")
    player.shows("Ann: holds ? ?", ".moves")
    player.tap("All hands")
    expect(player.key("All hands")).to_have_attribute("aria-pressed", "true")
    player.tap("Correct")
    player.shows("Replace", "dialog")


def test_a_game_of_results_alone_is_replayed_without_a_word_of_hands(log, small):
    log.new("g", rules="spades", players=FOUR, options={"goal": 100})
    log.record("g", "bid 5", "bid 1", "bid 5", "bid 2", "table: tricks 5 1 5 2")
    reader = small("view=replay")
    expect(reader.key("Review the game")).to_be_visible()
    expect(reader.page.locator(".viewpoint")).to_be_hidden()
