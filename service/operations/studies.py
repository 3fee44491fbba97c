"""Chances, what if, and review. An answer is kept under its position's content, so it is never stale."""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256

from attrs import evolve, frozen

from ...events import Refusal, quoted
from ...replay import Logbook
from ...replay.analysis.study import Study
from ...replay.analysis.verdicts.gambles import end_of_turn
from ...replay.analysis.verdicts.remembered import is_mostly_remembered
from ...replay.analysis.verdicts.review import judge_of, review_of
from ...replay.analysis.verdicts.whatif import chances_at, whatif_at
from ...replay.logbook import store_of
from ...replay.report import Report
from ...replay.rulebooks.lookup import is_a_path
from ...replay.store.store import Location
from .requests import AtPosition
from .table import operation

MOST_GAMES = 20_000
_MOST_KEPT = 256
_answers: OrderedDict[str, Report] = OrderedDict()


@frozen(kw_only=True)
class Question(AtPosition):
    """`line` is what `whatif` weighs against the entry."""

    line: str = ""
    games: int | None = None
    seed: int = 0
    bot: str | None = None
    wins: bool = False
    rough: bool = False
    player: str | None = None


def check_is_a_bots_name(bot: str | None) -> None:
    if bot and is_a_path(bot):
        raise Refusal("untrusted", f"{quoted(bot)} is a file, and only a bot's name is taken here.")


def _content_key(kind: str, location: Location, asked: Question) -> str:
    """Later entries count where they reveal a hand, or show how a gamble ended."""
    timeline, last = location.timeline, location.at
    if kind != "chances" and timeline.rules.secret_stock:
        last = timeline.end
    elif kind == "whatif":
        last = end_of_turn(location, last) or last
    settings = (kind, asked.line, asked.games, asked.seed, asked.bot, asked.wins, asked.rough, asked.player)
    entries = [step.entry for step in timeline.steps[:last]]
    content = (location.label, location.at, settings, timeline.header, entries, timeline.owed(location.at))
    return sha256(ascii(content).encode()).hexdigest()


def _study(asked: Question) -> Study:
    return Study({"games": asked.games, "seed": asked.seed, "bot": asked.bot, "rough": asked.rough})


def _is_at_hand(kind: str, location: Location, asked: Question) -> bool:
    if _content_key(kind, location, asked) in _answers:
        return True
    with _study(asked) as study:
        return kind == "review" and is_mostly_remembered(location, judge_of(location, study, asked.wins))


def _answer(kind: str, log: Logbook, asked: Question, work: Callable[[Location, Study], Report]) -> Report:
    """A first look gains nothing where the full answer is at hand, so that is given in its place."""
    check_is_a_bots_name(asked.bot)
    if (asked.games or 0) > MOST_GAMES:
        raise Refusal("limit", f"At most {MOST_GAMES:,} games a line are played here.")
    location = store_of(log).locate(asked.position, entry=kind == "whatif", head=asked.head)
    if asked.rough and _is_at_hand(kind, location, in_full := evolve(asked, rough=False)):
        asked = in_full
    key = _content_key(kind, location, asked)
    with _study(asked) as study, study.job.alone_with(key):
        _answers[key] = report = _answers.pop(key, None) or work(location, study)
    if len(_answers) > _MOST_KEPT:
        _answers.popitem(last=False)
    return report


@operation("GET /games/{game}/chances", "job")
def chances(log: Logbook, asked: Question) -> Report:
    return _answer("chances", log, asked, chances_at)


@operation("GET /games/{game}/whatif", "job")
def whatif(log: Logbook, asked: Question) -> Report:
    return _answer(
        "whatif", log, asked, lambda location, study: whatif_at(location, asked.line or None, study, asked.wins)
    )


@operation("GET /games/{game}/review", "job")
def review(log: Logbook, asked: Question) -> Report:
    return _answer("review", log, asked, lambda location, study: review_of(location, study, asked.wins, asked.player))
