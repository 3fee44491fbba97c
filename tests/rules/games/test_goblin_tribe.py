import pytest
from helpers import GOBLINS, Game

from tablelog.rules.cards import CARDS

ORDER = "table: order Snag, Grub, Mog, Zit"
QUIET = ["trap-expert", "preacher", "sleazy", "connected"]
ROLLS = {"1-3": "3 2 1", "4-5": "5 4 1", "6": "6 5 4", "crit": "6 6 1"}


def goblins(snag="preacher", grub=None, give=2, **options):
    """Round 1, with Snag to move. Each faction holds 1 + `give` dice, and the tribe 12."""
    abilities = [snag, *([grub] if grub else [])]
    abilities += [ability for ability in reversed(QUIET) if ability not in abilities]
    game = Game("goblin-tribe", GOBLINS, **options)
    game.play(*(f"{faction}: ability {ability}" for faction, ability in zip(GOBLINS, abilities, strict=False)))
    for faction in GOBLINS * bool(give):
        game.play(f"give {give} from supply to {faction} !")
    return game.play(ORDER)


def change(game, *lines):
    before = game.pools
    return {pool: held - before[pool] for pool, held in game.play(*lines).pools.items() if held != before[pool]}


def to_attack(game):
    while game.next != "invaders":
        game.play("pass !")
    return game


def finish_round(game, card="?"):
    return to_attack(game).play("invaders: 1 / tribe: ... / invaders: ...", f"invaders: draw {card}")


def set_pool(game, pool, size):
    more = size - game.pools[pool]
    route = f"supply to {pool}" if more > 0 else f"{pool} to supply"
    return game.play(f"give {abs(more)} from {route} !") if more else game


def chief_dead(*sizes, **settings):
    game = goblins(**settings)
    for _ in range(3):
        finish_round(game).play(ORDER)
    for faction, size in zip(GOBLINS, sizes, strict=False):
        set_pool(game, faction, size)
    return finish_round(game, "joker")


def loans(game):
    return [tuple(loan) for loan in game.table.pools.loans]


@pytest.mark.parametrize("players", [4, 5, 6])
def test_the_tribe_gets_four_dice_a_player_and_each_faction_takes_one(players):
    game = Game("goblin-tribe", [*GOBLINS, "Wart", "Nib"][:players])
    assert list(game.pools.values()) == [3 * players, 0, *[1] * players]
    assert [deck.left for deck in game.table.decks.values()] == [46, 7]


def test_each_faction_picks_a_different_ability_once():
    game = Game("goblin-tribe", GOBLINS).play("Mog: ability sleazy")
    game.refuses("Zit: ability sleazy", 'Zit cannot enter "ability sleazy" now')
    game.refuses("Mog: ability preacher", 'Mog cannot enter "ability" now')


def test_in_a_dispute_the_best_card_picks_first_and_outsiders_pick_freely():
    game = Game("goblin-tribe", GOBLINS).play("Snag: 10C / Grub: 10S")
    game.refuses("Snag: ability sleazy", 'Snag cannot enter "ability" now')
    game.refuses("Snag: draw AS", 'Snag cannot enter "draw" now')
    game.play("Mog: ability preacher / Grub: ability sleazy / Snag: ability connected / Zit: ability trap-expert")
    assert (game.table.turns.round, game.table.decks["initiative"].left) == (1, 46)
    assert game.play("Snag: 10C").entries[-1] == "Snag: draw 10C"


@pytest.mark.parametrize(
    ("cards", "order"), [("10c 10s 10d 10h", "Grub Zit Mog Snag"), ("2s kh ac 10s", "Mog Grub Zit Snag")]
)
def test_initiative_has_aces_high_then_spades_hearts_diamonds_clubs(cards, order):
    game = finish_round(goblins()).play(cards)
    assert [place["who"] for place in game.summary["initiative"]] == order.split()
    assert game.next == order.split()[0]


