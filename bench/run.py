"""Runs the benchmarks, and prints their tables in Markdown. Usage: run.py PEERS_PYTHON [PART]..."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import accuracy
import cards
import importing
import lab
import learning
import phone
import scale
import season
import simulation
import solving
import storage
import verdicts

PARTS = {
    "storage": storage.main,
    "playouts": lambda _: simulation.beside_open_spiel(sys.argv[1]),
    "verdicts": verdicts.main,
    "accuracy": lambda _: accuracy.main(),
    "cards": lambda folder: cards.main(folder, sys.argv[1]),
    "taps": scale.taps,
    "many-games": scale.many_games,
    "long-games": scale.long_games,
    "importing": importing.main,
    "season": season.main,
    "app": phone.main,
    "lab": lab.main,
    "solving": lambda _: solving.main(),
    "bots": lambda _: simulation.bots(),
    "learning": lambda _: learning.main(),
}

if __name__ == "__main__":
    # As pip does for an installed package, and did for the libraries that start-up is compared with.
    for layer in ("cli", "events", "projections", "replay", "rules", "service"):
        compileall.compile_dir(Path(__file__).parent.parent / layer, quiet=1)
    for part in sys.argv[2:] or PARTS:
        # Beside the project, since a temporary folder may be in memory, where a sync costs nothing.
        with tempfile.TemporaryDirectory(dir=Path(sys.prefix)) as folder:
            os.environ["XDG_CACHE_HOME"] = folder  # So that nothing has been solved or learned before.
            PARTS[part](Path(folder))
