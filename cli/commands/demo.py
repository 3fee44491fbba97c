"""demo."""

import io
import json
import shlex
import tempfile
from contextlib import chdir, redirect_stdout
from importlib.resources import files
from pathlib import Path

import click

from ..main import tablelog
from ..options import json_option
from ..output import print_json, say

_TOUR = {
    "Record. Type what the table does, and the referee works out the rest.": [
        'new friday --rules kirkbuzzer --players "Ann, Bob, Cy" --option rounds=1',
        'record friday "3 5 stop" "Bob: 2 6 2" "priest: 3 4 6" "Bob: 6 5 4" "Cy: 6 1 stop"',
    ],
    "Replay it, turn by turn.": ["replay friday --print"],
    "Branch. What if Cy had rolled once more?": [
        'branch friday@13 greedy --instead "Cy: 4 stop"',
        "diff friday friday/greedy",
        "whatif friday@13",
    ],
    "Any position can be set up again. This is an invented game of Goblin Tribe: Factions.": [
        "import goblin-tribe.tlog",
        "show goblin-tribe@r4t3",
    ],
    "Audit. Every entry is refereed again, and the seal would show any later change.": ["audit"],
}
_NEXT = 'Your turn: "tablelog serve" opens the web page, and "tablelog new" starts a game here.'


@click.command()
@json_option
def demo(as_json: bool) -> None:
    """Take a tour: record, replay, branch and audit.

    It runs in a scratch folder, and leaves your log alone.

    \b
    Example:
      tablelog demo
    """
    steps: list[dict[str, object]] = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("goblin-tribe.tlog").write_bytes(files("tablelog.samples").joinpath("goblin-tribe.tlog").read_bytes())
        for heading, commands in _TOUR.items():
            for index, command in enumerate(commands):
                if as_json:
                    with redirect_stdout(io.StringIO()) as printed:
                        _run(f"{command} --json")
                    steps.append({"command": f"tablelog {command}", "result": json.loads(printed.getvalue())})
                    continue
                if not index:
                    say(f"\n# {heading}", bold=True, fg="magenta")
                say(f"\n$ tablelog {command}", bold=True)
                _run(command)
    return print_json(steps) if as_json else say(f"\n{_NEXT}", bold=True)


def _run(command: str) -> None:
    if status := tablelog.main(["--db", "demo.db", *shlex.split(command)], standalone_mode=False):
        raise click.exceptions.Exit(status)