@pytest.mark.parametrize(
    ("move", "result", "expected"),
    [
        ("scrap Grub", "1-3", {"Snag": -1, "Grub": 1}),
        ("scrap Grub", "4-5", {"Snag": 1, "Grub": -1}),
        ("scrap Grub", "6", {"Snag": 1, "Grub": -1}),
        ("scrap Grub", "crit", {"Snag": 2, "Grub": -2}),
        ("scrap tribe", "crit", {"Snag": 2, "tribe": -2}),
        ("talk-smack Grub", "1-3", {"Snag": -1, "tribe": 1}),
        ("talk-smack Grub", "4-5", {"Grub": -1, "tribe": 1}),
        ("talk-smack Grub", "6", {"Grub": -1, "tribe": 1}),
        ("talk-smack Grub", "crit", {"Grub": -2, "tribe": 2}),
        ("brag", "1-3", {"Snag": -1, "tribe": 1}),
        ("brag", "4-5", {"Snag": 1, "tribe": -1}),
        ("brag", "6", {"Snag": 1, "tribe": -1}),
        ("brag", "crit", {"Snag": 2, "tribe": -2}),
        ("preach", "1-3", {"Snag": -1}),
        ("preach", "4-5", {"Snag": 1, "tribe": -1}),
        ("preach", "6", {"Snag": 1, "tribe": -1}),
        ("preach", "crit", {"Snag": 2, "tribe": -1}),
    ],
)
def test_each_result_of_a_move_and_only_4_5_is_a_loan(move, result, expected):
    game = goblins()
    assert change(game, f"{move} {ROLLS[result]}") == expected
    assert loans(game) == ([(min(expected, key=expected.get), max(expected, key=expected.get))] * (result == "4-5"))


@pytest.mark.parametrize(
    ("ability", "result", "now", "born"),
    [
        ("preacher", "1-3", {"Snag": -1, "tribe": 1}, {}),
        ("preacher", "4-5", {}, {"tribe": 1}),
        ("preacher", "6", {}, {"tribe": 2}),
        ("preacher", "crit", {}, {"tribe": 2, "Snag": 1}),
        ("sleazy", "1-3", {}, {"tribe": 1}),
        ("sleazy", "4-5", {}, {"tribe": 2}),
        ("sleazy", "6", {}, {"tribe": 2, "Snag": 1}),
        ("sleazy", "crit", {}, {"tribe": 2, "Snag": 2}),
    ],
)
def test_get_frisky_loses_at_once_and_its_litter_comes_next_round_only(ability, result, now, born):
    game = goblins(ability)
    assert change(game, f"get-frisky {ROLLS[result]}") == now
    to_attack(game).play("invaders: 1 / tribe: ... / invaders: ...")
    assert change(game, "invaders: ?") == born
    before = game.pools
    assert finish_round(game.play(ORDER)).pools == before


def test_sleazy_changes_no_other_move():
    assert change(goblins("sleazy"), "brag 3 2 1") == {"Snag": -1, "tribe": 1}


def test_a_litter_due_after_the_chiefs_death_is_never_born():
    game = goblins()
    for _ in range(3):
        finish_round(game).play(ORDER)
    assert finish_round(game.play("get-frisky 6 6 6"), "joker").pools["Snag"] == 3


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("1-3", {"invaders": 7}),
        ("4-5", {"invaders": 7, "tribe": 1}),
        ("6", {"invaders": 7, "Snag": 1}),
        ("crit", {"invaders": 6, "Snag": 1, "tribe": 1}),
    ],
)
def test_each_result_of_a_trap_comes_when_the_invaders_meet_it(result, expected):
    game = goblins()
    assert change(game, f"set-traps {ROLLS[result]}") == {}
    assert game.summary["traps"] == [{"owner": "Snag", "result": result}]
    assert change(to_attack(game), "invaders: 1") == expected
    assert game.summary["traps"] == []


def test_a_target_is_another_faction_and_only_scrap_takes_the_tribe():
    for line in ("scrap Snag", "scrap invaders", "talk-smack tribe", "talk-smack Snag"):
        goblins().refuses(f"Snag: {line}", f'Snag cannot enter "{line}" now')
    goblins().refuses("Snag: brag Grub", 'Cannot read "grub"')


def test_only_the_preacher_preaches_and_may_still_brag():
    goblins("sleazy").refuses("Snag: preach", 'Snag cannot enter "preach" now')
    assert goblins("preacher").play("brag").entries[-1] == "Snag: brag"


