import random
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from helpers import Game, random_value
from icepool import d6

from tablelog.replay import Refusal, odds
from tablelog.rules.games.goblin_tribe import odds as goblin_odds
from tablelog.rules.games.kirkbuzzer import Original
from tablelog.rules.games.kirkbuzzer.church import Outcome
from tablelog.rules.registry import analyst_for, rule_set


def exact(rules, question, section="", **options):
    found = [odd for odd in odds(rules, options=options).odds if question in odd.question and section in odd.section]
    return Fraction(found[0].exact)


@pytest.mark.parametrize(
    ("rules", "options", "question", "value"),
    [
        ("kirkbuzzer", {}, "A double on die 2", "1/6"),
        ("kirkbuzzer", {}, "A double on die 4", "1/2"),
        ("kirkbuzzer", {}, "Points from one search", "223/36"),
        ("kirkbuzzer", {}, "With 2 dice", "6"),
        ("kirkbuzzer", {}, "Caught", "458/6509"),
        ("kirkbuzzer-runs", {}, "Gets away", "7211/11664"),
        ("kirkbuzzer-runs", {"wrap": True}, "Gets away", "4037/5832"),
        ("kirkbuzzer-runs", {"three-doubles": True}, "Gets away", "191/324"),
        ("kirkbuzzer-runs", {}, "Most dice", "9"),
        ("kirkbuzzer-runs", {"wrap": True}, "Most dice", "9"),
        ("kirkbuzzer-runs", {"three-doubles": True}, "Most dice", "7"),
        ("kirkbuzzer-simple", {}, "Gets away", "17953/46656"),
        ("kirkbuzzer-runs", {}, "Points from one search", "11120881/1259712"),
        ("kirkbuzzer-runs", {}, "With 2 dice", "11"),
        ("kirkbuzzer-runs", {}, "With 3 dice", "13"),
        ("kirkbuzzer-simple", {}, "Points from one search", "37605331/5038848"),
        ("kirkbuzzer-simple", {}, "With 2 dice", "11"),
        ("kirkbuzzer-simple", {}, "With 3 dice", "8"),
        ("goblin-tribe", {}, "In round 5", "1/4"),
        ("goblin-tribe", {"safe-cards": 1, "risky-cards": 5}, "In round 2", "1/6"),
    ],
)
def test_the_known_figures(rules, options, question, value):
    assert exact(rules, question, **options) == Fraction(value)


def test_the_odds_follow_the_rule_code(monkeypatch):
    monkeypatch.setattr(Original, "_double", lambda *_: Outcome.CAUGHT)
    found = {odd.question: odd.exact for odd in analyst_for(Game("kirkbuzzer").referee.rules).odds()}
    assert found["Caught"] > Fraction(458, 6509)


def test_a_move_with_four_dice_matches_icepools_published_figures():
    assert [chance * 1296 for chance in goblin_odds.results(4, 2, 2).values()] == [81, 544, 500, 171]


def pool(held):
    return d6.pool(held) if held else d6.lowest(2).pool(1)


@pytest.mark.parametrize("held", range(9))
def test_move_results_match_icepool(held):
    result = (
        pool(held)
        .expand()
        .map(lambda f: "crit" if f.count(6) > 1 else ["1-3", "4-5", "6"][(f[-1] > 3) + (f[-1] > 5)], star=False)
    )
    assert all(
        exact("goblin-tribe", name, f"A Move with {held or 'an'} ") == result.probability(name) for name in result
    )


@pytest.mark.parametrize(("invaders", "tribe"), [(8, 0), (10, 8), (12, 16)])
def test_attack_damage_matches_icepool(invaders, tribe):
    sixes = [pool(held).keep_outcomes([6]).size() for held in (invaders, tribe)]
    damage = icepool.highest(sixes[0] - sixes[1], 0)
    assert goblin_odds.attack(invaders, tribe, 2) == {amount: damage.probability(amount) for amount in damage}
    assert exact("goblin-tribe", f"Mean damage to {tribe or 'an'} ", f"by {invaders}") == damage.mean()


def claim(held):
    return pool(held).expand().map(lambda faces: 100 * faces.count(6) + faces.count(4) + faces.count(5), star=False)


@pytest.mark.parametrize(("larger", "smaller"), [(1, 0), (3, 2), (6, 1)])
def test_opposed_rolls_match_icepool(larger, smaller):
    assert goblin_odds.succession((smaller, larger), 2)[larger] == (claim(larger) >= claim(smaller)).probability(True)


