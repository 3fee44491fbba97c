"""Makes the solved tables and learned bots that are shipped with tablelog. It keeps those that are up to date."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tablelog.replay.analysis.bots import cache
from tablelog.replay.analysis.bots.seating import LEARNED, is_learned, ready, seat_names
from tablelog.replay.analysis.bots.strength import strength_of
from tablelog.replay.job import Job
from tablelog.rules import RuleSet
from tablelog.rules.registry import make_header, rule_set, rules_under

FOLDER = Path(cache.__file__).with_name("shipped")
# The other games' default bots are ready at once.
BOTS = {"pig": "default", "yahtzee": "default", "yatzy": "default", "kirkbuzzer-alternating": LEARNED}
MOST_SEATS = 6


def shipped_bots() -> Iterator[tuple[RuleSet, str]]:
    """Each bot, with its game under the default options, for each number of players."""
    for name, bot in BOTS.items():
        for seats in range(rule_set(name).seats[0], min(rule_set(name).seats[-1], MOST_SEATS) + 1):
            yield rules_under(make_header(name, seat_names(seats), {})), bot


def prepare_all() -> set[str]:
    """Get every bot ready, as a study would, and return the names of the files that were asked for."""
    with patch.object(cache, "open_shipped", wraps=cache.open_shipped) as opened:
        for rules, bot in shipped_bots():
            ready(rules, bot)
            if is_learned(rules, bot):
                strength_of(rules, bot, "win")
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
