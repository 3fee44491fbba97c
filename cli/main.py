"""The `tablelog` command: its options, its list of commands, and how a refusal reaches the user."""

import io
import sys
import warnings
from collections.abc import Generator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from ..events import Refusal
from ..events.connection import MEMORY
from .options import open_log
from .output import complain, safe
from .remedies import refusal_text
from .streams import prepare_streams

# The sections of `--help`. Each maps its commands to their modules under `commands`.
JOBS = {
    "First steps": {
        "demo": "demo",
        "rules": "rules",
        "new": "record",
        "record": "record",
        "rematch": "record",
        "show": "look",
        "serve": "serve",
    },
    "Look back": {"replay": "look", "log": "look", "games": "lists", "branches": "lists", "audit": "audit"},
    "What if": {"branch": "branch", "diff": "branch", "play": "play"}
    | dict.fromkeys(("chances", "whatif"), "whatif")
    | {"review": "review"},
    "For the designer": {"odds": "design", "balance": "balance", "dice": "design"},
    "Your own game": {f"rules {verb}": "rule_files" for verb in ("new", "check", "add", "remove", "trust")},
    "The season": {"standings": "season", "recap": "season"},
    "Correct": dict.fromkeys(("undo", "amend", "carry", "edit", "history", "revert", "restore"), "correct"),
    "Keep and share": {"import": "importing"}
    | dict.fromkeys(("export", "backup", "restore-backup"), "files")
    | {"rename": "lists", "archive": "lists"},
}
_MODULES = {name: module for commands in JOBS.values() for name, module in commands.items()}


@contextmanager
def _safe_usage_errors() -> Generator[None]:
    """Make usage errors safe to print. Click repeats the words that it could not use, with any escape codes in them."""
    try:
        yield
    except click.UsageError as error:
        message = error.format_message()
        if safe(message) == message:
            raise
        raise click.UsageError(safe(message), error.ctx) from error


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(import_module(f"..commands.{_MODULES[cmd_name]}", __name__)).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A command's name may be two words."""
        both = " ".join(args[:2])
        return super().resolve_command(ctx, [both, *args[2:]] if both in _MODULES else args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in JOBS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(job):
                formatter.write_dl([(f"{name:12}", c.get_short_help_str(66)) for name, c in commands if c])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _safe_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _safe_usage_errors():
                return super().invoke(ctx)
        except Refusal as refusal:
            complain(refusal_text(refusal))
            raise click.exceptions.Exit(1) from refusal


@click.group(cls=Commands, name="tablelog", context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The log. Default: $TABLELOG_DB, else tablelog.db in your data folder.",
)
@click.version_option(package_name="tablelog")
def tablelog(db: str | None) -> None:
    """Record, replay, branch and audit games played with real dice and cards.

    A REF is GAME[/BRANCH][~N][@POSITION]. A position is a number of entries, r3 for the start of
    round 3, or r3t2 for its second turn. ~N is the branch as it was N writes ago.

    \b
    Example:
      tablelog demo
    """
    if click.get_current_context().invoked_subcommand == "serve" and str(open_log().path) == MEMORY:
        why = f"A log in {MEMORY} cannot be served: each of the server's threads would have one of its own."
        raise Refusal("invalid", why, "Choose a file with --db.")


def main() -> None:
    prepare_streams()
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")  # In rule code, which has its own message.
    try:
        # On Windows, click would otherwise expand the ? of "draw ?" into a file's name.
        tablelog(prog_name="tablelog", windows_expand_args=False)
    except OSError as error:
        complain(f"Could not finish: {error.strerror or error}.")
        sys.stdout = io.StringIO()  # So that Python does not try the same failed write again on exit.
        sys.exit(1)
