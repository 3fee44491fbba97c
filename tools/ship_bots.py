"""Makes the solved tables and learned bots that are shipped with tablelog. It keeps those that are up to date."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tablelog.replay.analysis.bots import cache
from tablelog.replay.analysis.bots.seating import is_learned, ready, seat_names
from tablelog.replay.analysis.bots.strength import strength_of
from tablelog.replay.job import Job
from tablelog.rules import RuleSet
from tablelog.rules.registry import make_header, rule_set, rules_under

FOLDER = Path(cache.__file__).with_name("shipped")
# The other games' default bots are ready at once.
GAMES = ("pig", "yahtzee", "yatzy", "kirkbuzzer-alternating")
MOST_SEATS = 6


def shipped_games() -> Iterator[RuleSet]:
    """Each game under its default options, for each number of players, and the alternating sample's."""
    for name in GAMES:
        for seats in range(rule_set(name).seats[0], min(rule_set(name).seats[-1], MOST_SEATS) + 1):
            yield rules_under(make_header(name, seat_names(seats), {}))
    yield rules_under(make_header("kirkbuzzer-alternating", seat_names(3), {"rounds": 3}))


def prepare_all() -> set[str]:
    """Get every bot ready, as a study would, and return the names of the files that were asked for."""
    with patch.object(cache, "open_shipped", wraps=cache.open_shipped) as opened:
        for rules in shipped_games():
            ready(rules, "default")
            if is_learned(rules, "default"):
                strength_of(rules, "default", "win")
    return {call.args[0] for call in opened.call_args_list}


def show(doing: str, done: int, total: int) -> None:
    print(f"{doing}: {done / total:.0%}".ljust(80), end="\r", flush=True)


def main() -> None:
    with TemporaryDirectory() as home, Job(listener=show):
        os.environ["TABLELOG_HOME"] = home
        wanted = prepare_all()
        for made in Path(home).rglob("*.npz"):
            shutil.copyfile(made, FOLDER / made.name)
    for file in FOLDER.glob("*.npz"):
        if file.name not in wanted:
            file.unlink()
    print(f"{len(wanted)} files, {sum(file.stat().st_size for file in FOLDER.glob('*.npz')):,} bytes".ljust(80))


if __name__ == "__main__":
    main()
