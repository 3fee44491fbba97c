"""The games' own solvers, against published figures, the referee and the general solver."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from helpers import NAMES, Game, play_randomly

from tablelog.events import Chose, Rolled
from tablelog.replay.analysis.bots.seating import analyst_of, seated
from tablelog.replay.analysis.intervals import chance
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import Playouts, StartingPoint, decide, play_out
from tablelog.rules import Roll
from tablelog.rules.analysis import Analyst, filled
from tablelog.rules.games import yahtzee, yatzy
from tablelog.rules.games.farkle import handfuls
from tablelog.rules.games.solvers import yahtzee_play
from tablelog.rules.games.solvers.yahtzee_hands import HANDS, KEEPS, chances
from tablelog.rules.games.solvers.yahtzee_layout import Layout
from tablelog.rules.games.solvers.yahtzee_play import YahtzeeSolution
from tablelog.rules.games.solvers.yahtzee_table import solve
from tablelog.rules.referee import Referee
from tablelog.rules.search.node import Node, outcomes, worth_of
from tablelog.rules.search.solving import Solver

SOLO, PAIR = NAMES[:1], NAMES[:2]


def node_of(game):
    return Node(Referee(game.referee.position()))


def analyst(game):
    return analyst_of(game.referee.rules)


def odds(game):
    return {odd.question: odd.exact for odd in analyst(game).odds()}


def worth(game):
    return list(analyst(game).solution().worth(node_of(game)))


def choice(game, bot="default"):
    referee = game.referee
    move = decide(referee, seated(referee.rules, [bot] * len(referee.rules.players)), KeyedLuck(0, 0))
    return " ".join((move.verb, *getattr(move, "words", ())))


def generally_solved(game, unit):
    solver = Solver(game.referee.rules, unit, random.Random)
    return solver.solve(game.referee.position(), lambda *_: None)


def wins_against(rules, rival, games, **options):
    start = [StartingPoint(Game(rules, PAIR, **options).referee.position())]
    first = play_out(Playouts(start, ["default", rival], "first", range(games)))[0][0]
    return chance(first + play_out(Playouts(start, [rival, "default"], "second", range(games)))[0][1])


# Pig


def test_the_first_of_two_pig_players_wins_as_published():
    game = Game("pig", PAIR)
    assert odds(game)["The first player wins"] == pytest.approx(0.5305927, abs=5e-8)
    assert worth(game) == pytest.approx([0.5305927, 0.4694073], abs=5e-8)


@pytest.mark.parametrize("goal", [1, 2, 7, 15])
def test_pig_agrees_with_the_general_solver_at_every_point_of_a_game(goal):
    general = generally_solved(Game("pig", PAIR, goal=goal), "win")
    for seed in range(5):
        game = Game("pig", PAIR, goal=goal)
        for _ in play_randomly(game, seed, rulings=0):
            assert worth(game) == pytest.approx(general.worth(node_of(game)), abs=1e-6)


def test_pig_is_solved_only_for_two_and_inside_its_table():
    assert analyst(Game("pig", NAMES[:3])).solves is None
    game = Game("pig", PAIR).play("Ann: score -5 !")
    assert analyst(game).solution().worth(node_of(game)) is None
    assert choice(game.play("Ann: roll 2")) == "roll"


# Yahtzee and Yatzy


@pytest.mark.parametrize(("rules", "average"), [("yahtzee", 254.5877), ("yatzy", 248.4400)])
def test_a_game_averages_what_is_published_for_every_seat(rules, average):
    assert odds(Game(rules, SOLO))["Points in a game"] == pytest.approx(average, abs=5e-5)
    assert worth(Game(rules, NAMES[:3])) == pytest.approx([average] * 3, abs=5e-5)


def test_moves_are_worth_what_yatzy_solver_says():
    game = Game("yahtzee", SOLO).play("Ann: shows 4 4 4 4 4 / Ann: fill yahtzee")
    node = node_of(game.play("Ann: shows 4 4 4 1 2 / Ann: fill fours / Ann: roll 1 2 2 3 5"))
    found = {move.words: worth_of(move, node, analyst(game).solution())[0] - 62 for move in node.moves()}
    theirs = {"twos": 236.53299, "chance": 227.86994, "none": 244.99172, "2 2": 246.63162, "1 2 3 5": 243.94229}
    assert {words: found[tuple(words.split())] for words in theirs} == pytest.approx(theirs, abs=1e-4)
    assert choice(game) == "keep 2 2"


def assert_is_one_step_of_best_play(node, solution):
    """The referee says where each entry leads and what it scores, so this checks the solver's view of the rules."""
    seat = node.referee.rules.players.index(node.who)
    worths = [
        sum(weight * solution.worth(node.after(entry))[seat] for entry, weight in outcomes(move))
        for move in node.moves()
    ]
    assert solution.worth(node)[seat] == pytest.approx(max(worths), abs=1e-4)