def test_the_last_roll_among_equal_and_unequal_pools_matches_counting_every_case():
    sizes, wins = (0, 2, 2, 3), [Fraction()] * 4
    claims = [claim(size) for size in sizes]
    for rolled in product(*claims):
        chance, ranks = Fraction(1), list(zip(rolled, sizes, strict=True))
        for die, value in zip(claims, rolled, strict=True):
            chance *= die.probability(value)
        for seat in range(4):
            wins[seat] += chance * (ranks[seat] == max(ranks)) / ranks.count(max(ranks))
    assert [goblin_odds.succession(sizes, 2)[size] for size in sizes] == wins


@pytest.mark.parametrize("strict", [False, True])
def test_hiding_matches_icepool(strict):
    def hide(priest, dice=()):
        def judge(face):
            rolled = (*dice, face)
            if len(rolled) == 4 and sum(rolled) <= priest and (strict or face not in dice):
                return "Caught"
            if face in dice:
                return ["Misses", "Drops", "again"][(face - 1) // 2]
            return "Escapes" if sum(rolled) > priest else hide(priest, rolled)

        return d6.map(judge)

    ends = (3 @ d6).map(lambda priest: hide(priest)).reroll(["again"], depth="inf")
    assert all(exact("kirkbuzzer", end, **{"strict-hide": strict}) == ends.probability(end) for end in ends)


@pytest.mark.parametrize("dice", [6, 10, 20])
def test_the_alternating_alarm_matches_icepool(dice):
    assert exact("kirkbuzzer-alternating", f"Within {dice} ") == d6.pool(dice).unique().size().probability(6)


def random_options(rules, seed):
    rng = random.Random(seed)
    return {option.name: random_value(option, rng) for option in rule_set(rules).options}


@pytest.mark.parametrize("rules", ["kirkbuzzer", "kirkbuzzer-runs", "kirkbuzzer-simple"])
@pytest.mark.parametrize("seed", range(8))
def test_escapes_and_the_stopping_rule_match_brute_force_under_random_options(rules, seed):
    options = random_options(rules, seed) if seed else {}
    game = Game(rules, **options).referee.rules

    @cache
    def ends_as(outcome, dice, priest):
        judged = [(game.judge((*dice, face), priest), tuple(sorted((*dice, face)))) for face in range(1, 7)]
        return Fraction(sum(end is outcome if end else ends_as(outcome, more, priest) for end, more in judged), 6)

    def chance(outcome):
        priests = game.priest_dice @ d6
        return sum(ends_as(outcome, (), priest) * priests.probability(priest) for priest in priests)

    def rolling(dice):
        return Fraction(sum(best((*dice, face)) for face in range(1, 7)), 6)

    def best(dice):
        if dice[-1] in dice[:-1]:
            return away * sum(dice)
        return sum(dice) if len(dice) == game.search_dice else max(sum(dice), rolling(dice))

    away, found = chance(Outcome.GETS_AWAY), {o.question: Fraction(o.exact) for o in odds(rules, options=options).odds}
    assert found.get("Caught", 0) == chance(Outcome.CAUGHT) / (1 - chance(Outcome.SPOTTED))
    assert found["Points from one search"] == rolling(())


@pytest.mark.parametrize("seed", range(6))
def test_goblin_odds_match_icepool_under_random_options(seed):
    options = random_options("goblin-tribe", seed)
    empty, invaders = d6.lowest(options["empty-pool-dice"]), options["invader-times"] * (options["invader-base"] + 2)
    damage = icepool.highest(invaders @ (d6 == 6) - (empty == 6), 0) * options["attack-damage"]
    found = {(o.section, o.question): Fraction(o.exact) for o in odds("goblin-tribe", options=options).odds}
    assert found[f"An attack by {invaders} dice", "Mean damage to an empty pool"] == damage.mean()
    assert found["A Move with an empty pool", "6"] == empty.probability(6)
    assert found["A Move with 5 dice", "crit"] == (5 @ (d6 == 6)).probability(">=", options["crit-sixes"])


@pytest.mark.parametrize(("values", "dice"), [(2, 4), (4, 8), (5, 7)])
def test_an_earlier_alarm_matches_icepool(values, dice):
    chance = d6.pool(dice).unique().size().probability(">=", values)
    assert exact("kirkbuzzer-alternating", f"Within {dice} ", **{"alarm-values": values}) == chance


def test_a_game_without_a_referee_has_no_odds():
    with pytest.raises(Refusal, match="no odds"):
        odds("freeform")
