"""A study in two steps, which two Logbooks may take: pin a question to its position, and answer it there."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import Executor
from hashlib import sha256
from typing import Literal

from attrs import frozen

from ...events import Refusal, quoted
from ..analysis.bots.cache import without_preparing
from ..analysis.runner import Runner, Settings
from ..analysis.stopping import watched
from ..analysis.verdicts.review import review_of
from ..analysis.verdicts.whatif import chances_at, whatif_at
from ..analysis.workers import Workers
from ..logbook import Logbook, store_of
from ..report import Report
from ..rulebooks.finding import is_a_path
from ..store.finding import Renamed, Spot, spot_at

Study = Literal["chances", "whatif", "review"]


@frozen
class Question:
    """`line` is what a `whatif` weighs against the entry. `head` is that of the branch as the asker saw it."""

    study: Study
    ref: str
    line: str | None = None
    games: int | None = None
    seed: int = 0
    bot: str | None = None
    wins: bool = False
    head: str | None = None


@frozen
class Pinned:
    """A question with the position that its REF named when it was asked. Equal `key`s have equal answers."""

    question: Question
    game: str
    head_seq: int
    head: str
    at: int
    key: str


@frozen
class Answer:
    """`key` is that of the position that was studied."""

    key: str
    report: Report


def new_pool(niceness: int, size: int | None = None) -> Workers:
    """Its workers are spawned, since forking a process that has threads is not safe."""
    return Workers(multiprocessing.get_context("spawn"), niceness, size)


def check_is_a_bots_name(bot: str | None) -> None:
    if bot and is_a_path(bot):
        raise Refusal("untrusted", f"{quoted(bot)} is a file, and only a bot's name is taken here.")


def pin(log: Logbook, question: Question) -> Pinned:
    check_is_a_bots_name(question.bot)
    spot = store_of(log).spot(question.ref, entry=question.study == "whatif", head=question.head)
    head = spot.journal.seals[spot.head_seq]
    return Pinned(question, spot.journal.name, spot.head_seq, head, spot.at, _content_key(spot, question))


def answer(log: Logbook, pinned: Pinned, pool: Executor, check: Callable[[], None]) -> Answer:
    """`check` is called often, and raises to stop the work. Nothing slow is prepared here."""
    question, spot = pinned.question, _pinned_spot(log, pinned)
    settings: Settings = {"games": question.games, "seed": question.seed, "bot": question.bot, "executor": pool}
    with watched(check), without_preparing(), Runner(settings) as runner:
        match question.study:
            case "chances":
                report = chances_at(spot, runner)
            case "whatif":
                report = whatif_at(spot, question.line, runner, question.wins)
            case "review":
                report = review_of(spot, runner, question.wins)
    return Answer(_content_key(spot, question), report)


def _pinned_spot(log: Logbook, pinned: Pinned) -> Spot:
    """No row is ever rewritten, so the position is there whatever has been written since."""
    try:
        journal = store_of(log).journal(pinned.game)
    except Renamed as renamed:
        journal = store_of(log).journal(renamed.name)
    if journal.seals.get(pinned.head_seq) != pinned.head:
        raise Refusal("conflict", f"{pinned.game} was replaced while its simulation waited.", "Try again.")
    return spot_at(journal, pinned.head_seq, str(pinned.at))


def _content_key(spot: Spot, question: Question) -> str:
    asked = (question.study, question.line, question.games, question.seed, question.bot, question.wins)
    entries = [step.entry for step in spot.timeline.steps[: spot.at]]
    content = (spot.label, asked, spot.timeline.header, entries, spot.timeline.owed(spot.at))
    return sha256(ascii(content).encode()).hexdigest()
