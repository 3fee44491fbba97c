"""Bringing a file's plays into the log, in one transaction, and saying what came of them."""

from collections import Counter

from attrs import asdict, evolve

from ....events import MAIN, Step, fold, limits, quoted
from ....events.points import points_text
from ....rules.registry import SCORE_SHEET, read_options
from ....rules.wording import listed
from ...notation.header import located
from ...store.journal import Journal
from ...store.store import Store, location_at
from ...views.results import result_of
from ...views.state import state_of
from ..choices import Answer, Choices, Question
from ..import_summary import ImportedMany, ImportedSheet, PlayerShown, PlayShown, Problems, QuestionShown
from ..limits import PLAYS
from ..undoing import one_import
from .knowledge import LogKnowledge
from .likeness import outline_of_play, title_in
from .marks import all_marks
from .matching import Matching
from .names import one_line
from .planning import Plan, Write
from .play import SHEET_VERSION, FilePlays

_WAYS = {"highest": "The highest score wins", "lowest": "The lowest score wins", "together": "All win or lose together"}
_PLAYS_SHOWN = 20


def with_options_read(choices: Choices) -> Choices:
    """Each option under its own name, with its value as it is stored."""
    names = {key: fold(key).replace(" ", "-").replace("_", "-") for key in choices.options}
    with located("options"):
        read = {"counts": True} | read_options(SCORE_SHEET, choices.options, SHEET_VERSION)
        options = {name: read[name] for name in names.values()}
    return evolve(choices, options=options)


def _scores_text(scores: list[tuple[str, float | None]]) -> str:
    return listed(name if score is None else f"{name} {points_text(score)}" for name, score in scores)


def _question_of_likeness(matching: Matching) -> Question | None:
    doubts = [(arrival, match) for arrival, match in matching.pairs() if match and match.how == "doubtful"]
    if not doubts:
        return None
    (play, names, *_), match = doubts[0]
    name, result = quoted(matching.games[match.game].name), matching.results[match.game]
    ours = _scores_text([(place.player, place.score) for place in result.places])
    theirs = _scores_text(list(zip(names, outline_of_play(play, "", names).scores.values(), strict=False)))
    why = f"This play ({', '.join(filter(None, [one_line(play.playing), theirs]))}) may be the game {name} ({ours})."
    others = f", and so for {len(doubts) - 1:,} more" if doubts[1:] else ""
    same = Answer("They are one play", f"it counts once, as {name}{others}", {"alike": "same"})
    different = Answer("They are two plays", f"it is added beside {name}{others}", {"alike": "different"})
    question = Question(why, [same, different])
    question.where = play.where
    return question


def _planned(found: FilePlays, known: LogKnowledge, partial: bool, preview: bool) -> tuple[Plan, Question | None]:
    if found.question and not preview:
        raise found.question
    plan = Plan(found, known, Problems(partial, preview))
    question = found.question or (None if known.choices.alike else _question_of_likeness(plan.matching))
    if question and not preview:
        raise question
    return plan, question


def _is_current(plan: Plan) -> bool:
    """Whether no other writer has touched what it rests on."""
    log = plan.log.log
    if log.games() != list(plan.matching.games.values()) or all_marks(log) != plan.log.marks:
        return False
    return all(log.last_row(write.game) == write.follows for write in plan.writes if write.game and write.batch)


def _carry_out(plan: Plan) -> None:
    log, taken_back = plan.log.log, plan.matching.taken_back
    game = log.unused_id()
    for index, write in enumerate(plan.writes):
        if write.batch and write.game:
            log.append(write.game, write.batch.stored)
        elif write.batch:
            taken_back.free(write.name)
            log.append(game, write.batch.stored)
            log.name(game, write.name)
            plan.writes[index], game = write._replace(game=game), game + 1
        elif write.outcome == "new":
            log.name(write.game, write.name, archived=False)
    for deleted in plan.deleted:
        log.name(deleted.game, deleted.name, archived=True)


def bring(
    store: Store, found: FilePlays, known: LogKnowledge, partial: bool, preview: bool
) -> ImportedMany | ImportedSheet:
    limits.within(len(found.plays), PLAYS, "plays a file")
    plan, question = _planned(found, known, partial, preview)
    choices = known.to_remember(found.tables)
    has_news = plan.deleted or choices != "{}" or any(write.batch or write.outcome == "new" for write in plan.writes)
    if has_news and not preview:
        with one_import(store, choices=choices):
            if not _is_current(plan):
                plan, _ = _planned(found, LogKnowledge(store.log, known.choices), partial, preview)
            _carry_out(plan)
    journals = [_journal_after(store, write, preview) for write in plan.writes[:_PLAYS_SHOWN]]
    counts, ways = Counter(write.outcome for write in plan.writes), list(plan.ways_applied)
    way = f"{_WAYS.get(ways[0], 'No winner is named')}." if len(ways) == 1 else "Its games are won in different ways."
    many = ImportedMany(
        counts["new"],
        counts["updated"] + counts["extended"] + len(plan.deleted),
        counts["unchanged"],
        tuple(plan.problems.found),
        f"{found.read_as} {way}" if ways else found.read_as,
        tuple(dict.fromkeys(plan.adapted)),
        tables=found.tables,
        plays=tuple(map(_shown, plan.writes, journals)),
        games=tuple(plan.ways.values()),
        question=question and QuestionShown(question.why, question.where, question.answers),
    )
    if len(found.plays) == 1 and plan.writes and plan.writes[0].play.name:
        return _as_one_game(plan.writes[0], journals[0], many)
    return many


def _journal_after(store: Store, write: Write, preview: bool) -> Journal:
    """In a preview, the new rows are only in memory."""
    journal = Journal(store.log, write.game, write.name)
    if write.game:
        journal.refresh()
    if preview and write.batch and (journal.last, journal.last_hash) == write.follows:
        journal.absorb(write.batch.rows, write.batch.stored)
    return journal


def _shown(write: Write, journal: Journal) -> PlayShown:
    """A game that was reopened here, or is damaged, has no result to show."""
    play, result = write.play, None if journal.damage else result_of(journal)
    places = sorted(result.places if result else (), key=lambda place: place.rank)
    return PlayShown(
        play.where,
        write.name,
        play.date,
        result.playing if result and title_in(result.playing) else one_line(play.playing),
        tuple(PlayerShown(place.player, place.team, place.score, place.rank) for place in places),
        tuple(result.winners if result else ()),
        "updated" if write.outcome == "extended" else write.outcome,
    )


def _as_one_game(write: Write, journal: Journal, many: ImportedMany) -> ImportedSheet:
    rows = write.batch.rows if write.batch else []
    state = state_of(location_at(journal, journal.head_seq(MAIN)))
    added = sum(isinstance(row, Step) and row.original is None for row in rows)
    entries = state.length if write.outcome == "new" else added
    return ImportedSheet(
        journal.name, write.outcome, entries, 0, None, None, journal.seal, state, **asdict(many, recurse=False)
    )
