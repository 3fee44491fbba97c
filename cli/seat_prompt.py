"""The prompt for a person who has a seat among bots."""

import time
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.output import ColorDepth

from .. import replay
from ..replay import Logbook, Refusal
from ..replay.analysis.continuation import Played
from ..replay.analysis.seat import Choice
from ..replay.store.refs import label
from .charts import progress
from .drawing import draw, grid, table_picture
from .output import complain, is_plain, safe, say
from .remedies import refusal_text
from .telling import standing_line, tell_choice, tell_entries, tell_next, tell_standing

_SECONDS_AN_ENTRY = 0.5
_COMMANDS = {
    "hint": "Says what a bot would choose.",
    "undo": "Takes back your last choice, and all that followed it.",
    "show": "Draws the table.",
    "help": "Lists what can be typed.",
    "quit": "Leaves. So do Ctrl-C and Ctrl-D, and the same command resumes.",
}


def _tell_slowly(played: Played) -> None:
    """Tell the entries one at a time. Ctrl-C hurries through the rest."""
    waiting = list(played.entries)
    with suppress(KeyboardInterrupt):
        while len(waiting) > 1:
            tell_entries([waiting.pop(0)])
            time.sleep(_SECONDS_AN_ENTRY)
    tell_entries(waiting)


class SeatPrompt:
    def __init__(self, log: Logbook, played: Played, seed: int | None, bot: str | None) -> None:
        assert played.choice
        self.log, self.played, self.seat, self.seed, self.bot = log, played, played.choice.seat, seed, bot
        self.ref = label(played.state.game, played.state.branch)
        self.choices_made = 0
        self.session = PromptSession[str](
            complete_while_typing=False,
            reserve_space_for_menu=4,
            color_depth=ColorDepth.MONOCHROME if is_plain() else None,
        )

    def run(self) -> None:
        say(f"Playing {self.ref} as {self.seat}.\nTab completes; hint, undo, show, help and quit work too.", dim=True)
        self._tell()
        while choice := self.played.choice:
            try:
                if (typed := self._ask(choice)).lower() in ("quit", "exit"):
                    raise EOFError
                self._obey(typed, choice)
            except (KeyboardInterrupt, EOFError):
                return say(f'Saved. To go on: tablelog play "{self.ref}" --as "{self.seat}"', dim=True)
            except Refusal as refusal:
                complain(refusal_text(refusal))
                if refusal.code == "conflict":
                    self._play(None, None)
        tell_standing(self.played.state)
        tell_next(self.played.state)
        return say(f'To see what each choice cost: tablelog review "{self.ref}"', dim=True)

    def _ask(self, choice: Choice) -> str:
        state = self.played.state
        where = f"Round {state.round} " * bool(state.round) + f"@{state.at} | {standing_line(state)}"
        completer = WordCompleter([*choice.lines, *_COMMANDS], ignore_case=True, sentence=True)
        question = [("bold", safe(choice.awaiting)), ("", "\n> ")]
        return self.session.prompt(list(question), completer=completer, bottom_toolbar=safe(where)).strip()

    def _obey(self, typed: str, choice: Choice) -> None:
        """A move of the rules' own comes before a command of the same name."""
        head = self.played.state.head
        match None if typed.lower() in choice.lines else typed.lower():
            case "":
                tell_choice(choice)
            case "hint":
                with progress("Thinking"):
                    hint = replay.hint(self.log, self.ref, seat=self.seat, bot=self.bot, head=head)
                say(f"The {hint.bot} bot would choose: {hint.line}")
            case "undo":
                if not self.choices_made:
                    raise Refusal("invalid", "You have made no choice here yet, so there is none to take back.")
                head = self.log.undo(self.ref, line=True, head=head).state.head
                self.choices_made -= 1
                say("Taken back.", dim=True)
                self._play(None, head)
            case "show":
                draw(table_picture(self.played.state))
            case "help":
                draw(grid(["", ""], _COMMANDS.items()))
                tell_choice(choice)
            case _:
                self._play(typed, head)
                self.choices_made += 1

    def _play(self, line: str | None, head: str | None) -> None:
        with progress("Playing on"):
            self.played = replay.play(self.log, self.ref, line, seat=self.seat, seed=self.seed, bot=self.bot, head=head)
        self._tell()

    def _tell(self) -> None:
        _tell_slowly(self.played)
        if choice := self.played.choice:
            if self.played.state.panels:
                draw(table_picture(self.played.state))
            tell_choice(choice)
