"""The commands `odds` and `dice`."""

from itertools import groupby

import click

from ... import replay
from ...replay.analysis.chi_square import enough_rolls
from ...replay.analysis.dice import DiceTest, NamedDieTest, TotalsTest
from ...replay.notation.canonical import options_text
from ..charts import bar, graph, progress
from ..drawing import draw, grid, text
from ..options import complete_rules, house_rules, json_option, open_log, ref_argument
from ..output import count, print_json, say


@click.command()
@click.argument("rules", shell_complete=complete_rules)
@house_rules("--option", "options", help="A house rule.")
@json_option
def odds(rules: str, options: dict[str, str], as_json: bool) -> None:
    """Work out a rule set's exact odds.

    \b
    Example:
      tablelog odds kirkbuzzer-runs --option wrap=yes
    """
    with progress("Working out"):
        found = replay.odds(rules, options=options)
    if as_json:
        return print_json(found)
    say(f"{found.rules}: {options_text(found.options)}", dim=True)
    for section, rows in groupby(found.odds, lambda odd: odd.section):
        cells = [
            (
                f"  {o.question}",
                *(
                    (f"{o.value:6.1%}" if o.exact else f"{o.value:.5%}", bar(o.value, 10))
                    if o.kind == "chance"
                    else (f"{o.value:6.3g}" if o.exact else f"{o.value:.4f}", "")
                ),
                o.exact or "",
            )
            for o in rows
        ]
        draw(text(f"\n{section}", "bold"), grid(["", "", "", ""], cells))
    return None


def _draw_totals(tests: tuple[TotalsTest, ...]) -> None:
    rows = [
        (
            t.who,
            t.dice,
            t.rolls,
            graph([n / max(1, *t.counts) for n in t.counts], 1)[0],
            " ".join(f"{total}:{n}" for total, n in enumerate(t.counts, t.lowest)),
            f"{t.p_adjusted:.3f}",
            t.verdict,
        )
        for t in tests
    ]
    draw(grid(["roller", "dice", ">rolls", "totals", "total:count", ">p", "verdict"], rows))
    say(f"p is from a chi-square test of the totals, and allows for {count(len(rows), 'test')} at once.", dim=True)


def _draw_numbered(tests: tuple[DiceTest, ...]) -> None:
    rows = [
        (
            t.who,
            f"d{t.sides}",
            t.rolls,
            graph([n / max(1, *t.counts) for n in t.counts], 1)[0],
            " ".join(map(str, t.counts)),
            f"{t.p_adjusted:.3f}",
            t.verdict,
        )
        for t in tests
    ]
    draw(grid(["roller", "die", ">rolls", "faces", "counts", ">p", "verdict"], rows))
    say(f"p is from a chi-square test, and allows for making {count(len(rows), 'test')} at once.", dim=True)
    needed, alone = enough_rolls(6, len(rows)), enough_rolls(6, 1)
    say(f"A visibly biased d6 then takes about {needed:,} rolls to show ({alone} in one test).", dim=True)


def _draw_named(tests: tuple[NamedDieTest, ...]) -> None:
    rows = list[tuple[object, ...]]()
    for t in tests:
        first, *others = zip(t.faces, t.counts, (f"{fair:.1f}" for fair in t.expected), strict=True)
        rows.append((t.who, t.die, *first, f"{t.p_adjusted:.3f}", t.verdict))
        rows += [("", "", *face, "", "") for face in others]
    draw(grid(["roller", "die", "face", ">count", ">expected", ">p", "verdict"], rows))
    say(f"p is from a chi-square test of the faces, and allows for {count(len(tests), 'test')} at once.", dim=True)


@click.command()
@ref_argument("games", nargs=-1, metavar="[GAME]...")
@json_option
def dice(games: tuple[str, ...], as_json: bool) -> None:
    """Test how fair the real dice and their totals look, overall and by roller.

    Only whole rolls on main count. With no GAME, it takes every game that is not archived.

    \b
    Example:
      tablelog dice friday
    """
    with progress("Counting"):
        found = replay.dice(open_log(), *games)
    if as_json:
        return print_json(found)
    if not (found.dice or found.totals or found.named or found.untrusted):
        say("No dice have been recorded.")
    if found.totals:
        _draw_totals(found.totals)
    if found.dice:
        _draw_numbered(found.dice)
    if found.named:
        _draw_named(found.named)
    for game in found.untrusted:
        say(f'The named dice of {game} are left out until you trust its rules: tablelog rules trust "{game}"')
    return None
