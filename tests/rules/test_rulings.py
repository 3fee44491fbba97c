import pytest
from helpers import NAMES, Game
from test_goblin_tribe import ORDER, change, chief_dead, finish_round, goblins, loans, set_pool, to_attack

SKIP = "3 3 / priest: 6 6 6 / 1 1"


def order_of_turns(game, turns, line="1 stop"):
    order = []
    for _ in range(turns):
        order.append(game.next)
        game.play(line)
    return order


def test_a_short_roll_counts_the_other_dice_as_1_to_3():
    assert change(goblins(), "brag 6 ...") == {"Snag": 1, "tribe": -1}
    assert change(goblins(), "brag / roll ...") == {"Snag": -1, "tribe": 1}
    assert change(set_pool(goblins(), "Snag", 0), "brag 6 ...") == {}


def test_only_a_pool_can_roll_short_and_never_with_too_many_dice():
    to_attack(goblins()).refuses("invaders: roll ...", "cannot be written short")
    Game("kirkbuzzer").refuses("Ann: roll 3 ...", "cannot be written short")
    goblins().play("brag").refuses("Snag: 6 6 6 6 ...", "rolls 3 dice")


def test_unnoted_cards_show_as_question_marks():
    decks = finish_round(goblins()).table.decks
    assert [(deck.left, deck.drawn) for deck in decks.values()] == [(42, ["?"] * 4), (6, ["?"])]


def test_an_order_names_every_faction_once_and_no_card_has_been_drawn():
    game = finish_round(goblins())
    game.refuses("table: order Snag, Grub, Mog", "once each")
    game.refuses("table: order Snag, Grub, Mog, Mog", "once each")
    assert finish_round(goblins()).play("order zit mog grub snag").next == "Zit"
    game.play("AS").refuses(ORDER, 'table cannot enter "order" now')


def test_a_miscounted_roll_is_refused_with_the_line_that_records_it_and_the_pools_last_changes():
    refusal = goblins().play("scrap Grub 6 1 1 / brag").refuses("Grub: 6 6 1  # oops", "rolls 2 dice here, not 3")
    assert refusal.ruling == "Grub: 6 6 1 ! miscounted"
    assert "@11 Snag: roll 6 1 1 -> 1 die goes from Grub to Snag (Scrap, 6). Then 2 dice." in str(refusal)


def test_the_dice_of_a_miscounted_roll_count():
    assert change(goblins(give=0), "Snag: brag 6 6 1 ! miscounted") == {"Snag": 2, "tribe": -2}
    assert change(set_pool(goblins(), "Snag", 0), "Snag: brag 6 ! forgot") == {"Snag": 1, "tribe": -1}


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("Snag: brag 6 4 ! why", ["Snag: brag", "Snag: roll 6 4 ! why"]),
        ("Mog: brag 6 4 1 ! why", ["Mog: brag ! why", "Mog: roll 6 4 1"]),
        ("Mog: brag 6 4 !", ["Mog: brag !", "Mog: roll 6 4 !"]),
        ("Snag: brag ! not needed", ["Snag: brag ! not needed"]),
    ],
)
def test_the_mark_goes_to_the_entries_that_need_it(line, entries):
    assert goblins().play(line).entries[9:] == entries


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Snag: roll 7 7 7 !", "A d6 has no 7"),
        ("Snag: brag !", 'Snag cannot enter "brag" now'),
        ("Mog: brag !", 'Mog cannot enter "brag" now'),
    ],
)
def test_a_ruling_does_not_let_nonsense_in(line, saying):
    goblins().play("brag").refuses(line, saying)


def test_after_a_turn_out_of_order_whoever_was_passed_over_goes_next():
    game = goblins()
    assert game.refuses("Mog: brag", "It is not Mog's turn").ruling == "Mog: brag ! out of turn"
    game.play("Mog: brag 1 1 1 !")
    assert [*order_of_turns(game, 3, "pass !"), game.next] == ["Snag", "Grub", "Zit", "invaders"]


def test_a_thief_who_cuts_in_has_had_the_turn_for_that_round():
    assert order_of_turns(Game("kirkbuzzer").play("Bob: 3 stop !"), 5) == ["Ann", "Cy", "Ann", "Bob", "Cy"]


def test_a_second_turn_in_a_round_is_an_extra_one():
    assert order_of_turns(Game("kirkbuzzer").play("1 stop / Ann: 3 stop !"), 4) == ["Bob", "Cy", "Ann", "Bob"]


def test_a_turn_that_should_have_been_skipped_can_be_played():
    game = Game("kirkbuzzer").play("1 stop", SKIP, "1 stop / 1 stop / Bob: 6 stop ! forgot")
    assert (game.scores[1], order_of_turns(game, 3)) == (6, ["Cy", "Ann", "Bob"])


def test_the_last_seats_skipped_turn_does_not_use_up_its_next_one():
    game = Game("kirkbuzzer").play("1 stop / 1 stop", SKIP, "1 stop / 1 stop / Cy: 6 stop ! forgot")
    assert order_of_turns(game, 4) == ["Ann", "Bob", "Cy", "Ann"]


def test_playing_early_uses_up_a_skip_that_is_due():
    game = Game("kirkbuzzer").play("1 stop", SKIP, "1 stop / Bob: 6 stop !")
    assert order_of_turns(game, 4) == ["Ann", "Cy", "Ann", "Bob"]


