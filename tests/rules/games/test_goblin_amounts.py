"""Each of Goblin Tribe's numbers, changed."""

import pytest
from helpers import GOBLINS, NAMES, Game
from test_goblin_tribe import ORDER, ROLLS, change, chief_dead, finish_round, goblins, loans, set_pool, to_attack

from tablelog.rules.cards import CARDS


def rich(ability, option, value, grub=None):
    """Snag is to move with 3 dice, and Grub has 6."""
    return set_pool(goblins(ability, grub, **{option: value}), "Grub", 6)


@pytest.mark.parametrize(
    ("options", "tribe", "each"),
    [({"tribe-dice": 6}, 20, 1), ({"faction-dice": 3}, 4, 3), ({"tribe-dice": 2, "faction-dice": 5}, 0, 2)],
)
def test_the_starting_dice(options, tribe, each):
    assert list(Game("goblin-tribe", GOBLINS, **options).pools.values()) == [tribe, 0, *[each] * 4]


@pytest.mark.parametrize(
    ("option", "move", "result", "moved"),
    [
        ("scrap-fail", "scrap Grub", "1-3", {"Snag": -3, "Grub": 3}),
        ("scrap-mid", "scrap Grub", "4-5", {"Snag": 3, "Grub": -3}),
        ("scrap-six", "scrap Grub", "6", {"Snag": 3, "Grub": -3}),
        ("scrap-crit", "scrap Grub", "crit", {"Snag": 3, "Grub": -3}),
        ("smack-fail", "talk-smack Grub", "1-3", {"Snag": -3, "tribe": 3}),
        ("smack-mid", "talk-smack Grub", "4-5", {"Grub": -3, "tribe": 3}),
        ("smack-six", "talk-smack Grub", "6", {"Grub": -3, "tribe": 3}),
        ("smack-crit", "talk-smack Grub", "crit", {"Grub": -3, "tribe": 3}),
        ("smack-gain", "talk-smack Grub", "6", {"Snag": 3, "Grub": -1, "tribe": -2}),
        ("brag-fail", "brag", "1-3", {"Snag": -3, "tribe": 3}),
        ("brag-mid", "brag", "4-5", {"Snag": 3, "tribe": -3}),
        ("brag-six", "brag", "6", {"Snag": 3, "tribe": -3}),
        ("brag-crit", "brag", "crit", {"Snag": 3, "tribe": -3}),
        ("preach-fail", "preach", "1-3", {"Snag": -3}),
        ("preach-mid", "preach", "4-5", {"Snag": 3, "tribe": -3}),
        ("preach-six", "preach", "6", {"Snag": 3, "tribe": -3}),
        ("preach-crit", "preach", "crit", {"Snag": 4, "tribe": -3}),
        ("preach-crit-gain", "preach", "crit", {"Snag": 4, "tribe": -1}),
        ("frisky-fail", "get-frisky", "1-3", {"Snag": -3, "tribe": 3}),
    ],
)
def test_a_move_moves_as_many_dice_as_its_option_says(option, move, result, moved):
    assert change(rich("preacher", option, 3), move, ROLLS[result]) == moved


def test_an_amount_of_0_moves_nothing():
    assert change(rich("preacher", "smack-fail", 0), "talk-smack Grub", ROLLS["1-3"]) == {}


@pytest.mark.parametrize(
    ("ability", "option", "value", "result", "litters"),
    [
        ("preacher", "frisky-mid", 5, "4-5", (5, 0)),
        ("preacher", "frisky-six", 5, "6", (5, 0)),
        ("preacher", "frisky-crit", 5, "crit", (5, 1)),
        ("preacher", "frisky-crit-gain", 5, "crit", (2, 5)),
        ("sleazy", "sleazy-crit", 5, "crit", (5, 2)),
        ("sleazy", "sleazy-crit-gain", 5, "crit", (2, 5)),
        ("sleazy", "sleazy-steps", 3, "1-3", (2, 1)),
        ("sleazy", "sleazy-steps", 4, "6", (2, 2)),
        ("sleazy", "sleazy-steps", 0, "4-5", (1, 0)),
    ],
)
def test_the_litters(ability, option, value, result, litters):
    due = rich(ability, option, value).play("get-frisky", ROLLS[result]).summary["litters"]
    assert (due["tribe"], due["Snag"]) == litters