def test_an_empty_pool_rolls_two_dice_and_the_lower_counts_so_it_cannot_crit():
    assert change(set_pool(goblins(), "Snag", 0), "brag 6 6") == {"Snag": 1, "tribe": -1}
    assert change(set_pool(goblins(), "Snag", 0), "brag 6 3") == {}
    set_pool(goblins(), "Snag", 0).refuses("Snag: brag 6", "rolls 2 dice")


@pytest.mark.parametrize(("held", "expected"), [(1, {"Snag": 1, "Grub": -1}), (0, {})])
def test_a_transfer_moves_as_many_dice_as_it_can(held, expected):
    assert change(set_pool(goblins(), "Grub", held), "scrap Grub 6 6 6") == expected


def test_a_borrowed_die_cannot_be_stolen():
    game = set_pool(goblins(), "Grub", 0).play("table: lend 1 from Mog to Grub !")
    assert change(game, "scrap Grub 6 6 6") == {}


def test_a_loan_lasts_across_rounds_is_rolled_and_goes_home_before_the_result():
    game = finish_round(set_pool(goblins(give=0), "Grub", 1).play("scrap Grub 4")).play(ORDER)
    assert (loans(game), game.pools["Grub"]) == ([("Grub", "Snag")], 0)
    game.play("scrap Grub 6 1")
    assert (loans(game), game.pools["Snag"], game.pools["Grub"]) == ([], 2, 0)


@pytest.mark.parametrize(("place", "owners"), [("place 1", ["Grub", "Snag"]), ("place 2", ["Snag", "Grub"])])
def test_the_trap_expert_chooses_the_place_and_the_trap_is_set_with_that_entry(place, owners):
    game = goblins(grub="trap-expert").play("set-traps 1 1 1 / set-traps 6 1 1")
    assert len(game.summary["traps"]) == 1
    game.refuses("Grub: place 3", 'Grub cannot enter "place 3" now')
    assert [trap["owner"] for trap in game.play(place).summary["traps"]] == owners


def test_the_trap_expert_has_no_choice_when_no_trap_stands():
    assert goblins("trap-expert").play("set-traps 1 1 1").next == "Grub"


@pytest.mark.parametrize(
    "line", ["scrap Grub 6 6 6", "scrap Grub 4 4 4", "talk-smack Grub 6 6 6", "talk-smack Grub 4 4 4"]
)
def test_no_move_takes_a_secret_stashs_last_die(line):
    assert change(set_pool(goblins(grub="secret-stash"), "Grub", 1), line) == {}


def test_a_secret_stash_loses_all_but_its_last_own_die():
    assert change(set_pool(goblins(grub="secret-stash"), "Grub", 2), "scrap Grub 6 6 6") == {"Snag": 1, "Grub": -1}
    assert change(goblins("secret-stash", give=0), "brag 1") == {}
    game = goblins("secret-stash", "back-scratcher", give=0)
    assert change(game, "set-traps / Grub: lend Snag / Snag: 6 6") == {}


def test_a_secret_stash_may_lend_its_last_die_once_the_chief_is_dead():
    assert chief_dead(1, snag="secret-stash").play("Snag: lend Mog").pools["Snag"] == 0


def test_connected_borrows_from_the_tribe_on_naming_scrap_only():
    game = goblins("connected")
    assert (change(game, "scrap Grub"), loans(game)) == ({"Snag": 1, "tribe": -1}, [("tribe", "Snag")])
    assert change(game, "6 1 1 1") == {"tribe": 1, "Grub": -1}
    assert change(goblins("connected"), "brag") == {}


@pytest.mark.parametrize(("roll", "reward"), [("3 3 3 3", []), ("4 1 1 1", [("Snag", "Grub")])])
def test_the_back_scratcher_lends_one_die_and_borrows_one_after_a_success(roll, reward):
    game = goblins(grub="back-scratcher").play("set-traps / Grub: lend Snag")
    game.refuses("Grub: lend Snag", 'Grub cannot enter "lend" now')
    assert loans(game.play(roll)) == reward


def test_the_back_scratcher_needs_an_own_die_and_a_named_move():
    goblins(grub="back-scratcher").refuses("Grub: lend Snag", 'Grub cannot enter "lend" now')
    set_pool(goblins(grub="back-scratcher"), "Grub", 0).play("brag").refuses(
        "Grub: lend Snag", 'Grub cannot enter "lend" now'
    )
    goblins().play("brag").refuses("Grub: lend Snag", 'Grub cannot enter "lend" now')