def test_cutting_in_works_in_the_alternating_game_for_those_still_in():
    game = Game("kirkbuzzer-alternating").play("Bob: 1 !")
    assert order_of_turns(game, 4, "1") == ["Ann", "Cy", "Ann", "Bob"]
    game.play("Cy: loot all").refuses("Cy: 1 !", 'Cy cannot enter "roll" now')


def test_a_card_seen_before_can_stand_by_a_ruling():
    game = finish_round(goblins(), "7C").play("AS")
    assert game.refuses("Grub: AS", "AS is already out of the initiative deck").ruling == "Grub: AS ! reshuffled"
    assert game.play("Grub: AS ! / Mog: 7C ! / 2C").next == "Snag"


def test_a_die_given_in_mid_turn_is_in_the_roll_that_follows():
    game = goblins().play("brag / table: give 1 from tribe to Snag !")
    assert game.referee.offers[0].count == 4


def test_give_lend_and_return_move_only_dice_that_are_there():
    game = goblins().play("table: lend 2 from Mog to Zit ! / table: return 1 from Zit to Mog !")
    assert loans(game) == [("Mog", "Zit")]
    game.refuses("table: return 2 from Zit to Mog !", "holds 1 die on loan")
    game.refuses("table: give 4 from Zit to Mog !", "has 3 dice of its own")
    refusal = game.refuses("table: give 1 from Zit to Mog", "is outside the rules")
    assert refusal.ruling.startswith("table: give 1 from Zit to Mog !")


def test_a_score_can_be_changed_and_each_ruling_needs_a_game_where_it_makes_sense():
    assert Game("kirkbuzzer").play("6 stop / Ann: score -2 ! added up wrong").scores == [4, 0, 0]
    Game("kirkbuzzer").refuses("table: give 1 from supply to Ann !", 'Cannot read "give"')
    goblins().refuses("Snag: score 3 !", 'Cannot read "score"')


def test_a_pass_ends_the_turn_with_no_effect():
    game = Game("kirkbuzzer").play("3 3 / Ann: pass !")
    assert (game.next, game.scores) == ("Bob", [0, 0, 0])
    game.refuses("Cy: pass !", "not Cy's turn")
    assert game.play("4 / Cy: pass !").scores == [0, 4, 0]


def test_a_player_who_leaves_takes_no_part_and_cannot_win():
    game = Game("kirkbuzzer", rounds=2).play("6 5 4 3 / Ann: leave ! last bus")
    assert (order_of_turns(game, 4), game.winners) == (["Bob", "Cy", "Bob", "Cy"], ["Bob", "Cy"])


@pytest.mark.parametrize(("rules", "players"), [("kirkbuzzer", 3), ("kirkbuzzer-alternating", 3)])
def test_the_last_thief_at_the_table_wins(rules, players):
    assert Game(rules, NAMES[:players]).play("1 / Cy: leave ! / Ann: leave !").winners == ["Bob"]


def test_nobody_waits_for_a_faction_that_has_left():
    game = finish_round(goblins()).play("as ks qs / Zit: leave !")
    game.refuses("Snag: scrap Zit", 'Snag cannot enter "scrap Zit" now')
    assert [*order_of_turns(game, 3, "pass !"), game.next] == ["Snag", "Grub", "Mog", "invaders"]
    assert chief_dead(1, 1, 1, 1).play("6 4 1 / Snag: leave ! / Zit: leave !").winners == ["Grub"]


@pytest.mark.parametrize(("line", "winners"), [("table: end ! pub closed", []), ("end bob, cy !", ["Bob", "Cy"])])
def test_a_game_can_be_called_off(line, winners):
    assert Game("kirkbuzzer").play("3 5", line).winners == winners


@pytest.mark.parametrize("rules", ["kirkbuzzer", "kirkbuzzer-simple"])
@pytest.mark.parametrize(("faces", "total"), [("1 2 3 4", 10), ("1 2", 3)])
def test_the_priests_miscounted_dice_count_by_a_ruling(rules, faces, total):
    game = Game(rules).play("3 3")
    assert game.refuses(f"priest: roll {faces}", "rolls 3 dice here").ruling == f"priest: roll {faces} ! miscounted"
    assert game.play(f"priest: roll {faces} ! oops").entries[2:] == [f"priest: roll {faces} ! oops"]
    assert f"to beat {total})" in game.referee.expected()


@pytest.mark.parametrize(
    ("rules", "line", "why"),
    [
        ("kirkbuzzer", "Ann: roll 1 2 3 4 5 ! too many dice", "Ann's turn ended with the fourth die"),
        ("kirkbuzzer", "Ann: roll 1 2 3 4 5", "Ann's turn ended with the fourth die"),
        ("kirkbuzzer", "Bob: 1 stop 2 !", "Bob's turn ended with an earlier entry"),
        ("kirkbuzzer-alternating", "Ann: 1 2 ! two at once", "Ann's turn ended with the first die"),
        ("kirkbuzzer-alternating", "Ann: 1 loot all !", "Ann's turn ended with an earlier entry"),
    ],
)
def test_a_ruling_never_starts_another_turn_in_mid_line(rules, line, why):
    assert Game(rules).refuses(line, why).ruling == ""
