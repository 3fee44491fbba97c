"""Hearts, Spades and Oh Hell, card by card."""

import json
from random import Random

import pytest
from helpers import NAMES, ROOT, Game, entries, new_at_version

from tablelog.events import Refusal
from tablelog.replay.rulebooks.sampling import random_entry

FOUR = NAMES[:4]


def hearts(*lines, **options):
    return Game("hearts", FOUR, **options).play(*lines)


def spades(*lines):
    return Game("spades", FOUR).play("bids 3 3 3 3", *lines)


def oh_hell(*lines, seats=3, hands="2..1"):
    return Game("oh-hell", NAMES[:seats], hands=hands).play("trump H", f"bids {'0 ' * seats}", *lines)


def recorded(log, rules, *lines, **options):
    log.new("g", rules=rules, players=FOUR, options=options)
    return log.record("g", *lines).state


@pytest.mark.parametrize(
    ("cards", "winner"), [("9C KC 2C", "Bob"), ("9C AD 2C", "Ann"), ("AC 2H KC", "Bob"), ("AC 9H 10H", "Cy")]
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led_and_leads_next(cards, winner):
    game = oh_hell(cards)
    assert (game.summary["last_trick"]["winner"], game.next, game.summary["tricks"][winner]) == (winner, winner, 1)


@pytest.mark.parametrize(
    ("rules", "key", "figures"),
    [("hearts", "points", [4, 13, 9, 0]), ("spades", "tricks", [4, 4, 2, 3]), ("oh-hell", "tricks", [1, 2, 1])],
)
def test_a_hand_of_cards_scores_as_its_result_does_and_stays_on_show(log, rules, key, figures):
    log.import_file(ROOT / f"samples/{rules}.tlog", name="g")
    last = max(told.at for turn in log.replay("g").turns for told in turn.entries if ": play " in told.entry)
    before, after = log.show(f"g@{last - 1}").json(), log.show(f"g@{last}").json()
    assert (list(after[key].values()), after["trick"], after["round"]) == (figures, [], 2)
    assert after["last_trick"]["cards"][:-1] == before["trick"] != []
    log.branch(f"g@{last - 2 * len(figures)}", "b")
    assert log.record("g/b", f"{key} {' '.join(map(str, figures))}").state.scores == after["scores"]
    assert log.audit("g").findings == ()


def test_the_panels_draw_the_trick_and_the_last_one(log):
    state = recorded(log, "spades", "bids 3 3 3 3", "9C KC 2C 3C", "AD")
    drawn = {panel.title: [(line.label, *line.cards, line.text) for line in panel.lines] for panel in state.panels}
    assert drawn["This trick"] == [("Bob", "AD", "")]
    assert drawn["Last trick"][:2] == [("Ann", "9C", ""), ("Bob", "KC", "takes it")]


def test_results_alone_say_nothing_of_cards(log):
    state = recorded(log, "hearts", "points 4 13 9 0")
    assert (state.panels, state.awaiting) == ((), "The table enters the points, or whoever has 2C plays it")
    new_at_version(log, "old", 1, FOUR, "hearts")
    assert log.record("old", "points 4 13 9 0").state.last.says == state.last.says
    with pytest.raises(Refusal, match='cannot enter "play"'):
        log.record("old", "Ann: play 2C")


def test_a_prompt_offers_the_result_as_another_way_to_end_the_hand(log):
    assert recorded(log, "hearts", "Ann: play 2C").awaiting == "Bob plays a card (or enter the points)"


def test_whoever_has_the_two_of_clubs_leads():
    game = hearts()
    game.refuses("play 2C", "Who has 2C: Ann, Bob, Cy or Dee?")
    game.refuses("Cy: play 3C", "Expected 2C")
    assert game.play("Cy: play 2C").next == "Dee"
    game = hearts("Bob: holds 2C")
    game.refuses("Ann: play 2C", "Bob plays a card")
    assert game.play("2c 5c").entries[1:] == ["Bob: play 2C", "Cy: play 5C"]
    Game("hearts").refuses("Ann: play 2C", "the table enters the points")


@pytest.mark.parametrize(
    ("rules", "lines", "finding"),
    [
        ("spades", ["bids 3 3 3 3", "AC 2D 3C 4C", "KC 5C"], (3, "Bob")),
        ("spades", ["bids 3 3 3 3", "AS 2S 3S 4S", "KC"], (2, "Ann")),
        ("spades", ["bids 3 3 3 3", "AC 2S 3C 4C", "AS 3S 4S 5S", "KD"], None),
        ("spades", ["Bob: holds 5C", "bids 3 3 3 3", "AC 2D"], (4, "Bob")),
        ("hearts", ["Ann: 2C", "QS 3C 4C", "2D 3D 4D"], (2, "Bob")),
        ("hearts", ["Ann: 2C", "KS 3C 4C", "2D 3D 4D"], None),
        ("hearts", ["Ann: 2C", "3C 4C 5C", "AH 2H 3H 4H", "QS"], (5, "Dee")),
        ("hearts", ["Ann: 2C", "3C 4C 5C", "AS QS 2S 3S", "AH 2H 3H 4H", "2D"], None),
    ],
    ids=["suit", "spade led", "spades broken", "held", "first trick", "no points", "heart led", "the queen breaks"],
)
def test_a_later_card_stands_and_shows_a_revoke(log, rules, lines, finding):
    recorded(log, rules, *lines)
    audit = log.audit("g")
    assert (audit.ok, [(f.at, f.who, f.rule) for f in audit.findings]) == (
        True,
        [(*finding, "revoke")] if finding else [],
    )


def test_a_card_is_played_once_and_in_oh_hell_only_with_a_trump():
    spades("AC").refuses("AC", "AC has already been played")
    game = Game("oh-hell").play("Cy: holds AC", "bids 0 0 0")
    game.refuses("Ann: play 2C", "names trump")
    assert game.play("trump none", "2C 3H AC").summary["tricks"]["Cy"] == 1


@pytest.mark.parametrize(
    ("game", "refused", "saying", "allowed"),
    [
        (lambda: spades("AC 2C 3C 4C"), "tricks 0 5 4 4", "Ann has already taken 1", "tricks 1 4 4 4"),
        (lambda: spades("2C KC"), "tricks 13 0 0 0", "goes to Bob, Cy or Dee", "tricks 12 0 0 1"),
        (lambda: oh_hell("AH"), "tricks 0 1 1", "goes to Ann", "tricks 1 1 0"),
        (lambda: hearts("Ann: 2C", "3C AC 2H"), "points 13 13 0 0", "Cy has already taken 1", "points 13 12 1 0"),
        (lambda: hearts("Ann: 2C"), "points 7 7 6 6", "cannot be shared", "points 13 7 6 0"),
    ],
)
def test_a_result_in_the_middle_of_a_hand_must_fit_its_cards(game, refused, saying, allowed):
    ruling = game().refuses(refused, saying).ruling
    assert [game().play(line).table.turns.round for line in (allowed, ruling)] == [2, 2]


@pytest.mark.parametrize("rules", ["hearts", "spades", "oh-hell"])
def test_the_real_result_is_allowed_after_any_card(rules):
    for seed in range(3):
        game, rng, offered = Game(rules, FOUR), Random(seed), []
        game.play(*{"hearts": [], "spades": ["bids 1 1 1 1"], "oh-hell": ["trump S", "bids 1 1 1 1"]}[rules])
        while game.table.turns.round == 1:
            *cards, result = game.referee.offers
            offered += [result.stakes()] if game.table.drawn("deck") else []
            game.draft.enter(random_entry(cards, rng), "table")
        real = game.summary["points" if rules == "hearts" else "tricks"]
        assert {stakes.objection(real) for stakes in offered} == {""}
        assert {stakes.objection(stakes.shared_at_random(rng)) for stakes in offered} == {""}


def test_a_card_out_of_turn_needs_a_ruling_and_the_others_then_play_in_order():
    game = spades("9C")
    game.play(game.refuses("Cy: play KC", "It is not Cy's turn").ruling)
    game.refuses("Ann: play 2C !", 'Ann cannot enter "play"')
    game.refuses("Bob: pass !", "there is none to pass")
    assert game.play("2C 3C").entries[-2:] == ["Bob: play 2C", "Dee: play 3C"]
    assert game.next == "Cy"


def test_oh_hell_goes_on_when_a_player_leaves_and_hearts_goes_on_by_results():
    game = oh_hell("AC 2C 3C 4C", "Ann: leave !", seats=4)
    game.refuses("tricks 1 1 0", "must add up to 1")
    assert game.play("9D KD", "Dee: leave !").scores == [0, 10, 1, 0]
    assert (game.table.turns.round, game.table.hands.count("Dee")) == (2, 0)
    game = hearts("Ann: 2C", "AC 2H", "Bob: leave !")
    assert game.play("points 13 13 0", "points 0 1 25").scores == [13, 0, 14, 25]


def test_a_side_far_below_zero_may_concede():
    game = Game("spades", FOUR).play("bids 13 1 13 1 tricks 3 4 3 3")
    game.refuses("concede", 'cannot enter "concede"')
    assert game.play("bids 13 1 13 1 tricks 3 4 3 3", "concede").winners == ["Bob", "Dee"]


def test_a_corrected_card_can_change_who_takes_the_trick(log):
    recorded(log, "spades", "bids 3 3 3 3", "9C KC 2C 3C")
    assert log.amend("g@4", "play AC").state.details["last_trick"]["winner"] == "Cy"
    log.record("g", "5D 6D 7D AD")
    with pytest.raises(Refusal, match=r"Entry @6, .* no longer fits. It is not Cy's turn"):
        log.amend("g@4", "play 2C")
    done = log.amend("g@4", "play 2C", anyway=True)
    assert [told.entry for told in done.kept] == ["Cy: play 5D ! out of turn"]
    assert done.state.details["tricks"] == {"Ann": 0, "Bob": 2, "Cy": 0, "Dee": 0}


def test_two_cards_are_swapped_in_one_correction(log, cli):
    recorded(log, "spades", "bids 3 3 3 3", "9C KC 2C 3C")
    before = log.export("g")
    assert "KC has already been played" in cli("amend", "g@2", "KC", status=1).output
    swapped = json.loads(cli("amend", "g@2", "KC", "--then", 3, "9C", "--json").stdout)
    assert (entries(log)[1:3], swapped["last_trick"]["winner"]) == (["Ann: play KC", "Bob: play 9C"], "Ann")
    assert log.edit("g", before).state.details["last_trick"]["winner"] == "Bob"
    assert log.audit("g").ok


def test_a_hand_is_shown_suit_by_suit(log):
    state = recorded(log, "spades", "Ann: holds 2S AC KD 9S TD")
    assert list(state.json()["hands"]["Ann"]["cards"]) == ["9S", "2S", "KD", "10D", "AC"]
