"""Work and size grow with the game, and not with its branches or players times its length."""

import io
import random
import sys
from contextlib import suppress

import pytest
from helpers import SAMPLES, Game

from tablelog.events import Refusal
from tablelog.replay import play
from tablelog.replay.logbook import store_of
from tablelog.replay.views.ancestry import Ancestry, origins
from tablelog.replay.views.diff import shared_entries
from tablelog.replay.views.frames import Reel
from tablelog.service.exports import viewer


def calls(work):
    """How many functions it calls: a measure of work that no load can change."""
    made = 0

    def count(*_):
        nonlocal made
        made += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return made


def long_game(log, name, players=3, rounds=300):
    seats = ", ".join(f"P{seat}" for seat in range(players))
    text = f"rules: kirkbuzzer\nplayers: {seats}\noptions: rounds=1000\n" + "3 5 stop\n" * players * rounds
    log.import_file(io.BytesIO(text.encode()), name=name)


def test_branches_add_little_to_the_list_and_to_the_exported_page(log):
    long_game(log, "g")
    log.branch("g", "first")
    log.amend("g@1", "4")

    def cost():
        log.branches("g")
        return calls(lambda: log.branches("g")), len(viewer(log, "g")), calls(lambda: viewer(log, "g"))

    before = cost()
    for number in range(10):
        log.branch(f"g/first@{2700 - 3 * number}", f"b{number}", instead="1")
        log.branch(f"g@{2700 - 3 * number}", f"c{number}", instead="1")
    assert [now / was < 2 for was, now in zip(before, cost(), strict=True)] == [True] * 3


def test_the_exported_page_costs_the_same_for_each_entry_whatever_the_players(log):
    long_game(log, "few", 10, 30)
    long_game(log, "many", 100, 3)
    assert calls(lambda: viewer(log, "many")) < 1.5 * calls(lambda: viewer(log, "few"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_changes_on_a_reel_add_up_to_the_table_at_every_position(log, sample):
    log.import_file(sample, name="g")
    log.branch("g@10", "b")
    with suppress(Refusal):  # Bots do not play without a referee.
        play(log, "g/b", seed=1)
    reel = Reel()
    for line in ("g", "g/b"):
        stills, seats = [reel.stills[reel.add(store_of(log).locate(line))]], {}
        while stills[-1].before is not None:
            stills.append(reel.stills[stills[-1].before])
        for at, still in enumerate(reversed(stills)):
            seats |= {seat.name: seat for seat in still.seats}
            state = log.show(f"{line if at > 10 else 'g'}@{at}")  # A shared past has the hands that main revealed.
            assert (tuple(seats.values()), still.panels, still.told) == (state.seats, state.panels, state.last)


@pytest.mark.parametrize("seed", range(8))
def test_the_list_of_branches_agrees_with_laying_whole_lines_side_by_side(log, seed):
    rng, lines = random.Random(seed), ["g/main"]
    log.new("g", rules="freeform", players="Ann, Bob")
    log.record("g", *(f"Bob: score {rng.randint(1, 2)}" for _ in range(8)))
    for number in range(30):
        line, entry = rng.choice([*lines, *lines[:1] * 3]), f"Bob: score {rng.randint(1, 2)}"
        ref = f"{line}@{rng.randint(1, 8)}"
        with suppress(Refusal):
            match rng.randrange(10):
                case 0 | 1 | 2:
                    log.branch(ref, f"b{number}", instead=rng.choice([None, entry]))
                    lines.append(f"g/b{number}")
                case 3 | 4:
                    log.amend(ref, entry, insert=rng.random() < 0.5)
                case 5:
                    log.amend(ref, delete=True)
                case 6:
                    log.undo(line)
                case 7:
                    log.rename("g", f"Ann {number}", player=log.show("g").players[0])
                case 8:
                    log.carry(line)
                case _:
                    log.record(line, entry)
        journal = store_of(log).journal("g")
        for info in log.branches("g")[1:]:
            heads = journal.heads(info.name)
            mends = Ancestry(journal, heads, origins(journal)[heads[0]]).mends()
            shared = shared_entries(*(store_of(log).locate(f"g/{name}") for name in (info.name, info.origin)))
            assert (info.shared, info.corrected_at) == (shared, mends[0].at if mends else None)


def test_a_take_finds_the_first_such_item_without_reading_the_whole_track():
    rng, game, track = random.Random(1), Game("freeform"), []
    for _ in range(3000):
        item = f"item {rng.randrange(900)}"
        if item in track and rng.random() < 0.5:
            track.remove(item)
            game.play(f"Ann: take {item.upper()} from row")
        else:
            place = rng.choice([0, len(track), rng.randint(0, len(track))])
            track.insert(place, item)
            game.play(f"Ann: put {item} on row at {place + 1}")
    assert [item.name for item in game.table.tracks["row"]] == track
    game.play("Ann: put last on row")
    assert calls(lambda: game.play("Ann: take last from row")) < len(track)