@pytest.mark.parametrize("rules", ["yahtzee", "yatzy"])
def test_each_position_is_worth_its_best_move_whatever_the_rulings(rules):
    game = Game(rules, PAIR)
    for _ in play_randomly(game, 3, rulings=0.03):
        if game.referee.offers:
            assert_is_one_step_of_best_play(node_of(game), analyst(game).solution())
    assert worth(game) == game.scores


def test_the_choice_between_equal_keeps_does_not_depend_on_rounding(monkeypatch):
    def keeps(noise):
        monkeypatch.setattr(yahtzee_play, "chances", lambda: chances() * (1 + noise * np.arange(len(KEEPS))[:, None]))
        solution = YahtzeeSolution(layout, table)
        return [solution.best(card, (hand, 2)) for hand in HANDS]

    layout = Layout(Game("yahtzee", SOLO).referee.rules)
    layout.rows = [layout.full_row - layout.joker_bit, layout.full_row]
    card = {box: 0 for box in yahtzee.BOXES if box != "yahtzee"}
    table = solve(layout, lambda *_: None)
    assert keeps(1e-15) == keeps(-1e-15)


def late_solution(rules, rows):
    """Only the cards whose lower boxes are nearly full, which are solved first."""
    layout = Layout(rules)
    layout.rows = [row for row in layout.rows if row & layout.full_row > layout.full_row - rows]
    return YahtzeeSolution(layout, solve(layout, lambda *_: None))


@pytest.mark.parametrize(
    "options", [{}, {"joker": "free"}, {"joker": "none"}, {"bonus": 0}, {"joker": "free", "bonus": 1_000}], ids=str
)
def test_five_alike_late_in_a_game_are_worth_what_the_referee_pays(options):
    solution = late_solution(Game("yahtzee", SOLO, **options).referee.rules, 8)
    for five, upper in product(("2 2 2 2 2", "1 2 3 4 6"), (("fours", "fives", "sixes"), yahtzee.UPPER[1:])):
        game = Game("yahtzee", SOLO, **options).play(f"Ann: shows {five} / Ann: fill yahtzee")
        for box in ("small-straight", "large-straight", "chance", *upper):
            face = yahtzee.UPPER.index(box) + 1 if box in upper else 2
            game.play(f"Ann: shows 1 {face} {face} {face} {face if face > 3 else 1} / Ann: fill {box}")
        start = node_of(game)
        assert_is_one_step_of_best_play(start, solution)
        for face in (1, 3, 6):
            assert_is_one_step_of_best_play(start.after(Rolled("Ann", (face,) * 5)), solution)
            assert_is_one_step_of_best_play(start.after(Chose("Ann", "shows", (str(face),) * 5)), solution)


def test_the_last_turn_of_yatzy_agrees_with_the_general_solver():
    game = Game("yatzy", SOLO)
    for box in yatzy.BOXES:
        if box != "two-pairs":
            game.play(f"Ann: shows 1 2 3 4 6 / Ann: fill {box}")
    assert worth(game) == pytest.approx(generally_solved(game, "points").worth(node_of(game)), abs=1e-4)


@pytest.mark.parametrize("rules", ["yahtzee", "yatzy"])
def test_the_default_bot_gives_nothing_away(rules):
    game, luck = Game(rules, PAIR), KeyedLuck(1, 0)
    referee = game.referee
    bots = seated(referee.rules, ["default"] * 2)
    while referee.offers:
        move, before = decide(referee, bots, luck), worth(game)
        referee.enter(filled(move, referee.table.turns.round, luck))
        assert isinstance(move, Roll) or worth(game) == pytest.approx(before, abs=1e-4)


def test_rulings_move_a_score_and_leave_the_rest_of_the_card_as_it_was():
    ann, bob = worth(game := Game("yahtzee", PAIR).play("Ann: roll 1 3 3 5 6 / Ann: keep 3 3"))
    assert worth(game.play("Ann: score +7 !")) == pytest.approx([ann + 7, bob])
    assert worth(game.play("Ann: pass !")) == pytest.approx([bob + 7, bob])
    assert worth(game.play("Ann: leave !")) == pytest.approx([7, bob])


def test_the_last_dice_alone_are_worth_their_best_box():
    rolled = "Ann: roll 1 1 1 1 2 / Ann: keep none / Ann: roll 1 1 1 1 2 / Ann: keep none / Ann: roll 2 3 4 5 5"
    shown = Game("yahtzee", SOLO).play("Ann: shows 5 4 3 2 5")
    assert worth(shown) == worth(Game("yahtzee", SOLO).play(rolled))
    assert choice(shown) == "fill small-straight"


