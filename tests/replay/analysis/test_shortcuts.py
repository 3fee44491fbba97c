"""A shortcut repeats some of its game's rules, so it must stand where the referee stands before every turn.

Each test lets the shortcut finish a game while it is watched, and then has the referee play the same luck.
"""

import random
from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
from helpers import Game, play_randomly, random_game

from tablelog.events import Chose, Drew, Rolled
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import Playouts, StartingPoint, decide, play_out
from tablelog.rules import Draw, Order, Roll
from tablelog.rules.analysis import Analyst
from tablelog.rules.games.goblin_tribe import layout, odds
from tablelog.rules.games.goblin_tribe.shortcut import LARGEST_POOL, Camp, pools_stay_small
from tablelog.rules.games.goblin_tribe.terms import INVADERS, TRIBE
from tablelog.rules.games.kirkbuzzer.bots import Race
from tablelog.rules.games.kirkbuzzer.church import PRIEST, Outcome, points_for
from tablelog.rules.registry import ANALYSTS, analyst_for, rule_set


def fresh_turns(rules, count, opening=None):
    """Games under random options, each at the start of a turn. Half of them have had rulings."""
    found = 0
    for seed in range(100 * count):
        rng = random.Random(seed)
        game = random_game(rules, rng)
        game.play(*opening(game) if opening else ())
        least, turns = rng.randrange(20), game.table.turns
        for _ in play_randomly(game, seed, rulings=0.2 if seed % 2 else 0):
            if game.draft.end > least and game.referee.turn_is_fresh and turns.round and not turns.over:
                found += 1
                yield game, KeyedLuck(seed, 0)
                break
        if found == count:
            return
    pytest.fail("Too few of the games lasted long enough.")


def watch(monkeypatch, cls, method, look):
    """A list that gains what `look` sees in the arguments, whenever the method is about to run."""
    seen, real = [], getattr(cls, method)

    def watched(*arguments):
        seen.append(deepcopy(look(*arguments)))
        return real(*arguments)

    monkeypatch.setattr(cls, method, watched)
    return seen


def emptied(seen):
    copy = seen.copy()
    seen.clear()
    return copy


def default_bots(rules):
    return seated(rules, ["default"] * len(rules.players))


def shares_of(game):
    return [1 / len(game.winners) if player in game.winners else 0 for player in game.referee.rules.players]


@pytest.mark.parametrize("rules", ANALYSTS)
def test_each_shortcut_repeats_the_newest_version_of_its_rules(rules):
    analyst = analyst_for(Game(rules, "PQRS").referee.rules)
    if type(analyst).finish is not Analyst.finish or analyst.hand_scale:
        assert analyst.shortcut_versions[rules] == rule_set(rules).version


@pytest.mark.parametrize("rules", [name for name in ANALYSTS if not rule_set(name).secret_deck])
def test_a_game_of_another_version_is_played_by_the_referee(rules, monkeypatch):
    monkeypatch.setattr(rule_set(rules), "version", rule_set(rules).version + 1)
    for game, luck in fresh_turns(rules, 3):
        referee = game.referee
        assert analyst_for(referee.rules).finish(game.table, luck) is None
        job = Playouts([StartingPoint(referee.position())], ["default"] * len(referee.rules.players), "", range(5))
        assert play_out(job) == play_out(job._replace(shortcut=False))


# The Kirkbuzzer shortcut draws a whole turn from one number. The referee gets dice that end the turn that way.

FACES = range(1, 7)
SINGLES = [dice for length in range(1, 7) for dice in combinations(FACES, length)]
DOUBLES = [(*dice, face) for dice in SINGLES for face in dice]


def search_for(loot, wakes):
    return next(dice for dice in (DOUBLES if wakes else SINGLES) if sum(dice) == loot)


