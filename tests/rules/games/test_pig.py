import ast
import random
import sys

import pytest
from helpers import NAMES, ROOT, Game, random_offered

import tablelog.rules
from tablelog.events import Refusal
from tablelog.replay.rulebooks.lookup import find_rules


def pig(players=2, **options):
    return Game("pig", NAMES[:players], **options)


def source(name):
    return (ROOT / f"rules/games/{name}.py").read_text("utf-8")


def test_stop_banks_the_sum_of_the_turns_dice():
    game = pig().play("Ann: 4 3 6 stop")
    assert (game.scores, game.next) == ([13, 0], "Bob")


def test_a_1_loses_the_turns_points_but_not_the_bank():
    game = pig().play("Ann: 4 stop / Bob: 1 / Ann: 6 6 1")
    assert (game.scores, game.next) == ([4, 0], "Bob")


def test_the_first_die_is_compulsory():
    pig().refuses("Ann: stop", 'Ann cannot enter "stop" now')


def test_a_die_has_six_sides():
    pig().refuses("Ann: roll 7", "A d6 has no 7")


def test_naming_the_next_player_banks():
    assert pig().play("Ann: 4 3 / Bob: 2").scores == [7, 0]


def test_seats_go_in_the_order_given():
    game = pig(3).play("Ann: 1")
    game.refuses("Cy: roll 3", "It is not Cy's turn")
    assert game.play("Bob: 1 / Cy: 1").next == "Ann"


def test_the_game_ends_as_soon_as_a_bank_reaches_the_goal():
    game = pig(goal=10).play("Ann: 5 4 stop / Bob: 5 5")
    assert game.winners is None
    assert game.play("stop").winners == ["Bob"]
    assert pig(goal=10).play("Ann: 5 5 stop").winners == ["Ann"]


def test_the_goal_is_100():
    game = pig().play("Ann: " + "6 " * 16 + "3 stop / Bob: 1")
    assert game.winners is None
    assert pig().play("Ann: " + "6 " * 16 + "4 stop").winners == ["Ann"]


@pytest.mark.parametrize("count", [1, 11])
def test_it_is_for_two_to_ten(count):
    with pytest.raises(Refusal, match="2 to 10"):
        Game("pig", [f"P{letter}" for letter in "abcdefghijk"[:count]])


def test_it_is_at_most_30_lines():
    assert len(source("pig").splitlines()) <= 30


@pytest.mark.parametrize("name", ["pig", "farkle", "yahtzee", "yatzy"])
def test_a_one_file_game_imports_only_the_public_api_and_the_standard_library(name):
    for node in ast.walk(ast.parse(source(name))):
        if isinstance(node, ast.ImportFrom) and node.level:
            assert (node.level, node.module) == (2, None)
            assert {alias.name for alias in node.names} <= set(tablelog.rules.__all__)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            modules = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names


@pytest.mark.parametrize("seed", range(10))
def test_the_pig_that_was_released_in_the_docs_runs_from_a_file_and_causes_the_same_events(seed, tmp_path):
    path, rng = tmp_path / "released.py", random.Random(seed)
    path.write_bytes((ROOT / "tests/rules/released_pig.txt").read_bytes())
    released, built_in = (Game(rules, NAMES[: 2 + seed % 4], goal=40).referee for rules in (find_rules(path), "pig"))
    assert released.opening[len(released.rules.players) :] == built_in.opening  # After a 0 for each player.
    while built_in.offers:
        assert list(released.offers) == list(built_in.offers)
        entry = random_offered(built_in, rng)
        assert released.enter(entry) == built_in.enter(entry)
    assert released.table.turns.winners
