"""Replay in a terminal: keys step both ways by entry, turn and round."""

from collections.abc import Callable, Sequence
from math import ceil

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth
from rich.console import Group, RenderableType
from rich.table import Table

from ..replay import State
from ..replay.views.story import Story
from .drawing import console, table_picture, text
from .output import is_plain
from .telling import told_heading, turn_heading

_KEYS = "q quit  ←→ entry  ↑↓ turn  [ ] round  Home End"
_SIDE_BY_SIDE = 78


def step_to(stops: Sequence[int], at: int, forward: bool) -> int:
    """Find the nearest position in that direction at which the replay stops."""
    ahead = [stop for stop in stops if (stop > at if forward else stop < at)]
    return at if not ahead else min(ahead) if forward else max(ahead)


class Stepper:
    def __init__(self, story: Story, state_at: Callable[[int], State], at: int) -> None:
        self.story = story
        self.state_at = state_at
        self.at = at
        self.page = 0
        self.turn_ends = [0, *(turn.entries[-1].at for turn in story.turns)]
        self.round_ends = [0, *{turn.round: turn.entries[-1].at for turn in story.turns}.values()]

    def _recent(self, screen_width: int, height: int) -> RenderableType:
        """The story so far, or as much of its end as fits."""
        lines = [text(sentence, "cyan") for sentence in self.story.opening]
        for turn in [turn for turn in self.story.turns if turn.entries[0].at <= self.at][-height:]:
            lines += [text(""), text(turn_heading(turn), "bold")]
            for told in (told for told in turn.entries if told.at <= self.at):
                lines.append(text(told_heading(told), "reverse" if told.at == self.at else ""))
                lines += [text(f"  {sentence}", "cyan") for sentence in told.says]
        wrapped = [part for line in lines[-height:] for part in line.wrap(console(), screen_width)]
        return Group(*wrapped[-height:])

    def picture(self, width: int, height: int) -> str:
        screen, table = console(width=width, force_terminal=True), table_picture(self.state_at(self.at))
        page = Table.grid(padding=(0, 2))
        if width >= _SIDE_BY_SIDE:
            page.add_column(width=width * 2 // 5)
            page.add_row(self._recent(width * 2 // 5, height), table)
        else:
            page.add_row(Group(self._recent(width, max(3, height // 4)), text(""), table))
        with screen.capture() as drawn:
            screen.print(page)
        lines = drawn.get().splitlines()
        if len(lines) <= height:
            return "\n".join(lines)
        first = self.page % ceil(len(lines) / (height - 1)) * (height - 1)
        return "\n".join([*lines[first : first + height - 1], "... Tab shows the rest"])

    def _bindings(self) -> KeyBindings:
        keys, entries = KeyBindings(), range(self.turn_ends[-1] + 1)
        moves: list[tuple[Sequence[int], tuple[str, ...], tuple[str, ...]]] = [
            (entries, ("left", "h"), ("right", "l", " ")),
            (self.turn_ends, ("up", "k"), ("down", "j", "enter")),
            (self.round_ends, ("[", "pageup"), ("]", "pagedown")),
            ((0, entries[-1]), ("home", "g"), ("end", "G")),
        ]
        for stops, back, forward in moves:
            for key in (*back, *forward):

                def move(_: KeyPressEvent, stops: Sequence[int] = stops, forward: bool = key in forward) -> None:
                    self.at = step_to(stops, self.at, forward)

                keys.add(key)(move)

        @keys.add("tab")
        def _(_: KeyPressEvent) -> None:
            self.page += 1

        @keys.add("q")
        @keys.add("c-c")
        @keys.add("c-d")
        def _(event: KeyPressEvent) -> None:
            event.app.exit()

        return keys

    def run(self) -> None:
        def page() -> ANSI:
            size = app.output.get_size()
            return ANSI(self.picture(size.columns, size.rows - 1))

        windows = [Window(FormattedTextControl(page)), Window(FormattedTextControl(_KEYS), height=1, style="reverse")]
        depth = ColorDepth.MONOCHROME if is_plain() else None
        app = Application[None](
            Layout(HSplit(windows)), key_bindings=self._bindings(), full_screen=True, color_depth=depth
        )
        app.run()
