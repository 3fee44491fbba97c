"""A die is called fair only after enough rolls to have caught a biased one, with all the tests allowed for."""

import random

import pytest

from tablelog.replay import dice
from tablelog.replay.analysis import chi_square


@pytest.mark.parametrize("tests", [2, 7])
def test_enough_rolls_catch_a_biased_die_four_times_in_five_under_holms_method(tests):
    rng, rolls, caught = random.Random(0), chi_square.enough_rolls(6, tests), 0
    for _ in range(1000):
        faces = rng.choices(range(6), [0.158] * 5 + [0.21], k=rolls)
        value = sum((faces.count(face) - rolls / 6) ** 2 for face in range(6)) / (rolls / 6)
        others = [rng.random() for _ in range(tests - 1)]
        caught += chi_square.holm([chi_square.chi_square_tail(value, 5), *others])[0] < 0.05
    assert 780 < caught < 860


@pytest.mark.parametrize(("each", "verdict"), [(160, "too few rolls to tell"), (210, "looks fair")])
def test_the_verdict_waits_for_the_rolls_that_its_tests_need(log, each, verdict):
    log.new("g", rules="freeform", players="Ann")
    log.record("g", *(f"Ann: roll {f'{face} ' * each}" for face in range(1, 7)))
    assert [test.verdict for test in dice(log).dice] == [verdict, verdict]
