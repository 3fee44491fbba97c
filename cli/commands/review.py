"""The command `review`."""

from typing import Any

import click

from ... import replay
from ...replay.analysis.verdicts.mistakes import ReviewedChoice
from ...replay.analysis.verdicts.review import Account, Review
from ..charts import PAID_OFF, change, graph, method, progress
from ..drawing import draw, grid, text, wrapped
from ..options import basis_option, json_option, open_log, ref_argument, study_options, wins_option
from ..output import count, print_json, say

_GRAPH_WIDTH = 60
_ENTRIES_SHOWN, _DOUBTS_SHOWN = 12, 5


@click.command()
@ref_argument()
@click.option("--all", "in_full", is_flag=True, help="List every choice with its verdict.")
@click.option("--player", metavar="NAME", help="Judge only that player's choices.")
@wins_option
@study_options
@basis_option
@json_option
def review(ref: str, in_full: bool, in_detail: bool, as_json: bool, **settings: Any) -> None:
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
    _tell_choices(found)
    if in_full:
        _draw_choices(found)
    _tell_accounts(found)
    return draw(text(""), method(found, in_detail))


def _times(found: Review) -> int:
    return 100 if found.unit == "win" else 1


def _unit(found: Review) -> str:
    return "points of win chance" if found.unit == "win" else "points of that hand" if found.by_hand else "points"


def _worth(value: float, found: Review) -> str:
    return f"{value:.0%}" if found.unit == "win" else f"{value:.{0 if found.by_hand else 1}f}"


def _tell_mistake(choice: ReviewedChoice, found: Review, indent: int, with_reason: bool = True) -> None:
    assert choice.gain is not None
    cost = f"by {change(choice.gain, _times(found), '')} {_unit(found)}"
    verdict = f"{choice.verdict.capitalize()}. {(choice.advice or '').removesuffix('.')}, {cost}."
    draw(wrapped(f"@{choice.at} {choice.played}. {verdict}", indent, 2))
    if with_reason and (reason := " ".join(filter(None, [choice.reason, PAID_OFF * choice.paid_off]))):
        draw(wrapped(reason, indent + 2, style="cyan"))


def _places(choices: list[ReviewedChoice]) -> str:
    return ", ".join(f"@{choice.at}" for choice in choices[:_DOUBTS_SHOWN]) + (
        ", …" if choices[_DOUBTS_SHOWN:] else "."
    )


def _tell_choices(found: Review) -> None:
    if found.costliest:
        say("\nCostliest choices", bold=True)
    elif any(choice.margin is not None for choice in found.choices):
        say(
            f"\nNo choice was {'much' if any(c.better for c in found.choices) else 'clearly'} worse than another.",
            bold=True,
        )
    else:
        say("\nNo choice was judged." if found.choices else "\nThere was no choice to judge.", bold=True)
    for mistake in found.costliest:
        _tell_mistake(mistake, found, 2)
    if doubtful := sorted((c for c in found.choices if c.cost and not c.better), key=lambda c: -c.cost):
        say(f"  Too close to call: {_places(doubtful)}", dim=True)
    if unknown := [choice for choice in found.choices if choice.verdict == "hand unknown"]:
        say(f"  Too little is known of the hand to judge: {_places(unknown)}", dim=True)


def _draw_graphs(found: Review) -> None:
    stretched = [point for point in found.points for _ in range(max(1, _GRAPH_WIDTH // len(found.points)))]
    if found.unit == "win":
        least, most = 0, 1
        say(f"Win chances over {found.ref}, turn by turn, from 0 to 100%", bold=True)
    else:
        every = [value.p for point in found.points for value in point.worth.values()]
        least, most = min(every) - 1, max(every) + 1
        what = "Scores so far" if found.by_hand else "Expected final scores"
        say(f"{what} over {found.ref}, turn by turn, from {least:.0f} to {most:.0f}", bold=True)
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
        span = f"@{point.first}" + f" to @{point.last}" * (point.last > point.first)
        draw(wrapped(f"{span}, {when}: {moved}. {point.reason}", 2, 2))
        shown = point.entries if len(point.entries) <= _ENTRIES_SHOWN else ("…", *point.entries[1 - _ENTRIES_SHOWN :])
        draw(wrapped(" / ".join(shown), 4, style="dim"))
        for mistake in found.choices:
            if mistake.at in point.choices:
                _tell_mistake(mistake, found, 4, with_reason=mistake not in found.costliest)


def _draw_choices(found: Review) -> None:
    rows = [
        (
            f"@{choice.at}",
            choice.played,
            choice.verdict + ", but paid off" * choice.paid_off,
            f"{choice.cost * _times(found):.2f}" if choice.cost else "",
            choice.advice or "",
        )
        for choice in found.choices
    ]
    draw(text(""), grid(["", "played", "verdict", ">cost", ""], rows))


def _amount(size: float, found: Review) -> str:
    """Luck can undo any number of mistakes, so it may come to more than one win."""
    if found.unit == "points":
        return f"{size:.1f} points" if size >= 0.05 else "nothing"
    if size >= 0.995:
        return "a whole win" if size < 1.05 else f"{size:.1f} wins"
    return f"{size:.0%} of a win" if size > 0.005 else "nothing"


def _account_in_words(player: str, account: Account, found: Review) -> str:
    own = [choice for choice in found.choices if choice.who == player]
    grades = [choice.grade for choice in own]
    counts = ", ".join(count(grades.count(grade), grade) for grade in ("slip", "blunder") if grade in grades)
    cost = f"cost {_amount(abs(account.cost), found)}" + f" ({counts})" * bool(counts)
    cost = "were not judged" if own and all(choice.margin is None for choice in own) else cost
    if found.by_hand:
        return f"{player} has {_worth(account.result, found)}. Choices {cost}."
    ways = ("added", "saved") if found.lowest_wins else ("gave", "took")
    luck = f"{ways[account.luck < 0]} {_amount(abs(account.luck), found)}"
    journey = f"from {_worth(account.start, found)} to {_worth(account.result, found)}"
    return f"{player} went {journey}. Luck {luck}, and choices {cost}."


def _tell_accounts(found: Review) -> None:
    title = "What choices cost" if found.by_hand else "Luck against skill"
    say(f"\n{title}{'' if found.exact else ', roughly'}", bold=True)
    draw(*(wrapped(_account_in_words(*each, found), 2, 2) for each in found.players.items()))
