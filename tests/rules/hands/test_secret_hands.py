"""What the log knows of hands that the table cannot see, and what it refuses."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tablelog.events import Gathered, Lacked, Passed, Seen
from tablelog.projections.hands import Hands
from tablelog.replay import Refusal, check_rules, play
from tablelog.replay.logbook import store_of
from tablelog.replay.views.secrets import cards_known, hands_as_revealed, views_of
from tablelog.rules.hands.stock import SecretStock
from tablelog.rules.hands.worlds import whole_hands

LETTERS, CUPS = (Path(__file__).with_name(name) for name in ("letters.py", "cups.py"))


@pytest.fixture
def letters(log):
    log.new("g", rules=LETTERS, players="Ann, Bob, Cy")
    return log


def timeline(log):
    return store_of(log).locate("g").timeline


def known(log, seat):
    hands = timeline(log).table(timeline(log).end).hands.seen_by(seat)
    return {who: sorted(hands.cards(who)) for who in ("Ann", "Bob", "Cy") if hands.cards(who)}


@pytest.mark.parametrize("rules", [LETTERS, CUPS])
def test_games_with_hands_pass_the_check(rules):
    assert check_rules(rules).problems == ()


@pytest.mark.parametrize(
    ("reading", "saying"),
    [
        ('"king" in play.hand(me)', "read before it was revealed"),
        ("RANKS[play.cards_left()[0]] > 2", "read before it was revealed"),
        ('"king" in play.table.hands.cards(me)', "read a secret hand"),
    ],
)
def test_the_check_finds_a_card_that_is_read_before_it_is_revealed(tmp_path, reading, saying):
    source = LETTERS.read_text().replace(
        "            play.deal(me)\n", f"            play.deal(me)\n            play.count(me, 'x', int({reading}))\n"
    )
    (tmp_path / "peeking.py").write_text(source)
    [problem] = check_rules(tmp_path / "peeking.py").problems
    assert (saying in problem.why, reading in source.split("\n")[problem.line - 1]) == (True, True)


def test_a_card_needs_no_verb_and_one_that_is_accounted_for_is_refused(letters):
    letters.record("g", "countess")
    assert letters.show("g").last.entry == "Ann: play countess"
    with pytest.raises(Refusal, match="countess has already been played"):
        letters.record("g", "Bob: play countess")
    letters.record("g", "Cy: holds king")
    with pytest.raises(Refusal, match="king is in the hand of Cy"):
        letters.record("g", "Bob: play king")
    with pytest.raises(Refusal, match="Cy cannot hold guard as well as king"):
        letters.record("g", "Cy: holds guard")


def test_each_seat_knows_its_own_cards_and_what_it_was_shown(letters):
    letters.record("g", "Bob: holds baron", "Cy: holds prince", "Ann: play priest", "at Bob")
    assert [known(letters, seat) for seat in (None, "Ann", "Cy")] == [{}, {"Bob": ["baron"]}, {"Cy": ["prince"]}]


def test_a_seats_view_is_the_same_whenever_it_was_last_asked_for():
    hands = Hands()
    hands.apply(Passed("", "Ann", "deck", 2, (), ""))
    hands.seen_by("Ann").apply(Seen("Ann", "Ann", ("guard",), ""))
    other = hands.copy()
    other.apply(Seen("Ann", "Ann", ("king",), ""))
    hands.apply(Seen("Ann", "Ann", ("baron",), ""))
    assert [each.seen_by("Ann").cards("Ann") for each in (other, hands)] == [["king"], ["baron"]]
    hands.gather(Gathered(""))
    assert hands.seen_by("Ann").count("Ann") == 0


def test_a_swap_shows_both_cards_to_the_two_and_to_nobody_else(letters):
    letters.record("g", "Ann: holds king guard", "Cy: holds baron", "Ann: play king", "at Cy")
    both = {"Ann": ["baron"], "Cy": ["guard"]}
    assert [known(letters, seat) for seat in ("Ann", "Cy", "Bob")] == [both, both, {}]


def test_a_card_that_disproves_a_claim_stands_and_the_table_and_the_audit_are_told(letters):
    letters.record("g", "Ann: play guard", "at Cy", "guess king", "Cy: no", "Bob: play guard", "at Cy", "guess king")
    letters.record("g", "Cy: yes")
    assert 'Cy had king, so "no" broke the rules.' in letters.show("g").last.says
    audit = letters.audit("g")
    assert (audit.ok, [(each.at, each.who, each.shown_at) for each in audit.findings]) == (True, [(4, "Cy", 8)])


def test_a_card_drawn_after_a_claim_disproves_nothing(letters):
    letters.record("g", "Ann: play guard", "at Bob", "guess king", "Bob: no", "Bob: play king")
    assert letters.audit("g").findings == ()


def test_later_play_reveals_a_hand_only_as_far_as_it_proves(letters):
    letters.record("g", "Ann: play guard", "at Bob", "guess king", "Bob: no", "Bob: play baron", "at Cy", "lower Cy")
    letters.record(
        "g", "Cy: reveal priest", "Ann: play countess", "Bob: play guard", "at Ann", "guess prince", "Ann: yes"
    )
    line = timeline(letters)
    hands = hands_as_revealed(line, 0, line.table(0))
    assert [hands.cards(who) for who in ("Ann", "Bob", "Cy")] == [["guard"], [], ["priest"]]
    own = {cards_known(view)[1] for view in views_of(line, 0, line.table(0), "Ann")}
    assert own == {("countess", "guard"), ("guard", "prince")}
    assert views_of(line, 4, line.table(4), "Bob") == []


def test_guessed_hands_fit_every_claim_and_are_equally_likely():
    hands, stock = Hands(), SecretStock("deck", tuple("abcde"))
    for who, count, lacks in (("Ann", 2, "ab"), ("Bob", 2, "e")):
        hands.apply(Passed("", who, "deck", count, (), ""))
        hands.apply(Lacked(who, tuple(lacks), "", ""))
    uniform = Random(0).random
    guesses = (whole_hands(hands, stock, (), uniform) for _ in range(7000))
    counts = Counter(" ".join("".join(sorted(cards)) for cards in guess.values()) for guess in guesses)
    assert set(counts) == {"cd ab", "ce ab", "ce ad", "ce bd", "de ab", "de ac", "de bc"}
    assert all(850 < count < 1150 for count in counts.values())


def test_dice_under_a_cup_are_typed_as_faces_and_reach_the_rules_as_numbers(log, cli):
    log.new("g", rules=CUPS, players="Ann, Bob")
    log.record("g", "Ann: holds 6", "guess 3")
    with pytest.raises(Refusal, match="cannot hold"):
        log.record("g", "Ann: reveal 1 2")
    with pytest.raises(Refusal, match="Bob reveals 2 dice here, not 1"):
        log.record("g", "Bob: reveal 1")
    log.record("g", "Bob: reveal 1 4", "Ann: reveal 65")  # Cups are lifted together, so either may come first.
    assert json.loads(cli("show", "g", "--json").stdout)["scores"] == {"Ann": 1, "Bob": 0}


def test_a_position_is_shown_as_play_revealed_it_or_as_one_seat_or_the_table_knew_it(letters, cli):
    letters.record("g", "Cy: holds prince", "Ann: play guard", "at Bob", "guess king", "Bob: yes")

    def hands(*seat):
        shown = json.loads(cli("show", "g@1", *seat, "--json").stdout)
        return {who: hand["cards"] for who, hand in shown["hands"].items() if hand["cards"]}, shown["last"]["entry"]

    assert hands() == ({"Ann": ["guard"], "Bob": ["king"], "Cy": ["prince"]}, "Cy: holds prince")
    assert hands("--seat", "bob") == ({"Bob": ["king"]}, "Cy: holds ?")
    assert hands("--seat", "table") == ({}, "Cy: holds ?")
    assert "prince" not in cli("replay", "g", "--seat", "Ann").stdout


def test_a_seat_among_bots_is_told_its_own_cards_and_no_others(log):
    log.new("g", rules=CUPS, players="Ann, Bob", practice=True)
    played = play(log, "g", seat="Ann", seed=1, bot="random")
    hands = played.json()["hands"]
    assert [told.entry for told in played.entries] == [f"Ann: holds {' '.join(hands['Ann']['cards'])}"]
    assert (hands["Bob"], len(log.show("g").json()["hands"]["Bob"]["cards"])) == ({"count": 2, "cards": []}, 2)
    assert play(log, "g", "guess 2", seat="Ann", seed=1, bot="random").entries[1].entry.startswith("Ann: reveal")
