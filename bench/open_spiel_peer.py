"""Random playouts of an OpenSpiel game, driven from Python.

It runs in an environment of its own, since it brings numpy, which would slow sqlite-utils' import.
"""

import json
import random
import sys
import time

import open_spiel.python.games  # noqa: F401  Registers the games that are written in Python.
import pyspiel

game, games, steps = pyspiel.load_game(sys.argv[1]), 0, 0
started = time.perf_counter()
while (taken := time.perf_counter() - started) < 0.5:
    state = game.new_initial_state()
    while not state.is_terminal():
        # Both games' chance outcomes are equally likely, so this is the quickest fair way to drive them.
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    games += 1
print(json.dumps({"games": games / taken, "steps": steps / taken}))
