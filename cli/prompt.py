"""The prompt for a live table. Each line is saved as it is accepted."""

import textwrap
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import ColorDepth

from ..replay import Logbook, Refusal, State
from ..replay.notation.text import split_lines
from ..replay.prompting import completions
from ..replay.store.refs import label
from ..replay.views import catalogue
from .drawing import draw, grid, table_picture
from .output import complain, is_plain, safe, say
from .record_line import take_line
from .remedies import refusal_text
from .telling import standing_line, warn

_COMMANDS = {
    "undo": "Takes back the last line.",
    "show": "Draws the table.",
    "help": "Lists what can be typed.",
    "quit": "Leaves. So do Ctrl-C and Ctrl-D, and the same command resumes.",
}


class Entries(Completer):
    def __init__(self, log: Logbook, ref: str) -> None:
        self._log = log
        self._ref = ref

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        try:
            tail, found = completions(self._log, self._ref, typed)
        except Refusal:
            return []
        commands = [Completion(word, -len(typed)) for word in _COMMANDS if typed and word.startswith(typed.lower())]
        gap = " " if typed.endswith(":") and not tail else ""
        return [Completion(gap + ending, -len(tail)) for ending in found] + commands


def _help(state: State) -> None:
    info = catalogue.describe(state.rules)
    draw(grid(["", ""], (info.entries | info.anytime | _COMMANDS).items()))
    if info.entries:
        say('The actor and "roll" may be left out, and a line may hold several entries: 3 5 stop')


def run_prompt(log: Logbook, ref: str) -> None:
    state = log.show(ref)
    ref = label(state.game, state.branch)
    warn(state)
    say(f"Recording {ref}. Each line is saved at once.\nTab completes; undo, show, help and quit work too.", dim=True)
    session = PromptSession[str](
        completer=Entries(log, ref),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        color_depth=ColorDepth.MONOCHROME if is_plain() else None,
    )
    while True:
        state = log.show(ref)
        question = textwrap.fill(safe(state.awaiting), max(20, session.output.get_size().columns - 1))
        where = f"@{state.at} | {standing_line(state)}"
        if state.round:
            where = f"Round {state.round} {where}"
        try:
            typed = session.prompt([("bold", question), ("", "\n> ")], bottom_toolbar=safe(where))
        except (KeyboardInterrupt, EOFError):
            break
        match typed.strip().lower():
            case "quit" | "exit":
                break
            case "show":
                draw(table_picture(log.show(ref)))
            case "help":
                _help(state)
            case _:
                _take(log, ref, split_lines(typed), state.head)
    say(f'Saved. To go on: tablelog record "{ref}"', dim=True)


def _take(log: Logbook, ref: str, lines: list[str], head: str) -> None:
    """Record a typed line. It is refused if someone else has written since the prompt was shown."""
    done = 0
    try:
        for line in lines:
            head = take_line(log, ref, line, head).state.head
            done += 1
    except Refusal as refusal:
        if len(lines) > 1:
            refusal.where = f"pasted line {done + 1}"
            refusal.advice += ["Not recorded:", *(f"  {line}" for line in lines[done:])]
        complain(refusal_text(refusal))