def test_the_back_scratchers_success_is_judged_after_sleazy():
    assert loans(goblins("sleazy", "back-scratcher").play("get-frisky / lend Snag / 1 1 1 1")) == [("Snag", "Grub")]


def test_the_back_scratchers_reward_comes_after_the_moves_result():
    game = set_pool(goblins(grub="back-scratcher"), "Snag", 0).play("brag / lend Snag / 6")
    assert (loans(game), game.pools["Snag"]) == ([("Snag", "Grub")], 0)


def test_the_back_scratchers_reward_waits_until_the_trap_is_set():
    game = goblins("back-scratcher", "trap-expert").play("set-traps 1 1 1 / set-traps / lend Grub / 6 1 1 1")
    assert loans(game) == []
    assert loans(game.play("place 1")) == [("Grub", "Snag")]


@pytest.mark.parametrize(("d3", "dice"), [(1, 8), (2, 10), (3, 12)])
def test_the_d3_sizes_the_attack(d3, dice):
    game = to_attack(goblins())
    game.refuses("invaders: roll 4", "A d3 has no 4")
    assert game.play(f"invaders: {d3}").pools["invaders"] == dice


@pytest.mark.parametrize(
    ("tribe", "invaders", "destroyed"),
    [("6 3 1 2 6 3 2 1", "6 4 5 5 5 5 5 2 3", 0), ("6 4 5 3 4 3 2", "4 5 3 6 6 2 4 6", 2)],
)
def test_the_published_attacks(tribe, invaders, destroyed):
    size = len(tribe.split())
    game = set_pool(to_attack(goblins()), "tribe", size).play("invaders: 1")
    set_pool(game, "invaders", len(invaders.split())).play(f"invaders: {invaders}", f"tribe: {tribe}")
    assert (game.pools["tribe"], game.pools["invaders"], game.pools["Snag"]) == (size - destroyed, 0, 3)


@pytest.mark.parametrize(
    ("overflow", "tribe", "sixes", "each"),
    [(True, 2, 2, 3), (True, 2, 3, 2), (True, 0, 5, 2), (False, 2, 5, 3), (False, 0, 1, 2), (False, 0, 0, 3)],
)
def test_damage_past_the_tribes_dice_costs_each_faction_one_die(overflow, tribe, sixes, each):
    game = set_pool(to_attack(goblins(overflow=overflow)), "tribe", tribe)
    game.play(f"invaders: 1 / tribe: ... / invaders: {'6 ' * sixes}...")
    assert list(game.pools.values()) == [0, 0, each, each, each, each]


def test_an_empty_tribe_defends_with_the_lower_of_two_dice():
    game = set_pool(to_attack(goblins()), "tribe", 0).play("invaders: 1 / tribe: 6 6 / invaders: 6 6 ...")
    assert game.pools["Snag"] == 2


def test_the_tribes_loans_go_home_before_the_damage():
    game = set_pool(goblins(), "tribe", 0).play("talk-smack Grub 4 4 4")
    to_attack(game).play("invaders: 1 / tribe: 1")
    assert loans(game) == [("Grub", "tribe")]
    game.play("invaders: 6 ...")
    assert (loans(game), game.pools["Grub"], game.pools["Mog"]) == ([], 2, 2)


def test_no_attack_takes_a_secret_stashs_last_die():
    game = set_pool(to_attack(goblins("secret-stash", give=0)), "tribe", 0)
    game.play("invaders: 1 / tribe: ... / invaders: 6 ...")
    assert (game.pools["Snag"], game.pools["Grub"]) == (1, 0)


def test_traps_that_take_every_die_leave_no_fight_and_the_rest_stand():
    game = Game("goblin-tribe", [*GOBLINS, "Wart", "Nib"])
    game.play("ability sleazy ability preacher ability connected ability secret-stash ability back ability trap")
    game.play("order Snag Grub Mog Zit Wart Nib", "table: lend 1 from Nib to tribe !")
    game.play("set-traps 1", *["set-traps 6 6 !"] * 4, "set-traps 4 4 place 6")
    assert change(game, "invaders: 1") == {"tribe": 3, "Grub": 1, "Mog": 1, "Zit": 1, "Wart": 1}
    assert (game.summary["traps"], loans(game)) == ([{"owner": "Nib", "result": "4-5"}], [("Nib", "tribe")])
    game.refuses("tribe: roll ...", 'tribe cannot enter "roll" now')
    assert game.play("invaders: 7C").summary["traps"] == [{"owner": "Nib", "result": "4-5"}]


