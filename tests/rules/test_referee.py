"""What every rule set declares, and what the referee itself checks."""

import pytest
from helpers import GOBLINS, Game
from test_goblin_tribe import chief_dead, finish_round, goblins, loans, to_attack

from tablelog.events import Called, Chose, Drew, Refusal, Rolled
from tablelog.rules.prompts import awaited
from tablelog.rules.registry import read_options, rule_set


@pytest.mark.parametrize(
    ("rules", "seats", "options"),
    [
        ("kirkbuzzer", (3, 100), {"rounds": 12, "forgiven": 0, "debt": False, "strict-hide": False}),
        ("kirkbuzzer-runs", (3, 100), {"rounds": 12, "forgiven": 1, "wrap": False, "three-doubles": False}),
        ("kirkbuzzer-simple", (3, 100), {"rounds": 12, "forgiven": 1}),
        (
            "kirkbuzzer-alternating",
            (2, 4),
            {"rounds": 10, "forgiven": 2, "shared-pool": False, "loot-centre": False, "rotate": False},
        ),
        ("goblin-tribe", (4, 6), {"reshuffle": False, "overflow": True}),
        ("freeform", (1, 100), {"wins": "named", "dice": "none"}),
    ],
)
def test_the_number_of_players_and_the_default_options(rules, seats, options):
    allowed = rule_set(rules).seats
    assert ((allowed[0], allowed[-1]), read_options(rules, {})) == (seats, options)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (lambda: Game("kirkbuzzer").play("3 3 / 123"), "Ann rolls 1 die (to beat 6)"),
        (lambda: Game("kirkbuzzer-runs").play("3 3"), "Ann rolls 1 die (to escape) or drops the loot"),
        (
            lambda: Game("goblin-tribe", GOBLINS).play("as ks qs"),
            "each of Snag and Zit picks an ability; Zit may draw a card",
        ),
        (lambda: finish_round(goblins()), "each of Snag, Grub, Mog and Zit draws a card, or the table gives the order"),
        (lambda: goblins(grub="back-scratcher").play("brag"), "Snag rolls 3 dice; Grub may lend a die"),
        (
            lambda: chief_dead(1, 1, 1, 1).play("Mog: leave ! / Zit: leave !"),
            "each of Snag and Grub rolls 1 die; Snag or Grub may lend a die",
        ),
    ],
)
def test_what_is_awaited_and_what_is_optional(game, words):
    referee = game().referee
    assert awaited(referee.offers, referee.rules) == words


def test_only_in_an_attack_do_only_sixes_matter():
    assert goblins().play("brag").referee.offers[0].only == 0
    assert {offer.only for offer in to_attack(goblins()).play("1").referee.offers} == {6}


def test_the_original_thief_cannot_give_up_and_the_priests_dice_cannot_be_written_short():
    game = Game("kirkbuzzer").play("3 3")
    game.refuses("priest: 6 6 ... ! lost one", "cannot be written short")
    assert [offer.verb for offer in game.play("666").referee.offers] == ["roll"]


def test_dropped_loot_never_adds_to_a_score_that_a_ruling_made_negative():
    assert Game("kirkbuzzer").play("Ann: score -2 ! / 3 3 666 4 4").scores[0] == -2


def test_wrap_needs_all_three_values():
    assert Game("kirkbuzzer-runs", wrap=True).play("3 3 6 1").scores[0] == 0


def test_a_thief_left_alone_wins_at_once_even_in_mid_turn():
    assert Game("kirkbuzzer").play("3 / Bob: leave ! / Cy: leave !").winners == ["Ann"]


def test_a_trap_goes_last_without_saying():
    game = goblins(grub="trap-expert").play("set-traps 111 / set-traps 611 / Mog: brag")
    assert [trap["owner"] for trap in game.summary["traps"]] == ["Snag", "Grub"]


@pytest.mark.parametrize("given", [3, 7, 8, 9])
def test_the_invaders_pool_becomes_its_size_whatever_it_held(given):
    assert to_attack(goblins()).play(f"give {given} from supply to invaders !", "1").pools["invaders"] == 8


def test_dice_lent_to_the_invaders_go_home_and_do_not_leave_with_them():
    game = finish_round(goblins().play("table: lend 1 from Zit to invaders !"))
    assert (loans(game), game.pools["Zit"], game.pools["invaders"]) == ([], 3, 0)


def test_a_short_roll_may_list_every_die():
    assert goblins().play("brag 6 6 6 ...").pools["Snag"] == 5


@pytest.mark.parametrize("line", ["Ann: score 3", "Ann: pass", "Ann: leave", "table: end"])
def test_a_ruling_needs_its_mark(line):
    assert Game("kirkbuzzer").refuses(line, "is outside the rules").ruling == f"{line} ! reason"


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("table: give 0 from Snag to Mog !", "moves nothing"),
        ("table: give 1 from Snag to Snag !", "moves nothing"),
        ("table: give 1 from Nobody to Snag !", "not known here"),
        ("table: give 1 from Snag to Nobody !", "not known here"),
        ("table: give 1001 from supply to Snag !", "limit"),
        ("Zit: leave !", "already left"),
        ("table: end Zit !", "cannot win"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(line, saying):
    goblins().play("Zit: leave !").refuses(line, saying)


@pytest.mark.parametrize(
    ("game", "entry", "saying"),
    [
        (lambda: finish_round(goblins()), Drew("Snag", "invaders", "AS"), "draws from the initiative deck here"),
        (goblins, Chose("Snag", "brag", players=("Mog",)), 'Expected after "brag": nothing'),
        (lambda: goblins().play("brag"), Rolled("Snag", (1,) * 1001, ruling=""), "limit of 1,000 dice a roll"),
        (lambda: Game("kirkbuzzer-alternating"), Chose("Ann", "loot"), "Ann cannot loot those dice"),
    ],
)
def test_an_entry_that_no_reader_would_make_is_refused_too(game, entry, saying):
    with pytest.raises(Refusal, match=saying):
        game().referee.enter(entry)


def test_an_empty_handful_is_written_as_none():
    assert Game("kirkbuzzer-alternating").referee.offers[1].move([]).words == ("none",)


@pytest.mark.parametrize("first", ["table: deck Big 9", "table: shuffle Big", "Ann: draw AS from Big"])
def test_a_freeform_deck_or_track_keeps_its_first_spelling(first):
    table = Game("freeform").play(first, "Ann: draw 2S from BIG / Ann: put a on Gate / Ann: take a from GATE").table
    assert (list(table.decks), list(table.tracks)) == (["Big"], ["Gate"])


def test_a_freeform_deck_holds_at_least_what_was_drawn_and_a_gift_needs_two_pools():
    game = Game("freeform").play("Ann: draw AS / Ann: draw 2S / table: give 1 from supply to pot")
    game.refuses("table: deck 1", "already out")
    game.refuses("table: give 1 from pot to POT", "moves nothing")
    assert game.play("table: deck 2").table.decks["deck"].left == 0


def test_a_tie_for_chief_is_called_with_those_who_roll_again():
    assert chief_dead(1, 1, 1, 1).play("6 1 6 4").draft.added[-1].consequences == (Called("", "Snag, Mog", "tie"),)
