"""The solved tables and learned bots that come with tablelog. `make shipped` makes them again."""

import runpy
from collections import OrderedDict

import numpy as np
import pytest
from helpers import NAMES, ROOT, Game

from tablelog.replay.analysis.bots import cache, seating, strength
from tablelog.replay.job import Job
from tablelog.rules.games.solvers.yahtzee_layout import Layout
from tablelog.rules.games.solvers.yahtzee_table import solve, unpacked
from tablelog.rules.registry import analyst_for
from tablelog.rules.search import learning

TOOL = runpy.run_path(ROOT / "tools/ship_bots.py")
FILES = sorted(TOOL["FOLDER"].glob("*.npz"))


@pytest.fixture(autouse=True)
def _only_what_is_shipped(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    monkeypatch.setattr(learning, "EFFORT", 1.0)
    monkeypatch.setattr(cache, "_held", OrderedDict())
    monkeypatch.setattr(Job, "prepare", lambda _job, doing, _make: pytest.fail(f"{doing}: run `make shipped`"))
    seating._analyst.cache_clear()


def shipped_table(rules):
    tables, analyst = [], analyst_for(rules)
    analyst.keep = lambda *asked: tables.append(cache.keep(*asked)) or tables[0]
    analyst.solution()
    return tables[0]


def test_the_files_are_those_that_the_built_in_games_ask_for():
    assert TOOL["prepare_all"]() == {file.name for file in FILES}


def test_together_they_are_a_small_download():
    assert sum(file.stat().st_size for file in FILES) < 4_000_000


def test_the_shipped_pig_is_as_a_fresh_one():
    rules = Game("pig", NAMES[:2]).referee.rules
    fresh = analyst_for(rules).solution().starts
    assert np.allclose(shipped_table(rules)["starts"], fresh, rtol=0, atol=1e-12)


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_the_last_turns_of_a_shipped_card_are_as_fresh_ones(name):
    rules = Game(name, NAMES[:1]).referee.rules
    layout = Layout(rules)
    layout.rows = [row for row in layout.rows if row & layout.full_row > layout.full_row - 16]
    shipped, fresh = shipped_table(rules), solve(layout, lambda *_: None)
    assert np.array_equal(unpacked(shipped["packed"])[layout.rows], unpacked(fresh["packed"])[layout.rows])


def test_a_large_bonus_survives_the_packing():
    layout = Layout(Game("yahtzee", NAMES[:1], bonus=1_000).referee.rules)
    layout.extra, layout.rows = 10**9, [layout.full_row, layout.row_count - 1]
    one_box_left = unpacked(solve(layout, lambda *_: None)["packed"])[-2, 1]
    assert one_box_left / 10**9 == pytest.approx(0.046029, abs=1e-6)  # The chance of five alike in three rolls.


@pytest.mark.parametrize("name", ["pig", "kirkbuzzer-alternating"])
def test_a_shipped_bot_still_plays_as_it_did_in_its_match(name, monkeypatch):
    """If this fails, the bot sees the game otherwise than when it learned it. Raise `learning._VERSION`."""
    rules, matches = seating.nameless(Game(name).referee.rules), []
    monkeypatch.setattr(strength, "keep", lambda *asked: matches.append(cache.keep(*asked)) or matches[0])
    assert strength.strength_of(rules, "default", "win").proved
    monkeypatch.setattr(strength, "_MOST_GAMES", 40)
    again = strength._match(rules, seating.ready(rules, "default"), "win", lambda *_: None)["own"]
    assert np.array_equal(again, matches[0]["own"][: len(again)])