@pytest.mark.parametrize(
    ("option", "result", "moved", "says"),
    [
        ("trap-fail", "1-3", {"invaders": 5}, "destroys 3 dice"),
        ("trap-mid", "4-5", {"invaders": 5, "tribe": 3}, "the tribe steals 3 dice"),
        ("trap-six", "6", {"invaders": 5, "Snag": 3}, "steals 3 dice"),
        ("trap-crit", "crit", {"invaders": 4, "Snag": 3, "tribe": 1}, "steals 3 dice, and the tribe steals a die"),
        ("trap-crit-tribe", "crit", {"invaders": 4, "Snag": 1, "tribe": 3}, "and the tribe steals 3 dice"),
        ("expert-steps", "1-3", {"invaders": 6, "Snag": 1, "tribe": 1}, "steals a die, and so does the tribe"),
    ],
)
def test_a_trap_does_what_its_option_and_its_panel_say(option, result, moved, says):
    game = to_attack(rich("trap-expert", option, 3).play("set-traps", ROLLS[result]))
    assert says in str(game.referee.rules.panels(game.table))
    assert change(game, "invaders: 1") == moved


@pytest.mark.parametrize(
    ("option", "value", "face", "dice"),
    [("invader-base", 0, 1, 2), ("invader-times", 4, 2, 20), ("invader-sides", 6, 6, 18)],
)
def test_the_invaders_strength(option, value, face, dice):
    assert change(to_attack(goblins(**{option: value})), f"invaders: roll {face}") == {"invaders": dice}


def test_weak_invaders_leave_traps_standing_and_the_keypad_has_places_for_them():
    game = goblins(**{"invader-base": 0, "invader-times": 1}).play("set-traps 321 / set-traps 654")
    assert to_attack(game).play("invaders: 1").summary["traps"] == [{"owner": "Grub", "result": "6"}]
    (places,) = (possible.offer for possible in game.referee.rules.every_offer() if possible.offer.verb == "place")
    assert places.choices[-1] == str(4 + 3 * 6)


def test_attack_damage_and_overflow_dice():
    game = set_pool(to_attack(goblins(**{"attack-damage": 3, "overflow-dice": 2})), "tribe", 5)
    lost = change(game, "invaders: 1 / tribe: ... / invaders: 6 6 ...")
    assert lost == {"tribe": -5, **dict.fromkeys(GOBLINS, -2)}


def test_crit_sixes():
    assert change(rich("preacher", "crit-sixes", 3), "brag 6 6 1")["Snag"] == 1
    assert change(rich("preacher", "crit-sixes", 3), "brag 6 6 6")["Snag"] == 2


def test_empty_pool_dice():
    game = set_pool(rich("preacher", "empty-pool-dice", 3), "Snag", 0).play("brag")
    game.refuses("Snag: roll 6 6", "3 dice (an empty pool: the lowest counts)")
    assert change(game, "6 6 2") == {}


@pytest.mark.parametrize(("kept", "lost"), [(0, 3), (2, 1)])
def test_stash_dice(kept, lost):
    game = goblins("secret-stash", **{"stash-dice": kept, "brag-fail": 3})
    assert change(game, "brag 3 2 1")["Snag"] == -lost
    assert ("last dice" in game.referee.rules.template("secret-stash")) == (kept > 1)


def test_connected_dice():
    assert change(rich("connected", "connected-dice", 3), "scrap Grub") == {"Snag": 3, "tribe": -3}


def test_scratcher_dice_and_reward():
    game = rich("preacher", "scratcher-dice", 2, "back-scratcher").play("brag")
    assert "lend a die" not in game.referee.expected()
    assert change(game, "Grub: lend Snag") == {"Snag": 2, "Grub": -2}
    game = rich("preacher", "scratcher-reward", 2, "back-scratcher").play("brag / Grub: lend Snag / Snag: 6 1 1 1")
    assert loans(game) == [("Snag", "Grub")] * 2
    assert len(rich("preacher", "scratcher-dice", 0, "back-scratcher").play("brag").referee.offers) == 1


def test_backing_dice():
    assert change(chief_dead(1, 5, **{"backing-dice": 2}), "Snag: lend Zit", "Grub: lend Zit")["Zit"] == 3
    assert {offer.verb for offer in chief_dead(**{"backing-dice": 0}).referee.offers} == {"roll"}


def test_safe_and_risky_cards():
    game = goblins(**{"safe-cards": 1, "risky-cards": 1})
    assert [deck.size for deck in game.table.decks.values()] == [50, 3]
    to_attack(game).play("invaders: 1 / tribe: ... / invaders: ...")
    game.refuses("invaders: draw joker", "cannot be the first invaders card")
    assert game.play("invaders: draw ?").summary["chief_dies"] == 0.5
    assert finish_round(game.play(ORDER)).summary["chief_dies"] == 1


def test_the_initiative_cards_go_back_when_a_long_game_has_too_few_left():
    game = Game("goblin-tribe", NAMES, **{"safe-cards": 6, "risky-cards": 6})
    game.play("ability back ability trap ability secret ability sleazy ability preacher ability connected")
    for first in range(0, 36, 6):
        assert game.table.decks["initiative"].left == 40 - first
        finish_round(game.play(" ".join(CARDS[first : first + 6])))
    assert game.table.decks["initiative"].left == 40