@pytest.mark.parametrize("rules", ["yahtzee", "yatzy"])
def test_the_shortcut_plays_the_very_same_games_as_the_referee(rules):
    game = Game(rules, NAMES[:3]).play("Ann: shows 6 6 6 6 6 / Ann: fill " + rules, "Bob: score +40 !")
    job = Playouts([StartingPoint(game.referee.position())], ["default"] * 3, "same", range(25))
    assert play_out(job) == play_out(job._replace(shortcut=False))

    solo, solution = Game(rules, SOLO).referee, analyst(game).solution()
    totals = play_out(Playouts([StartingPoint(solo.position())], ["default"], "same", range(60), unit="points"))[0][0]
    assert totals == [solution.play_out({}, "Ann", 1, KeyedLuck("same", number)) for number in range(60)]


def test_best_play_beats_chasing_the_commonest_face():
    assert wins_against("yahtzee", "simple", 30).low > 0.6


# Farkle

PLAIN = dict.fromkeys(("four", "five", "six", "straight", "three-pairs", "two-triples"), 0)


def test_a_farkle_turn_averages_what_is_published():
    assert odds(Game("farkle", PAIR))["Points in a turn"] == pytest.approx(593.577, abs=5e-4)
    assert odds(Game("farkle", PAIR, **PLAIN))["Points in a turn"] == pytest.approx(446.571, abs=5e-4)


def test_the_chances_of_a_farkle_are_fractions():
    found = odds(Game("farkle", PAIR))
    assert (found["A farkle with 1 die"], found["A farkle with 6 dice"]) == (Fraction(2, 3), Fraction(5, 216))


def test_a_farkle_turn_agrees_with_trying_every_keep():
    game = Game("farkle", PAIR, opening=700, **PLAIN | {"three-ones": 325, "straight": 75})
    rules = game.referee.rules
    rolls = {
        count: [
            ([(rules.worth(kept), len(kept)) for kept in handfuls(entry.faces) if rules.worth(kept)], weight)
            for entry, weight in outcomes(Roll("Ann", count))
        ]
        for count in range(1, 7)
    }

    @cache
    def best(points, left):
        if points > 12_000:
            return points
        rolling = sum(
            weight * max(best(points + gain, left - used or 6) for gain, used in keeps)
            for keeps, weight in rolls[left]
            if keeps
        )
        return max(rolling, points if points >= 700 else 0)

    for points in range(12_000, 0, -250):  # From the top, to keep the recursion shallow.
        best(points, 6)
    assert analyst(game).turn_worth(node_of(game)) == pytest.approx(best(0, 6), abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_each_point_of_a_farkle_turn_is_worth_its_best_move(seed):
    rng = random.Random(seed)
    game = Game("farkle", PAIR, goal=1500, opening=rng.choice((0, 520)), four=rng.choice((0, 333, 4000)))
    turn_worth = analyst(game).turn_worth

    def after(node, entry):
        child = node.after(entry)
        if child.offers and not child.referee.turn_is_fresh:
            return turn_worth(child)
        return child.referee.table.scores[node.who] - node.referee.table.scores[node.who]

    for _, _ in zip(range(25), play_randomly(game, seed, rulings=0), strict=False):
        if (node := node_of(game)).offers:
            worths = [sum(weight * after(node, entry) for entry, weight in outcomes(move)) for move in node.moves()]
            assert turn_worth(node) == pytest.approx(max(worths), abs=1e-6)


def test_beyond_the_table_a_farkle_player_stops():
    game = Game("farkle", PAIR).play(*["Ann: roll 2 2 2 2 2 2 / Ann: keep all"] * 7)
    assert (analyst(game).turn_worth(node_of(game)), choice(game)) == (21_000, "stop")


def test_other_games_have_no_solved_turn():
    assert Analyst().turn_worth(node_of(Game("pig", PAIR))) is None


@pytest.mark.parametrize("bot", ["default", "simple"])
def test_a_farkle_bot_banks_on_its_last_turn_only_what_wins(bot):
    def last_turn():
        return Game("farkle", PAIR, goal=1000).play("Ann: roll 1 1 1 5 2 3 / Ann: keep 1 1 1 5 / Ann: stop")

    assert choice(last_turn().play("Bob: roll 6 6 6 1 1 2 / Bob: keep 6 6 6 1 1"), bot) == "roll"
    assert choice(last_turn().play("Bob: roll 1 2 3 4 5 6 / Bob: keep all"), bot) == "stop"


def test_the_farkle_bot_takes_a_win_that_is_there():
    game = Game("farkle", PAIR, goal=1000, **{"last-round": False}).play("Ann: score +850 !", "Ann: roll 1 5 2 3 3 6")
    assert choice(game) == "keep 1 5"
    assert choice(game.play("Ann: keep 1 5")) == "stop"


def test_the_farkle_bot_beats_a_random_one():
    assert wins_against("farkle", "random", 100, goal=4000).low > 0.6
