"""Timing, and the games that are timed."""

import random
import statistics
import time
from collections.abc import Callable

from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.edits.draft import Draft
from tablelog.replay.notation.canonical import entry_text, header_lines
from tablelog.rules.analysis import filled
from tablelog.rules.registry import make_header

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def side_by_side(runs: int, *works: Callable[[], object]) -> list[float]:
    """Each one's median time. They take turns in a shuffled order, so that a slow moment hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    order, shuffler = list(enumerate(works)), random.Random(0)
    for _ in range(runs + 1):
        shuffler.shuffle(order)
        for index, work in order:
            times[index].append(seconds(work))
    return [statistics.median(taken[1:]) for taken in times]


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n## {title}\n")
    row(*headings)
    print("|---" * len(headings) + "|")


def ms(duration: float) -> str:
    return f"{duration * 1000:.3g} ms" if duration < 1 else f"{duration:.2f} s"


def played(rules: str, players: int, options: dict[str, int], enough: Callable[[Draft], bool], seed: int = 0) -> Draft:
    """A game by the default bot, until it ends or there is enough of it."""
    draft, luck = Draft.fresh(make_header(rules, NAMES[:players], options)), KeyedLuck(seed, 0)
    referee = draft.referee
    bots = seated(referee.rules, ["default"] * players)
    while referee.offers and not enough(draft):
        draft.enter(filled(decide(referee, bots, luck), referee.table.turns.round, luck), "import")
    return draft


def entry_lines(draft: Draft) -> list[str]:
    return [entry_text(added.entry, draft.referee.rules) for added in draft.added]


def tlog(draft: Draft) -> bytes:
    return "\n".join([*header_lines(draft.header), *entry_lines(draft)]).encode()