@cache
def escape_for(rules, outcome, points):
    for priest in {sum(dice): dice for dice in product(FACES, repeat=rules.priest_dice)}.values():
        waiting, met = [()], set()
        while waiting:
            dice = waiting.pop()
            for rolled in ((*dice, face) for face in FACES):
                found = rules.judge(rolled, sum(priest))
                if found is outcome and points_for(outcome, points, rolled) == points:
                    return priest, rolled
                if not found and (series := tuple(sorted(rolled))) not in met:
                    met.add(series)
                    waiting.append(series)
    pytest.fail(f"No escape ends as {outcome} with {points} points.")


def turn_that_ends(rules, thief, outcome, points):
    def rolls(dice):
        return [Rolled(thief, (face,)) for face in dice]

    if outcome is Outcome.BANKED:
        search = rolls(search_for(points, wakes=False))
        return search if len(search) == rules.search_dice else [*search, Chose(thief, "stop")]
    search = rolls(search_for(max(2, points), wakes=True))
    if outcome is Outcome.GIVES_UP:
        priest, escape = (1,) * rules.priest_dice, [Chose(thief, "drop")]
    else:
        priest, dice = escape_for(rules, outcome, points)
        escape = rolls(dice)
    return [*search, Rolled(PRIEST, priest), *escape] if rules.priest_rolls else [*search, *escape]


def race_before_a_turn(race, seat):
    return seat, {s: (race.scores[s], race.catches[s], race.skips[s], race.left[s]) for s in race.playing}


@pytest.mark.parametrize("name", ["kirkbuzzer", "kirkbuzzer-runs", "kirkbuzzer-simple"])
def test_the_kirkbuzzer_shortcut_keeps_step_with_the_referee(name, monkeypatch):
    seen, analyst_of = watch(monkeypatch, Race, "stance", race_before_a_turn), cache(analyst_for)
    for game, luck in fresh_turns(name, 120 if name == "kirkbuzzer" else 20):
        referee, table, rules = game.referee, game.table, game.referee.rules
        analyst, seats = analyst_of(rules), len(rules.players)
        shares = analyst.finish(table, luck)
        shortcut, numbers = emptied(seen), luck.numbers("turns", rules.rounds * seats)
        while referee.offers:
            seat = rules.players.index(table.turns.actor)
            plan = analyst.plans[Race(rules, table).stance(seat)]
            number = numbers[(table.turns.round - 1) * seats + seat]
            outcome, points = plan.outcomes[sum(total <= number for total in plan.totals)]
            for entry in turn_that_ends(rules, table.turns.actor, outcome, points):
                referee.enter(entry)
        assert shortcut == emptied(seen)
        assert shares == shares_of(game)


# The Goblin Tribe shortcut draws each roll's result from one number, and keeps the chief alive to the last card.


def drawn_from(chances, number):
    point = Fraction(number, 2**32)
    for result, chance in chances:
        point -= chance
        if point < 0:
            return result
    pytest.fail("The chances do not add up to 1.")


def move_faces(amounts, offer, held, number):
    result = drawn_from(odds.results(held, amounts.empty_dice, amounts.crit_sixes).items(), number)
    if result == "6" and held:
        return (6,) + (1,) * (held - 1)
    return ({"1-3": 1, "4-5": 4, "6": 6, "crit": 6}[result],) * offer.count