def test_the_joker_cannot_be_in_the_first_three_cards_and_must_be_the_seventh():
    game, chances = goblins(), []
    for drawn in range(7):
        to_attack(game).play("invaders: 1 / tribe: ... / invaders: ...")
        chances.append(game.summary["chief_dies"])
        if drawn < 3:
            game.refuses("invaders: joker", "first 3")
        if drawn < 6:
            game.play("invaders: ?", ORDER)
    assert chances == [0, 0, 0, 1 / 4, 1 / 3, 1 / 2, 1]
    game.refuses("invaders: 7C", "Only the joker")
    game.refuses("invaders: ?", "Only the joker")


@pytest.mark.parametrize(("reshuffle", "left"), [(False, 38), (True, 46)])
def test_initiative_cards_stay_out_unless_reshuffled(reshuffle, left):
    game = finish_round(finish_round(goblins(reshuffle=reshuffle)).play("as ks qs js"))
    assert game.table.decks["initiative"].left == left
    assert game.play("as").entries[-1] == "Snag: draw AS" if reshuffle else game.refuses("as", "already out")


def test_a_card_seen_in_one_deck_cannot_come_from_the_other():
    game = finish_round(goblins(reshuffle=True), "7C")
    game.refuses("Snag: 7C", "seen in the invaders deck")
    game.refuses("Snag: joker", "The initiative deck cannot give joker")
    finish_round(game.play("as ks qs js")).play(ORDER)
    to_attack(game).play("invaders: 1 / tribe: ... / invaders: ...").refuses("invaders: AS", "seen in the initiative")


def test_at_most_46_different_cards_come_from_the_initiative_deck():
    game, cards = Game("goblin-tribe", [*GOBLINS, "Wart", "Nib"]), iter(CARDS)
    game.play(*(next(cards) for _ in range(6)))
    game.play("ability sleazy ability preacher ability connected ability secret-stash ability back ability trap")
    for _ in range(6):
        finish_round(game.play(*(next(cards) for _ in range(6))))
    game.play(*(next(cards) for _ in range(4)))
    game.refuses(next(cards), "All 46")
    assert game.play("AS").entries[-1] == "Wart: draw AS"


def test_the_published_last_roll_is_won_on_pool_size():
    assert chief_dead(5, 3, 5, 5).play("65453 664 62365 55545").winners == ["Mog"]


@pytest.mark.parametrize(
    ("sizes", "rolls", "winner"),
    [
        ((3, 1, 1, 1), "555 6 1 1", "Grub"),
        ((3, 2, 1, 1), "611 64 1 1", "Grub"),
        ((3, 2, 1, 1), "611 65 1 1", "Grub"),
        ((0, 1, 0, 0), "66 6 11 11", "Grub"),
        ((0, 1, 0, 0), "61 4 11 11", "Grub"),
    ],
)
def test_the_new_chief_has_most_6s_then_most_4s_and_5s_then_the_larger_pool(sizes, rolls, winner):
    assert chief_dead(*sizes).play(rolls).winners == [winner]


def test_only_the_tied_best_roll_again():
    game = chief_dead(1, 1, 1, 1).play("6 1 6 4")
    game.refuses("Grub: 6", 'Grub cannot enter "roll" now')
    game.refuses("Snag: lend Mog", 'Snag cannot enter "lend" now')
    assert game.play("Mog: 4 / Snag: 2").winners == ["Mog"]


def test_each_faction_may_lend_one_die_until_the_first_roll_and_loans_then_stay():
    game = chief_dead(1, 2, 1, 0).play("Grub: lend Snag")
    game.refuses("Grub: lend Mog", 'Grub cannot enter "lend" now')
    game.refuses("Zit: lend Mog", 'Zit cannot enter "lend" now')
    game.play("Snag: 6 6").refuses("Mog: lend Zit", 'Mog cannot enter "lend" now')
    assert (game.play("1 1 11").winners, loans(game)) == (["Snag"], [("Grub", "Snag")])
