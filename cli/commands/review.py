"""The command `review`."""

from typing import Any

import click

from ... import replay
from ...replay.analysis.verdicts.mistakes import ReviewedChoice
from ...replay.analysis.verdicts.review import Review
from ..charts import change, graph, progress
from ..drawing import draw, grid, text
from ..options import json_option, open_log, ref_argument, study_options, wins_option
from ..output import count, print_json, say

_GRAPH_WIDTH = 60
_ENTRIES_SHOWN, _DOUBTS_SHOWN = 12, 5
_CAUSES = {"luck": "luck", "choice": "a choice", "ruling": "a turn with a ruling"}


@click.command()
@ref_argument()
@click.option("--all", "in_full", is_flag=True, help="List every choice with its cost.")
@click.option("--player", metavar="NAME", help="Judge only that player's choices.")
@wins_option
@study_options
@json_option
def review(ref: str, in_full: bool, as_json: bool, **settings: Any) -> None:
    """Graph a game, cost its choices, and tell luck from skill.

    \b
    Example:
      tablelog review friday
    """
    with progress("Reviewing"):
        found = replay.review(open_log(), ref, **settings)
    if as_json:
        return print_json(found)
    if found.by_hand and not found.games:
        return say(found.basis)
    _draw_graphs(found)
    _tell_turning_points(found)
    say("\nCostliest choices" if found.costliest else "\nNo choice was clearly worse than another.", bold=True)
    for mistake in found.costliest:
        say(f"  {_in_words(mistake, found)}")
    if doubtful := sorted((c for c in found.choices if c.cost and not c.better), key=lambda c: -c.cost):
        places = ", ".join(f"@{choice.at}" for choice in doubtful[:_DOUBTS_SHOWN])
        say(
            f"  Too close to call: {places}{', …' if len(doubtful) > _DOUBTS_SHOWN else '.'} whatif looks closer.",
            dim=True,
        )
    if unknown := sum(choice.verdict == "hand unknown" for choice in found.choices):
        say(f"  Not judged, since too little is known of the hand: {count(unknown, 'choice')}.", dim=True)
    if in_full:
        _draw_choices(found)
    _draw_accounts(found)
    return draw(text(f"\n{found.basis}", "dim"))


def _times(found: Review) -> int:
    return 100 if found.unit == "win" else 1


def _unit(found: Review) -> str:
    return "points of win chance" if found.unit == "win" else "points"


def _worth(value: float, found: Review) -> str:
    return f"{value:.0%}" if found.unit == "win" else f"{value:.1f}"


def _in_words(choice: ReviewedChoice, found: Review) -> str:
    assert choice.gain is not None
    cost, grade = change(choice.gain, _times(found), ""), f" A {choice.grade}." if choice.grade else ""
    return f'@{choice.at} "{choice.played}": "{choice.better}" was better, by {cost} {_unit(found)}.{grade}'


def _draw_graphs(found: Review) -> None:
    stretched = [point for point in found.points for _ in range(max(1, _GRAPH_WIDTH // len(found.points)))]
    if found.unit == "win":
        least, most = 0, 1
        say(f"Win chances over {found.ref}, turn by turn, from 0 to 100%", bold=True)
    else:
        every = [value.p for point in found.points for value in point.worth.values()]
        least, most = min(every) - 1, max(every) + 1
        scores = "Scores" if found.by_hand else "Expected final scores"
        say(f"{scores} over {found.ref}, turn by turn, from {least:.0f} to {most:.0f}", bold=True)
    rows: list[tuple[object, ...]] = []
    for player, last in found.points[-1].worth.items():
        lines = graph([(point.worth[player].p - least) / (most - least) for point in stretched])
        rows.append((player, text("\n".join(f"│{line}│" for line in lines), "cyan"), _worth(last.p, found)))
    axis = ""
    for column, point in enumerate(stretched):
        if (not column or point.round != stretched[column - 1].round) and len(axis) <= column:
            axis = axis.ljust(column) + f"r{point.round} "
    draw(grid(["", "", ""], [*rows, ("", f" {axis}"[: len(stretched) + 2], "")]))


def _tell_turning_points(found: Review) -> None:
    say("\nTurning points" if found.turning_points else "\nNo turn clearly moved anyone's chances.", bold=True)
    for point in found.turning_points:
        moved = f"{point.who} from {_worth(point.before, found)} to {_worth(point.after, found)}"
        when = f"round {point.round}" if point.round else "before round 1"
        say(f"  @{point.first} to @{point.last}, {when}: {moved}. It was {_CAUSES[point.cause]}.")
        shown = point.entries if len(point.entries) <= _ENTRIES_SHOWN else ("…", *point.entries[1 - _ENTRIES_SHOWN :])
        say(f"      {' / '.join(shown)}", dim=True)
        for mistake in found.choices:
            if mistake.at in point.choices:
                say(f"      {_in_words(mistake, found)}")


def _draw_choices(found: Review) -> None:
    rows = [
        (
            f"@{choice.at}",
            choice.played,
            "" if choice.best == choice.played else choice.best,
            f"{choice.cost * _times(found):.2f}" if choice.cost else "",
            choice.verdict,
        )
        for choice in found.choices
    ]
    draw(text(""), grid(["", "played", "better", ">cost", ""], rows))


def _draw_accounts(found: Review) -> None:
    rows: list[tuple[object, ...]] = []
    for player, account in found.players.items():
        start, luck, cost, result = (
            _times(found) * n for n in (account.start, account.luck, account.cost, account.result)
        )
        grades = [choice.grade for choice in found.choices if choice.who == player]
        sums = f"{start:.1f}", f"{luck:+.1f}", f"{0 - cost:+.1f}", f"{result:.1f}"
        rows.append((player, *sums, grades.count("slip"), grades.count("blunder")))
    say(f"\nLuck against skill, {'in' if found.exact else 'roughly, in'} {_unit(found)}", bold=True)
    draw(grid(["", ">start", ">luck", ">choices", ">result", ">slips", ">blunders"], rows))
