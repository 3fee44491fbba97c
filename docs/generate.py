"""Writes the parts of the docs that come from the code: the command reference and each rule set's tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tablelog.cli.main import JOBS, tablelog
from tablelog.replay.notation.canonical import option_text
from tablelog.replay.views.catalogue import RuleSetInfo, describe
from tablelog.rules.registry import RULE_SETS

DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by `make docs`. -->"


def commands() -> Iterator[str]:
    root = click.Context(
        tablelog, info_name="tablelog", terminal_width=100, max_content_width=100, **tablelog.context_settings
    )
    for job, names in JOBS.items():
        yield f"## {job}"
        for name in names:
            command = tablelog.get_command(root, name)
            assert command is not None
            yield f"### {name}\n\n```text\n{command.get_help(click.Context(command, root, name))}\n```"


def table(title: str, headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    if lines := [f"| `{first}` | {' | '.join(rest)} |" for first, *rest in rows]:
        yield "\n".join([f"## {title}\n", f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines])


def rules(info: RuleSetInfo) -> Iterator[str]:
    yield f"`{info.name}`, version {info.version}, is for {info.players} players."
    yield from table("Entries", ("Entry", "Meaning"), info.entries.items())
    yield from table("At any time", ("Entry", "Meaning"), info.anytime.items())
    amounts = [option for option in info.options if option.tacit and type(option.default) is int]
    usual = [option for option in info.options if option not in amounts]
    options = ((option.name, option_text(option.default), option.meaning) for option in usual)
    yield from table("Options", ("Option", "Default", "Meaning"), options)
    more = ((each.name, str(each.default), f"{each.least} to {each.most}", each.meaning) for each in amounts)
    yield from table("More options", ("Option", "Default", "Range", "Meaning"), more)
    if info.rulings:
        yield "## Rulings\n\nThe published rules leave these open. Your table may have settled them otherwise."
        yield "\n".join(f"- {ruling}" for ruling in info.rulings)


def pages() -> dict[Path, str]:
    parts = {DOCS / "commands.md": commands()} | {
        DOCS / f"rules/{name}.md": rules(describe(name)) for name in RULE_SETS
    }
    return {
        path: "\n\n".join([path.read_text("utf-8").partition(MARK)[0].rstrip(), MARK, *blocks]) + "\n"
        for path, blocks in parts.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
