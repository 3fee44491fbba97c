"""Checking a file of rules by playing it: at random at each table size, and then again from the game's text."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import cast

from attrs import frozen

from ..events import Consequence, Entry, Header, Refusal, TurnBegun, limits
from ..projections import Table
from ..rules.faults import RuleFault
from ..rules.hands.dealing import DISPROVED
from ..rules.referee import Position, Referee
from ..rules.registry import Rulebook, make_header
from ..rules.ruleset import WORDING
from ..rules.search.effort import SECOND
from .notation.canonical import entry_text, options_text
from .notation.line import read_line
from .notation.sentences import blanks_of
from .report import Report
from .rulebooks.adding import file_path
from .rulebooks.guarding import Guarded, Trace, first_line
from .rulebooks.key_check import WrongKey, wrong_key
from .rulebooks.loading import load_afresh
from .rulebooks.lookup import Rules, find_rules
from .rulebooks.sampling import example_players, random_entry
from .rulebooks.spelling import NotedCounters, misspelt_member
from .views.seats import panels_of, seats_of

_SIZES = 10
_ENTRIES_FIRST, _ENTRIES_EACH = 4_000, 100  # How many entries to play at the smallest table, and at each other table.
_IN_A_CROWD = 100  # A game at a large table is played for only this many entries.
_LONGEST_TURN = 2_000
_MOST_GAMES = 200
_CLOSELY = 1_000  # This many of a game's entries are also tried on a freshly made rule set.
_TRIES_FOR_A_SHORTER = 40
_KEY_WORK_FIRST, _KEY_WORK_EACH = SECOND, SECOND // 10
_NO_END = "Give the class an is_over(self, table), or call play.end."
_OWN_STATE = "Dice and cards come from entries, and all that outlasts a turn is kept on the table, through play."


@frozen
class RuleProblem(Report):
    """A mistake in a rules file.

    `line` is 0 if no one line is to blame. If it takes a game to show the mistake, `game` is that game's `.tlog` text.
    """

    file: str
    line: int
    why: str
    game: str


@frozen
class RuleCheck(Report):
    file: str
    ok: bool
    seats: tuple[int, ...]
    games: int
    entries: int
    problems: tuple[RuleProblem, ...]


def _contents(table: Table) -> object:
    marks = {mark: values for mark, values in table.marks.items() if values}
    return table.scores, table.counters, marks, table.pools.held, table.tracks, table.decks, table.turns


def _offered(referee: Referee) -> object:
    return [offer.json() for offer in referee.offers]


class _Game:
    """One random game. `twin` is the same file loaded a second time, and both copies must agree."""

    def __init__(self, rules: type[Guarded], twin: type[Guarded], header: Header, seed: int) -> None:
        self.classes, self.header, self.luck = (rules, twin), header, Random(seed)
        self.looks = seed % 2 == 1
        """Whether each secret hand is entered as soon as it is dealt, as in a simulation."""
        self.trace = rules.trace = twin.trace = Trace()
        self.lines: list[str] = []
        self.fault: RuleFault | None = None
        try:
            self._play()
        except RuleFault as fault:
            self.fault = fault

    def _blame(self, line: int, what: str, advice: str) -> RuleFault:
        rules = self.classes[0]
        return rules.author.fault(line or first_line(rules, "turn"), what, advice)

    def _play(self) -> None:
        referee, reader = (Referee(Position(rules(self.header))) for rules in self.classes)
        counters = referee.table.counters = NotedCounters(referee.table.counters)
        folded = Table().apply_all(referee.opening)
        self._compare(referee, referee.opening, reader, reader.opening)
        self._look_over(referee, referee.opening, folded)
        blind = Referee(Position(referee.rules)) if referee.rules.secret_stock and self.looks else None
        is_a_crowd = len(self.header.players) > _SIZES
        while referee.offers and not (is_a_crowd and len(self.lines) >= _IN_A_CROWD):
            if len(self.lines) >= limits.ENTRIES:
                del self.lines[10:]
                line = first_line(self.classes[0], "is_over")
                raise self._blame(line, f"never end: a game went on for {limits.ENTRIES:,} entries.", _NO_END)
            look = referee.next_look() if self.looks else None
            before, entry = referee.position(), random_entry([look] if look else referee.offers, self.luck)
            if len(before.entries) >= _LONGEST_TURN:
                del self.lines[len(self.lines) - _LONGEST_TURN + 10 :]
                what = f"have a turn that may never end: it took {_LONGEST_TURN:,} entries."
                raise self._blame(self.trace.waiting, what, "Check the test that should end its loop.")
            self.lines.append(entry_text(entry, referee.rules))
            caused = referee.enter(entry)
            if len(self.lines) <= _CLOSELY or not referee.offers:
                self._look_over(referee, caused, folded.apply_all((entry, *caused)))
                self._restart(before, entry, referee, caused)
            else:
                folded.apply_all((entry, *caused))
            self._compare(referee, caused, reader, self._read_back(reader, entry))
            if blind and not look:
                self._check_secrecy(caused, blind, entry)
        if fault := counters.misspelt(cast(Guarded, referee.rules)):
            raise fault

    def _check_secrecy(self, caused: tuple[Consequence, ...], blind: Referee, entry: Entry) -> None:
        """`blind` was never told what the hands hold. Only whether a lie is noticed may depend on that."""
        try:
            theirs = blind.enter(entry)
        except RuleFault:
            raise
        except Refusal:
            theirs = None
        ours, theirs = (each and [event for event in each if event.rule != DISPROVED] for each in (caused, theirs))
        if theirs is None or list(ours or ()) != list(theirs):
            unlike = (self.trace.lines.get(event, 0) for event in ours or () if event not in (theirs or ()))
            what = "read a secret hand: the same entries went another way once its cards were known."
            raise self._blame(next(unlike, self.trace.waiting), what, "Await a card before you use it.")

    def _read_back(self, reader: Referee, entry: Entry) -> tuple[Consequence, ...]:
        try:
            entered = read_line(reader, self.lines[-1]).entered
        except RuleFault:
            raise
        except Refusal as refusal:
            entered, why = [], refusal.why
        else:
            why = "It is read as something else."
        if [read for read, _ in entered] != [entry]:
            what = f'offer "{self.lines[-1]}", which cannot be typed back. {why}'
            raise self._blame(self.trace.waiting, what, "Expected verbs and choices that are plain, different words.")
        return entered[0][1]

    def _restart(self, before: Position, entry: Entry, referee: Referee, caused: tuple[Consequence, ...]) -> None:
        """Resume the game as a new process would: with a new rule set, from the start of the turn."""
        if len(before.entries) > 50:
            return
        try:
            again = Referee(Position(self.classes[1](self.header), before.boundary, before.entries))
            caused_again = again.enter(entry)
        except RuleFault:
            raise
        except Refusal as refusal:
            raise self._differs(self.trace.waiting) from refusal
        self._compare(referee, caused, again, caused_again)

    def _differs(self, line: int) -> RuleFault:
        return self._blame(line, "have luck or state of their own: the same entries went another way.", _OWN_STATE)

    def _compare(
        self, one: Referee, caused: tuple[Consequence, ...], other: Referee, theirs: tuple[Consequence, ...]
    ) -> None:
        if caused != theirs:
            unlike = [event for event in (*caused, *theirs) if (event in caused) != (event in theirs)]
            raise self._differs(next(filter(None, map(self.trace.lines.get, unlike)), 0))
        if _offered(one) != _offered(other):
            raise self._differs(self.trace.waiting)

    def _look_over(self, referee: Referee, caused: tuple[Consequence, ...], folded: Table) -> None:
        rules, table = referee.rules, referee.table
        for event in caused:
            self._check_wording(event, referee)
        _ = rules.summary(table), seats_of(table, rules, caused), panels_of(table, rules)
        if _contents(table) != _contents(folded):
            raise self._blame(0, "change the table directly, so the change would not be stored.", _OWN_STATE)

    def _check_wording(self, event: Consequence, referee: Referee) -> None:
        rules, line = referee.rules, self.trace.lines.get(event, 0)
        if isinstance(event, TurnBegun):
            return
        if event.rule not in rules.wording and event.rule not in WORDING:
            advice = f'Add it, as in wording = {{"{event.rule}": "{{what}}"}}, or leave the rule id out.'
            raise self._blame(line, f'have no wording for the rule "{event.rule}".', advice)
        blanks = blanks_of(event, rules)
        try:
            rules.template(event.rule).format_map(blanks)
        except (LookupError, AttributeError, ValueError, TypeError) as error:
            advice = f"Expected any of {', '.join(f'{{{blank}}}' for blank in blanks)}."
            raise self._blame(line, f'cannot fill in the wording of "{event.rule}": {error}.', advice) from error


def _tables(book: Rulebook) -> Iterator[tuple[int, Mapping[str, object]]]:
    """Yield each number of players and set of options to try.

    These are the ten smallest tables and the largest, and then the smallest with each other value of each option that
    is a switch or a word.
    """
    sizes = [size for size in book.rules.seats if size <= limits.PLAYERS]
    yield from ((size, {}) for size in dict.fromkeys((*sizes[:_SIZES], sizes[-1])))
    for option in book.rules.options:
        values = [not option.default] if isinstance(option.default, bool) else option.choices
        yield from ((sizes[0], {option.name: value}) for value in values if value != option.default)


def _game_text(file: str, header: Header, lines: Sequence[str]) -> str:
    options = [f"options: {options_text(header.options)}"] if header.options else []
    return "\n".join([f"rules: {file}", f"players: {', '.join(header.players)}", *options, *lines])


def _problem(file: str, fault: Refusal, game: str = "") -> RuleProblem:
    why = "\n".join([fault.why, *(advice for advice in fault.advice if not advice.startswith("Nothing was changed"))])
    return RuleProblem(file, getattr(fault, "line", 0), why, game)


def _blame_key(rules: Guarded, found: WrongKey) -> RuleFault:
    """Name the line that gave the key, and show both turns."""
    (one, other, shared, differ), kind = found.parting, type(rules)
    ways = [path.entries[: len(path.entries) - shared] for path in (one, other)]
    kind.trace = trace = Trace()
    key = Referee(Position(rules, found.turn.table, ways[0])).key
    first, second, then = (
        " / ".join(entry_text(entry, rules) for entry in entries) or "nothing yet"
        for entries in (*ways, one.entries[len(ways[0]) :])
    )
    return kind.author.fault(
        trace.waiting,
        f"have a key that leaves something out: two turns come to the key {key!r:.80}, but do not go on alike.",
        f"One turn: {first}",
        f"The other: {second}",
        f"{f'If both go on with {then}, their' if shared else 'Their'} {differ} differ.",
        "Add to the key all that the rest of the turn depends on, or leave the key out.",
    )


def _key_problem(file: str, rules: Guarded, work: int) -> RuleProblem | None:
    type(rules).trace = None
    try:
        found = wrong_key(rules, work)
    except RuleFault as fault:
        return _problem(file, fault)
    if found is None:
        return None
    lines = [entry_text(entry, rules) for entry in (*found.turn.before, *found.parting.other.entries)]
    return _problem(file, _blame_key(rules, found), _game_text(file, rules.header, lines))


def _shortest(failed: _Game) -> _Game:
    """Look for a shorter game that fails at the same line.

    An endless loop or game is not looked for again, since that would take too long.
    """
    assert failed.fault
    if "never end" in failed.fault.why:
        return failed
    others = (_Game(*failed.classes, failed.header, -seed) for seed in range(1, _TRIES_FOR_A_SHORTER))
    shortest, spent = failed, 0
    for other in others:
        if other.fault and other.fault.line == failed.fault.line and len(other.lines) < len(shortest.lines):
            shortest = other
        if (spent := spent + len(other.lines)) > _ENTRIES_FIRST or (other.fault and "never end" in other.fault.why):
            break
    return shortest


def check_rules(file: Rules) -> RuleCheck:
    """Play a file's rules at random, and report the first mistake with a game that shows it."""
    path = file_path(file)
    try:
        book = find_rules(path)
    except RuleFault as fault:
        return RuleCheck(str(path), False, (), 0, 0, (_problem(str(path), fault),))
    rules, twin = (load_afresh(book.source, path.name) for _ in range(2))
    if fault := misspelt_member(rules):
        return RuleCheck(str(path), False, (), 0, 0, (_problem(str(path), fault),))
    seats, games, entries = dict[int, None](), 0, 0
    for size, options in _tables(book):
        names = example_players(size)
        header, enough = make_header(book, names, options), entries + (_ENTRIES_EACH if seats else _ENTRIES_FIRST)
        key_work, seats[size] = _KEY_WORK_EACH if seats else _KEY_WORK_FIRST, None
        for _ in range(_MOST_GAMES):
            game = _Game(rules, twin, header, games)
            games, entries = games + 1, entries + len(game.lines)
            if game.fault and (game := _shortest(game)).fault:
                problem = _problem(str(path), game.fault, _game_text(str(path), header, game.lines))
                return RuleCheck(str(path), False, (*seats,), games, entries, (problem,))
            if entries >= enough:
                break
        if problem := _key_problem(str(path), rules(header), key_work):
            return RuleCheck(str(path), False, (*seats,), games, entries, (problem,))
    return RuleCheck(str(path), True, (*seats,), games, entries, ())