def goblin_entry(referee, bots, luck):
    """The default bots' next entry, with the dice and the order that the shortcut's numbers stand for."""
    table, factions = referee.table, list(referee.rules.playing(referee.table))
    drawn, step = len(table.decks[INVADERS].drawn), 2 * len(factions) + 2
    amounts = referee.rules.amounts
    *own, size, fight = luck.numbers("rounds", amounts.rounds * step)[drawn * step : (drawn + 1) * step]
    if isinstance(referee.offers[-1], Order):
        order = sorted(factions, key=lambda faction: own[2 * factions.index(faction) + 1])
        return Chose("table", "order", players=tuple(order))
    match decide(referee, bots, luck):
        case Draw():
            return Drew(INVADERS, INVADERS, "joker" if drawn == amounts.rounds - 1 else "?")
        case Roll(pool=False, sides=sides):
            return Rolled(INVADERS, (1 + size * sides // 2**32,), sides)
        case Roll(actor=actor, count=count) if actor == TRIBE:
            return Rolled(TRIBE, (1,) * count)
        case Roll(actor=actor, count=count) if actor == INVADERS:
            harm = drawn_from(sorted(odds.attack(count, table.pools.size(TRIBE), amounts.empty_dice).items()), fight)
            return Rolled(INVADERS, (6,) * harm + (1,) * (count - harm))
        case Roll(actor=actor) as offer:
            return Rolled(actor, move_faces(amounts, offer, table.pools.size(actor), own[2 * factions.index(actor)]))
        case choice:
            return choice


def camp_before_a_turn(camp, actor):
    pools = {
        pool: (camp.held[pool], sorted(camp.borrowed[pool]), camp.litters[pool]) for pool in (TRIBE, *camp.factions)
    }
    return camp.drawn, actor, pools, list(camp.traps)


def table_before_a_turn(table, factions):
    pools = {}
    for pool in (TRIBE, *factions):
        lenders = sorted(loan.lender for loan in table.pools.loans if loan.holder == pool)
        pools[pool] = table.pools.size(pool), lenders, table.counters["litter", pool]
    traps = [(trap.owner, trap.name) for trap in layout.traps(table)]
    return len(table.decks[INVADERS].drawn), table.turns.actor, pools, traps


def empty_the_tribe(game):
    return [f"table: give {game.pools[TRIBE]} from tribe to supply !"] if game.pools[TRIBE] else []


@pytest.mark.parametrize("opening", [None, empty_the_tribe], ids=["whole tribe", "poor tribe"])
def test_the_goblin_shortcut_keeps_step_with_the_referee(opening, monkeypatch):
    moves = watch(monkeypatch, Camp, "move", lambda camp, faction, *_: camp_before_a_turn(camp, faction))
    attacks = watch(monkeypatch, Camp, "attack", lambda camp, *_: camp_before_a_turn(camp, INVADERS))
    compared = 0
    for game, luck in fresh_turns("goblin-tribe", 60, opening):
        referee, table, rules = game.referee, game.table, game.referee.rules
        shares = analyst_for(rules).finish(table, luck)
        if shares is None:
            is_large = max(table.pools.held.values(), default=0) > LARGEST_POOL or not pools_stay_small(rules.amounts)
            assert is_large or table.pools.size(INVADERS), "only a ruling gives the invaders dice between attacks"
            continue
        shortcut = sorted(emptied(moves) + emptied(attacks), key=lambda turn: turn[0])
        bots, factions = default_bots(rules), rules.playing(table)
        turns, alive, wins = [], 1, dict.fromkeys(rules.players, 0)
        while table.turns.rule != "succession":
            if referee.turn_is_fresh and table.turns.actor:
                turns.append(table_before_a_turn(table, factions))
            entry = goblin_entry(referee, bots, luck)
            if isinstance(entry, Drew):
                death = alive * rules.amounts.joker_chance(len(table.decks[INVADERS].drawn))
                claims = odds.succession(
                    tuple(table.pools.size(faction) for faction in factions), rules.amounts.empty_dice
                )
                for faction in factions:
                    wins[faction] += death * claims[table.pools.size(faction)]
                alive -= death
            referee.enter(entry)
        assert shortcut == turns
        assert shares == pytest.approx([float(share) for share in wins.values()])
        compared += 1
    assert compared >= 50, "the shortcut declined too many of the 60 games"


def test_the_goblin_shortcut_steps_aside_where_pools_could_outgrow_its_exact_odds():
    for options, steps_aside in (({"smack-crit": 6, "trap-six": 3}, False), ({"trap-six": 6}, True)):
        game = Game("goblin-tribe", "PQRS", **options).play("ability back ability trap ability secret ability sleazy")
        assert (analyst_for(game.referee.rules).finish(game.table, KeyedLuck(0, 0)) is None) == steps_aside
