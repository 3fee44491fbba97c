"""Entries, turns and differences as plain lines. This needs no drawing library, so `record` starts fast."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..replay import State
from ..replay.edits.branch_writes import Recorded
from ..replay.notation.sentences import result_in_words
from ..replay.views.story import Story, Told, Turn, standing_text
from .output import say
from .remedies import with_remedy

if TYPE_CHECKING:
    from ..replay.analysis.seat import Choice
    from ..replay.views.history import Change

_MOST_CHOICES_TOLD = 12


def told_heading(told: Told) -> str:
    heading = f"@{told.at} {told.entry}"
    if told.ruling is not None:
        heading += " [ruling]"
    if told.simulated:
        heading += " [simulated]"
    return heading


def tell_entries(entries: Iterable[Told], indent: str = "") -> None:
    for told in entries:
        say(indent + told_heading(told), fg="yellow" if told.ruling is not None else None)
        for sentence in told.says:
            say(f"{indent}    {sentence}", fg="cyan")


def standing_line(state: State) -> str:
    """It is empty in a game with neither scores nor pools."""
    if all(seat.score is None and seat.pool is None for seat in state.seats):
        return ""
    numbers = {seat.name: seat.pool if seat.score is None else seat.score for seat in state.seats}
    teams = {name: team["score"] for name, team in state.teams.items()}
    return standing_text({name: number or 0 for name, number in numbers.items()} | teams)


def tell_standing(state: State) -> None:
    if line := standing_line(state):
        say(f"Table: {line}", dim=True)


def warn(state: State) -> None:
    if state.archived:
        say(
            f'{state.game} is archived. To bring it back: tablelog archive "{state.game}" --undo', err=True, fg="yellow"
        )
    if state.warning:
        say(with_remedy(state.warning, state.warning_remedy), err=True, fg="yellow")


def tell_next(state: State) -> None:
    warn(state)
    if state.awaiting:
        say(f"{state.awaiting}." if state.over else f"Next: {state.awaiting}.", bold=True)


def tell_dice(state: State) -> None:
    """The dice that lie on the table, which the last roll alone does not say if some were kept."""
    for line in (line for panel in state.panels for line in panel.lines if line.faces):
        gap = ", " if isinstance(line.faces[0], str) else " "
        say(f"{line.label}: {gap.join(map(str, line.faces))}  {line.text}".rstrip())


def tell_choice(choice: "Choice") -> None:
    """Of many moves, each verb's first few are told."""
    lines, by_verb = choice.lines, dict[str, list[str]]()
    for line in lines:
        by_verb.setdefault(line.split()[0], []).append(line)
    most = len(lines) if len(lines) <= _MOST_CHOICES_TOLD else 3
    told = [", ".join(some[:most] + ["..."] * (len(some) > most)) for some in by_verb.values()]
    if choice.hand:
        say(f"{choice.seat} holds {' '.join(choice.hand)}")
    say(f"{choice.seat} may type: {', '.join(told)}", dim=True)


def tell_left_out(comments: Iterable[str]) -> None:
    for comment in comments:
        say(f'Left out as a comment: "{comment}". For a plain #, type \\#.', err=True, fg="yellow")


def tell_recorded(recorded: Recorded) -> None:
    tell_entries(recorded.entries)
    tell_left_out(recorded.left_out)
    if any(told.says for told in recorded.entries):
        tell_standing(recorded.state)


def turn_heading(turn: Turn) -> str:
    place = f"r{turn.round}t{turn.number}" if turn.number else f"r{turn.round}"
    return f"{turn.title} ({place})"


def tell_story(story: Story) -> None:
    for sentence in story.opening:
        say(sentence, fg="cyan")
    round_number = 0
    for turn in story.turns:
        if turn.round != round_number:
            round_number = turn.round
            say(f"\n== Round {round_number} ==", bold=True)
        say(f"\n{turn_heading(turn)}", bold=True)
        tell_entries(turn.entries, "  ")
        if turn.table:
            say(f"  Table: {turn.table}", dim=True)
    say(f"\n{result_in_words(story.winners)}." if story.over else "\nThe game is not over.", bold=True)


def tell_changes(changes: Iterable["Change"], indent: str = "") -> None:
    for change in changes:
        for sign, colour, lines in (("-", "red", change.removed), ("+", "green", change.added)):
            for offset, line in enumerate(lines):
                say(f"{indent}{sign} {f'@{change.at + offset} ' if change.at else ''}{line}", fg=colour)
