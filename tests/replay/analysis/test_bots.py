import random
from collections import Counter

import pytest
from helpers import GOBLINS, NAMES, Game, play_randomly, random_game, random_value

from tablelog.events import Chose, Drew
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.intervals import chance
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import Playouts, StartingPoint, decide, play_out
from tablelog.replay.views.catalogue import describe
from tablelog.rules.analysis import filled
from tablelog.rules.games.goblin_tribe.decks import InitiativeStock
from tablelog.rules.registry import RULE_SETS, rule_set

REFEREED = [name for name in RULE_SETS if describe(name).has_bots and not rule_set(name).secret_deck]
"""The games of tricks are long, so their bots are tested hand by hand, in test_trick_bots.py."""
THIEVES = ["kirkbuzzer", "kirkbuzzer-runs", "kirkbuzzer-simple"]


def bots_verb(game, bot="default"):
    referee = game.referee
    return decide(referee, seated(referee.rules, [bot] * len(referee.rules.players)), KeyedLuck(0, 0)).verb


@pytest.mark.parametrize("rules", REFEREED)
@pytest.mark.parametrize("bot", ["default", "simple", "random"])
def test_bots_finish_any_position_legally_under_any_options_and_after_rulings(rules, bot):
    is_made_for_each_game = bot == "default" and rules in ("yahtzee", "pig", "kirkbuzzer-alternating")
    for seed in range(5 if is_made_for_each_game else 25):
        rng = random.Random(seed)
        game = random_game(rules, rng)
        for _ in zip(range(rng.randrange(60)), play_randomly(game, seed, rulings=0.15), strict=False):
            pass
        referee, luck, seats = game.referee, KeyedLuck(seed, 0), len(game.draft.header.players)
        shares = [
            column[0]
            for column in play_out(Playouts([StartingPoint(referee.position())], [bot] * seats, "", range(1)))[0]
        ]
        assert sum(shares) in (0, pytest.approx(1))
        bots = seated(referee.rules, [bot] * seats)
        while referee.offers:
            referee.enter(filled(decide(referee, bots, luck), referee.table.turns.round, luck))
        assert game.winners is not None


@pytest.mark.parametrize("rules", THIEVES)
@pytest.mark.parametrize(
    ("ann", "cy", "verb"),
    [("6 5 4 stop", "6 5 3", "roll"), ("6 5 4 3", "1 2 3", "roll"), ("1 stop", "2", "stop"), ("3 stop", "1 3", "stop")],
)
def test_on_the_last_turn_a_thief_who_is_behind_rolls_on_and_one_who_is_ahead_stops(rules, ann, cy, verb):
    assert bots_verb(Game(rules, rounds=1).play(ann, "1 stop", cy)) == verb


@pytest.mark.parametrize(("ann", "verb"), [("1 stop", "drop"), ("6 5 4 stop", "roll")])
def test_a_thief_gives_up_a_risky_escape_only_if_a_catch_has_something_to_lose(ann, verb):
    game = Game("kirkbuzzer-runs", rounds=1, forgiven=0).play(ann, "1 stop", "Cy: score 9 !", "5 5", "1 1 6 6")
    assert bots_verb(game) == verb


def test_the_goblin_bot_uses_its_abilities_and_the_moves_that_help():
    verbs = Counter()
    for seed in range(60):
        referee, luck = Game("goblin-tribe", [*GOBLINS, "Wart", "Nib"]).referee, KeyedLuck(seed, 0)
        bots = seated(referee.rules, ["default"] * 6)
        while referee.offers:
            referee.enter(entry := filled(decide(referee, bots, luck), referee.table.turns.round, luck))
            verbs[entry.verb if isinstance(entry, Chose) else ""] += 1
    assert {"scrap", "brag", "preach", "get-frisky", "set-traps", "lend", "place"} <= set(verbs)


@pytest.mark.parametrize("rules", REFEREED)
@pytest.mark.parametrize("baseline", ["simple", "random"])
def test_the_default_bot_beats_each_baseline_beyond_the_margin_of_error(rules, baseline):
    seats = 2 if rules == "pig" else max(3, rule_set(rules).seats[0])  # Pig for more has only the learned bot.
    each = {"kirkbuzzer": 400, "pig": 800}.get(rules, 25)
    start = [StartingPoint(Game(rules, NAMES[:seats]).referee.position())]
    wins = []
    for seat in range(seats):
        bots = ["default" if other == seat else baseline for other in range(seats)]
        wins += play_out(Playouts(start, bots, str(seat), range(each)))[0][seat]
    assert chance(wins).low > 1 / seats


def random_amounts(rules, seed):
    rng = random.Random(seed)
    return {option.name: random_value(option, rng) for option in rule_set(rules).options if option.tacit}


