"""demo."""

import shlex
import tempfile
from contextlib import chdir
from importlib.resources import files
from pathlib import Path

import click

from ..main import tablelog
from ..output import say

_TOUR = {
    "Record. Type what the table does, and the referee works out the rest.": [
        'new friday --rules kirkbuzzer --players "Ann, Bob, Cy" --option rounds=1',
        'record friday "3 5 stop" "Bob: 2 6 2" "priest: 3 4 6" "Bob: 6 5 4" "Cy: 6 1 stop"',
    ],
    "Replay it, turn by turn.": ["replay friday --print"],
    "Branch. What if Cy had rolled once more?": [
        'branch friday@13 greedy --instead "Cy: 4 stop"',
        "diff friday friday/greedy",
    ],
    "Any position can be set up again. This is an invented game of Goblin Tribe: Factions.": [
        "import goblin-tribe.tlog",
        "show goblin-tribe@r4t3",
    ],
    "Audit. Every entry is refereed again, and the seal would show any later change.": ["audit"],
}


@click.command()
def demo() -> None:
    """Take a tour: record, replay, branch and audit.

    It runs in a scratch folder, and leaves your log alone.

    \b
    Example:
      tablelog demo
    """
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("goblin-tribe.tlog").write_bytes(files("tablelog.samples").joinpath("goblin-tribe.tlog").read_bytes())
        for heading, commands in _TOUR.items():
            say(f"\n# {heading}", bold=True, fg="magenta")
            for command in commands:
                say(f"\n$ tablelog {command}", bold=True)
                if tablelog.main(["--db", "demo.db", *shlex.split(command)], standalone_mode=False):
                    raise click.exceptions.Exit(1)
    say('\nYour turn: tablelog new GAME --rules kirkbuzzer --players "A, B, C", then tablelog record GAME', bold=True)
