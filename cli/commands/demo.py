"""The command `demo`."""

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
    "Keep score. Type what the table does, and the referee works out the rest.": [
        'new friday --rules kirkbuzzer --players "Ann, Bob, Cy" --option rounds=1',
        'record friday "3 5 stop" "Bob: 2 6 2" "priest: 3 4 6" "Bob: 6 5 4" "Cy: 6 1 stop"',
    ],
    "Any other game has a score sheet.": [
        'new hearts --rules freeform --players "Ann, Bob, Cy" --option wins=lowest',
        'record hearts "table: scores 4 13 9" "table: scores 0 5+13 8"',
    ],
    "Ask what if. Cy stopped one point behind: was that right?": [
        "whatif friday@13",
        'branch friday@13 greedy --instead "Cy: 4 stop"',
        "diff friday friday/greedy",
    ],
    "A review tells luck from skill. This is an invented game of Yahtzee.": ["import yahtzee.tlog", "review yahtzee"],
    "Test a design. Bots play it many times, for each value of an option.": [
        "balance kirkbuzzer --players 3 --sweep rounds=1,4,12 --games 1500"
    ],
    "Nothing is lost or changed unseen. An audit referees every entry again.": ["audit friday"],
}
_NEXT = 'Your turn: "tablelog serve" opens the web page, and "tablelog new" starts a game here.'


@click.command()
@json_option
def demo(as_json: bool) -> None:
    """Take a tour: keep score, ask what if, and test a design.

    It runs in a scratch folder, and leaves your log alone.

    \b
    Example:
      tablelog demo
    """
    steps: list[dict[str, object]] = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("yahtzee.tlog").write_bytes(files("tablelog.samples").joinpath("yahtzee.tlog").read_bytes())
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