@pytest.mark.parametrize("rules", [*THIEVES, "goblin-tribe"])
def test_the_default_bot_beats_random_under_random_amounts(rules):
    seats, wins = max(3, rule_set(rules).seats[0]), []
    for seed in range(12):
        start = [StartingPoint(Game(rules, NAMES[:seats], **random_amounts(rules, seed)).referee.position())]
        bots = ["default" if seat == seed % seats else "random" for seat in range(seats)]
        wins += play_out(Playouts(start, bots, str(seed), range(25)))[0][seed % seats]
    assert chance(wins).low > 1 / seats


@pytest.mark.parametrize(
    ("options", "move"),
    [
        ({}, "scrap"),
        ({"smack-fail": 0, "smack-six": 3, "smack-crit": 4, "smack-gain": 1}, "talk-smack"),
        ({"brag-six": 3}, "brag"),
        ({"frisky-crit-gain": 6, "scrap-mid": 0}, "get-frisky"),
        ({"trap-six": 3}, "set-traps"),
    ],
)
def test_the_goblin_bot_picks_the_move_that_the_options_make_best(options, move):
    game = Game("goblin-tribe", GOBLINS, **{"tribe-dice": 8, "faction-dice": 5}, **options)
    assert bots_verb(game.play("ability back ability trap ability secret ability sleazy / as ks qs js")) == move


@pytest.mark.parametrize(
    ("options", "ability"),
    [
        ({}, "secret-stash"),
        ({"backing-dice": 0}, "secret-stash"),
        ({"stash-dice": 0}, "connected"),
        ({"expert-steps": 2}, "trap-expert"),
        ({"preach-six": 4}, "preacher"),
        ({"sleazy-steps": 3}, "sleazy"),
    ],
)
def test_the_goblin_bot_picks_the_ability_that_the_options_make_best(options, ability):
    referee = Game("goblin-tribe", GOBLINS, **options).referee
    assert decide(referee, seated(referee.rules, ["default"] * 4), KeyedLuck(0, 0)).words == (ability,)


GOBLIN_START = "ability back ability trap ability secret ability sleazy / as ks qs js / scrap Mog 4 / set-traps 6"


@pytest.mark.parametrize(
    ("rules", "players", "options", "lines"),
    [
        ("kirkbuzzer", 3, {"rounds": 3}, "3 5 stop / 2 2 666 1 1"),
        ("kirkbuzzer", 4, {"rounds": 2, "forgiven": 1, "debt": True, "strict-hide": True}, "Bob: 6 stop !"),
        ("kirkbuzzer-runs", 3, {"rounds": 2, "wrap": True}, "1 1 2 2 2 / 4"),
        ("kirkbuzzer-simple", 3, {"rounds": 2, "forgiven": 0}, "6 5 stop"),
        ("kirkbuzzer", 3, {"rounds": 3, "search-dice": 6, "priest-dice": 2, "missed-turns": 2, "head-start": 2}, "3"),
        ("kirkbuzzer-runs", 3, {"rounds": 2, "run-length": 4, "catch-alike": 4, "search-dice": 5}, "4"),
        ("goblin-tribe", 4, {}, GOBLIN_START),
        ("goblin-tribe", 4, {"overflow": False}, GOBLIN_START + " / give 12 from tribe to supply ! / Zit: leave !"),
    ],
)
def test_each_shortcut_agrees_with_plain_playouts(rules, players, options, lines):
    names = GOBLINS if rules == "goblin-tribe" else NAMES[:players]
    start = [StartingPoint(Game(rules, names, **options).play(lines).referee.position())]
    quick = play_out(Playouts(start, ["default"] * players, "quick", range(3000)))[0]
    plain = play_out(Playouts(start, ["default"] * players, "plain", range(2000), shortcut=False))[0]
    for ours, theirs in zip(map(chance, quick), map(chance, plain), strict=True):
        assert abs(ours.p - theirs.p) <= 1.6 * (ours.margin**2 + theirs.margin**2) ** 0.5


def test_a_known_card_back_in_the_deck_weighs_1_and_unseen_cards_share_the_rest():
    game = Game("goblin-tribe", GOBLINS).play("as ks", "ability back ability trap ability secret ability sleazy", "ks")
    game.table.apply(Drew("invaders", "invaders", "2C"))
    stock, steps = InitiativeStock(game.table, game.referee.rules.amounts), 45 * 49
    weights = Counter(stock.pick((step + 0.5) / steps) for step in range(steps))
    assert (weights.pop("AS"), weights["KS"], weights["2C"], set(weights.values())) == (49, 0, 0, {44})


def test_luck_is_fair_and_each_stream_ignores_the_others():
    busy, quiet = KeyedLuck(1, 2), KeyedLuck(1, 2)
    busy.dice(1, "Bob", 5), busy.dice(2, "Ann", 5), busy.chance(1, "Ann", "card")
    assert busy.dice(1, "Ann", 2) + busy.dice(1, "Ann", 100) == quiet.dice(1, "Ann", 102)
    counts = Counter(face for game in range(600) for face in KeyedLuck(0, game).dice(1, "Ann", 100))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000) < 300 for count in counts.values())
