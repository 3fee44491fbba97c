"""Checking a stored game: its chain of hashes, the log's guards against change, its rules and its dice."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from attrs import frozen

from ..events import MAIN, SUPPLY, Consequence, Head, Moved, Refusal, Start, Step, chain, results_table
from ..events.log import Log, Named
from ..events.remedy import Remedy
from ..projections import Table
from ..rules.faults import RuleFault
from ..rules.referee import Position, Referee
from .notation.canonical import entry_text
from .notation.sentences import sentences
from .report import Report
from .rulebooks.lookup import rules_of
from .store.intents import intent_text
from .store.journal import Journal
from .views.history import Write, history
from .views.results import is_lasting, read_result, result_of
from .views.reversal import CORRECTIONS
from .views.secrets import Finding, findings_of
from .views.sources import sources_of


@frozen
class Problem(Report):
    """`seq` is the row at fault, or None for a fault of the whole log."""

    seq: int | None
    why: str
    remedy: Remedy | None = None


@frozen
class Ruling(Report):
    at: int
    reason: str
    branch: str
    entry: str


@frozen
class Audit(Report):
    """The result of one game's audit.

    If its rule code is not trusted, only the chain of hashes is checked, and `rules_checked` is false.
    `findings` are the entries on main that later ones prove illegal. They happened, so the log is still `ok`.
    """

    game: str
    ok: bool
    seal: str
    rows: int
    problems: tuple[Problem, ...]
    rulings: tuple[Ruling, ...]
    corrections: tuple[Write, ...]
    rules_checked: bool
    findings: tuple[Finding, ...]


@frozen
class LogAudit(Report):
    """The result of a whole log's audit. `problems` has those that belong to no game that could be audited."""

    ok: bool
    problems: tuple[Problem, ...]
    games: tuple[Audit, ...]


def audit_all(log: Log) -> LogAudit:
    problems = [Problem(None, f"Game number {game} has rows but no name.") for game in log.nameless()]
    if not (problems or log.games()):
        raise Refusal("not-found", f"There are no games to audit in {log.path}.")
    audits: list[Audit] = []
    for game in log.games():
        try:
            audits.append(audit(log, game, None))
        except Refusal as refusal:
            problems.append(Problem(None, f"{game.name} cannot be read. {refusal}"))
    return LogAudit(not problems and all(report.ok for report in audits), tuple(problems), tuple(audits))


def audit(log: Log, game: Named, seal: str | None) -> Audit:
    # The journal is read afresh and not from the cache, because it is the file that is being checked.
    journal = Journal(log, game.game, game.name).refresh(decode_all=True)
    problems = [Problem(seq, why) for seq, why in journal.damage.items()]
    problems += [*_shape_problems(journal), *_play_problems(journal), *_intent_problems(journal)]
    if seal is not None:
        problems += _seal_problems(journal, seal.strip().lower())
    problems.sort(key=lambda problem: problem.seq or 0)
    if not problems:
        problems += _result_problems(journal, game)
    problems += [Problem(None, f"The append-only guard {name} is missing or changed.") for name in log.missing_guards()]
    corrections = [write for heads in journal.branches.values() for write in history(journal, heads, CORRECTIONS)]
    corrections.sort(key=lambda write: write.seq)
    rulings = tuple(_rulings(journal))
    is_checked = all(source.trusted for source in sources_of(journal))
    found = (tuple(problems), rulings, tuple(corrections), is_checked, _findings(journal))
    return Audit(game.name, not problems, journal.seal, journal.last, *found)


def export_warning(log: Log, game: Named) -> str | None:
    """One line to go with an export of a game that does not pass its audit."""
    return _warning(log, game, (log.last_row(game.game), log.openings))


@lru_cache(maxsize=1)  # An export asks twice: once for its comment, and once for its caller.
def _warning(log: Log, game: Named, _version: object) -> str | None:
    try:
        problems = audit(log, game, None).problems
    except Refusal as refusal:
        if refusal.code == "storage":
            raise
        return f"{game.name} cannot be audited, so this export is unchecked."
    if not problems:
        return None
    where = f" at row {problems[0].seq}" if problems[0].seq else ""
    return f"{game.name} fails its audit{where}, so this export may be wrong or cut short. Audit it to see why."


def _result_problems(journal: Journal, game: Named) -> Iterator[Problem]:
    """Check the stored result, since standings would believe a wrong one.

    A missing or outdated result is no problem, because it is worked out again.
    """
    kept = read_result(results_table.current_of(journal.log, game) or "")
    if kept and is_lasting(journal) and kept != result_of(journal):
        yield Problem(None, "The table of results disagrees with the game.", Remedy("rebuild"))


def _seal_problems(journal: Journal, seal: str) -> Iterator[Problem]:
    seq = chain.sealed_seq(seal)
    found = journal.log.rows_back(journal.game, seq, 1)
    if seq > journal.last:
        yield Problem(journal.last + 1, f"The seal is of row {seq}, but the game stops short of it.")
    elif not found or chain.seal(found[0][0], found[0][2]) != seal:
        yield Problem(seq, "It does not match the seal: the game was rewritten, or the seal is another's.")


