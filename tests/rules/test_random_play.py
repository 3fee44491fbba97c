"""Properties of every registered rule set, under random options, with and without rulings."""

import io
import random

import pytest
from helpers import play_randomly, random_game

from tablelog.events import SUPPLY, Moved
from tablelog.replay.logbook import store_of
from tablelog.replay.notation.canonical import header_lines
from tablelog.rules.referee import Referee
from tablelog.rules.registry import RULE_SETS

pytestmark = [pytest.mark.parametrize("rules", RULE_SETS), pytest.mark.parametrize("rulings", [0, 0.08])]


def snapshot(table):
    table = table.copy()
    marks = {mark: values for mark, values in table.marks.items() if values}
    return (
        table.pools.held,
        table.pools.loans,
        table.scores,
        table.tracks,
        table.decks,
        table.counters,
        marks,
        table.turns,
    )


def offered(referee):
    return [referee.expected(), *(offer.json() for offer in referee.offers)]


def stored(log, game, name):
    text = "\n".join([*header_lines(game.draft.header), *game.entries])
    log.import_file(io.BytesIO(text.encode()), name=name)
    return store_of(log).locate(name).timeline


def test_the_game_ends_the_dice_balance_and_no_pool_is_negative(rules, rulings):
    for seed in range(40):
        game = random_game(rules, random.Random(seed))
        supplied = sum(game.pools.values())
        for _ in play_randomly(game, seed, rulings):
            for event in game.draft.added[-1].consequences:
                if isinstance(event, Moved):
                    supplied += event.count * ((event.source == SUPPLY) - (event.target == SUPPLY))
            assert sum(game.pools.values()) == supplied
            assert all(game.table.pools.own(pool) >= 0 for pool in game.pools)
        assert set(game.winners) <= set(game.referee.rules.seated(game.table))


def test_restarting_the_referee_at_every_entry_equals_running_through(rules, rulings):
    for seed in range(12):
        game = random_game(rules, random.Random(seed))
        position = game.referee.position()
        for _ in play_randomly(game, seed, rulings):
            restarted, added = Referee(position), game.draft.added[-1]
            assert restarted.enter(added.entry) == added.consequences
            assert (snapshot(restarted.table), offered(restarted)) == (snapshot(game.table), offered(game.referee))
            position = restarted.position()


def test_the_stored_log_gives_the_live_table_and_offers_at_every_position(rules, rulings, log):
    for seed in range(4):
        game = random_game(rules, random.Random(seed))
        live = [(snapshot(game.table), offered(game.referee)) for _ in play_randomly(game, seed, rulings)]
        stored(log, game, f"g{seed}")
        with type(log)(log.path) as reopened:
            timeline = store_of(reopened).locate(f"g{seed}").timeline
            for at, (table, offers) in enumerate(live, 1):
                referee = timeline.referee(at)
                assert (snapshot(timeline.table(at)), snapshot(referee.table), offered(referee)) == (
                    table,
                    table,
                    offers,
                )
                assert reopened.show(f"g{seed}@{at}").warning is None


def test_export_then_import_gives_the_same_game(rules, rulings, log):
    for seed in range(8):
        game = random_game(rules, random.Random(seed))
        list(play_randomly(game, seed, rulings))
        timeline = stored(log, game, f"g{seed}")
        assert [(step.entry, step.consequences) for step in timeline.steps] == [added[:2] for added in game.draft.added]
        for form in ("tlog", "jsonl"):
            copy = log.import_file(io.BytesIO(log.export(f"g{seed}", form).encode()), name=f"{form}{seed}")
            difference = log.diff(f"g{seed}", copy.game)
            assert (difference.parts_at, difference.differences) == (None, ())
        assert (copy.seal, True) == (log.audit(f"g{seed}").seal, log.audit(copy.game).ok)
        told = [told.entry for turn in log.replay(copy.game).turns for told in turn.entries]
        assert told == game.entries


def test_writing_to_a_branch_never_changes_another(rules, rulings, log):
    for seed in range(4):
        rng = random.Random(seed)
        game = random_game(rules, rng)
        list(play_randomly(game, seed, rulings))
        timeline, at = stored(log, game, name := f"g{seed}"), rng.randrange(len(game.entries))
        for branch in ("kept", "moved"):
            log.branch(f"{name}@{at}", branch)
        before = [(log.export(ref), log.show(ref)) for ref in (name, f"{name}/kept")]
        game.draft.added, game.draft.referee = [], timeline.referee(at)
        game.referee = game.draft.referee
        list(play_randomly(game, seed + 100, rulings))
        assert log.record(f"{name}/moved", *game.entries).state.over
        log.undo(f"{name}/moved")
        assert [(log.export(ref), log.show(ref)) for ref in (name, f"{name}/kept")] == before
        assert log.audit(name).ok
