from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6

from tablelog.replay import Refusal, odds
from tablelog.rules.games.goblin_tribe import odds as goblin_odds
from tablelog.rules.games.kirkbuzzer import original
from tablelog.rules.games.kirkbuzzer.church import Outcome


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
        ("goblin-tribe", {}, "In round 5", "1/4"),
    ],
)
def test_the_known_figures(rules, options, question, value):
    assert exact(rules, question, **options) == Fraction(value)


def test_the_odds_follow_the_rule_code(monkeypatch):
    monkeypatch.setitem(original.DOUBLES, 1, Outcome.CAUGHT)
    assert exact("kirkbuzzer", "Caught") > Fraction(458, 6509)


def test_a_move_with_four_dice_matches_icepools_published_figures():
    assert [chance * 1296 for chance in goblin_odds.results(4).values()] == [81, 544, 500, 171]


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
    assert goblin_odds.attack(invaders, tribe) == {amount: damage.probability(amount) for amount in damage}
    assert exact("goblin-tribe", f"Mean damage to {tribe or 'an'} ", f"by {invaders}") == damage.mean()


def claim(held):
    return pool(held).expand().map(lambda faces: 100 * faces.count(6) + faces.count(4) + faces.count(5), star=False)


@pytest.mark.parametrize(("larger", "smaller"), [(1, 0), (3, 2), (6, 1)])
def test_opposed_rolls_match_icepool(larger, smaller):
    assert goblin_odds.succession((smaller, larger))[larger] == (claim(larger) >= claim(smaller)).probability(True)


def test_the_last_roll_among_equal_and_unequal_pools_matches_counting_every_case():
    sizes, wins = (0, 2, 2, 3), [Fraction()] * 4
    claims = [claim(size) for size in sizes]
    for rolled in product(*claims):
        chance, ranks = Fraction(1), list(zip(rolled, sizes, strict=True))
        for die, value in zip(claims, rolled, strict=True):
            chance *= die.probability(value)
        for seat in range(4):
            wins[seat] += chance * (ranks[seat] == max(ranks)) / ranks.count(max(ranks))
    assert [goblin_odds.succession(sizes)[size] for size in sizes] == wins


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


def test_a_game_without_a_referee_has_no_odds():
    with pytest.raises(Refusal, match="no odds"):
        odds("freeform")