def _shape_problems(journal: Journal) -> Iterator[Problem]:
    # For each row's seq: the seq of its start, its position, and whether nothing up to it is simulated.
    lines: dict[int, tuple[int, int, bool]] = {}
    simulated = set[int]()
    for seq, row in journal.rows.items():
        if isinstance(row, Start):
            lines[seq] = (seq, 0, True)
            simulated |= {seq} if row.header.simulated else set()
        elif isinstance(row, Step):
            start, at, real = lines[row.parent]
            lines[seq] = (start, at + 1, real and row.source != "simulated")
        elif lines[row.tip][:2] != (row.start, row.at):
            yield Problem(seq, "The head does not match the entries that it ends.")
        elif row.branch == MAIN and not lines[row.tip][2] and row.start not in simulated:
            yield Problem(seq, "It puts simulated entries on main.")
    if journal.is_whole and not isinstance(journal.rows.get(journal.last), Head):
        yield Problem(journal.last + 1, "It is missing: every write ends with a head.")


def _play_problems(journal: Journal) -> Iterator[Problem]:
    """Referee every entry of every branch once, depth first, against its stored consequences."""
    children: dict[int, list[int]] = {}
    for seq, row in journal.rows.items():
        if isinstance(row, Step):
            children.setdefault(row.parent, []).append(seq)
    waiting: list[tuple[int, Referee | Position | None, int]] = [
        (seq, None, 0) for seq, row in journal.rows.items() if isinstance(row, Start)
    ]
    while waiting:
        seq, game, supplied = waiting.pop()
        row = journal.rows[seq]
        assert not isinstance(row, Head)
        try:
            referee = _referee_row(row, game)
            supplied = _balance(referee.table, row.consequences, supplied, count_all=seq not in children)
        except Refusal as refusal:
            if refusal.code != "untrusted":
                yield Problem(seq, refusal.why)
            continue
        *others, first = children.get(seq) or [None]
        if others:
            position = referee.position()
            waiting += [(other, position, supplied) for other in others if other]
        if first:
            waiting.append((first, referee, supplied))


def _intent_problems(journal: Journal) -> Iterator[Problem]:
    """Check that each choice to roll was on offer where it was made. Only the row that first stores it is checked."""
    for seq, before in journal.before.items():
        known = () if before == seq else journal.head(before).intents
        for intent in journal.head(seq).intents:
            with suppress(Refusal):  # The entry that breaks the rules is reported by itself.
                if intent not in known and not journal.timeline(seq).free_referee(intent.at).owe(
                    intent.actor, intent.verb
                ):
                    yield Problem(seq, f'The choice "{intent_text(intent)}" is not on offer at @{intent.at}.')


def _referee_row(row: Start | Step, game: Referee | Position | None) -> Referee:
    if isinstance(row, Start):
        referee = Referee(Position(rules_of(row.header)))
        what, caused = "The set-up", referee.opening
    else:
        assert game is not None
        referee = Referee(game) if isinstance(game, Position) else game
        what = f'"{entry_text(row.entry, referee.rules)}"'
        try:
            caused = referee.enter(row.entry)
        except RuleFault:
            raise
        except Refusal as refusal:
            raise Refusal("illegal", f"{what} breaks the rules. {refusal.why}") from refusal
    if caused != row.consequences:
        ruled, stored = (
            " ".join(sentences(events, referee.rules)) or "Nothing." for events in (caused, row.consequences)
        )
        raise Refusal("illegal", f"{what} has the wrong consequences. Stored: {stored} By the rules: {ruled}")
    return referee


def _balance(table: Table, caused: tuple[Consequence, ...], supplied: int, count_all: bool) -> int:
    """Check that the pools hold what came from the supply, less what went back to it."""
    for event in caused:
        if isinstance(event, Moved):
            if event.source == SUPPLY:
                supplied += event.count
            if event.target == SUPPLY:
                supplied -= event.count
            if event.count < 0 or table.pools.own(event.source) < 0:
                raise Refusal("illegal", f"The dice do not balance: {event.source} has fewer than none.")
    if count_all and (held := sum(table.pools.held.values())) != supplied:
        raise Refusal("illegal", f"The dice do not balance: {supplied} were supplied, and the pools hold {held}.")
    return supplied


def _findings(journal: Journal) -> tuple[Finding, ...]:
    heads = journal.branches.get(MAIN)
    return tuple(sorted(findings_of(journal.timeline(heads[-1])), key=lambda finding: finding.at)) if heads else ()


def _rulings(journal: Journal) -> Iterator[Ruling]:
    """List the rulings that stand on some branch now, each once, with main's first."""
    seen: set[int] = set()
    for name in sorted(journal.branches, key=lambda name: name != MAIN):
        head_seq = journal.branches[name][-1]
        timeline = journal.timeline(head_seq)
        for at, step in enumerate(timeline.steps, 1):
            if step.entry.ruling is not None and (seq := timeline.identity(at)) not in seen:
                seen.add(seq)
                yield Ruling(
                    at, step.entry.ruling, journal.head(head_seq).branch, entry_text(step.entry, timeline.rules)
                )
