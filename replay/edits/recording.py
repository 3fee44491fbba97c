"""Adding to a game, and branching from it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from ...events import Head, Header, Refusal, Source
from ...events.names import ref_name, visible
from ...rules.options import hyphenated
from ...rules.registry import Rulebook, make_header, read_options
from ..notation.header import read_header
from ..notation.pending_roll import read_pending_roll
from ..notation.text import split_lines
from ..rulebooks.lookup import book_for
from ..store.intents import intent_text, up_to
from ..store.journal import Batch
from ..store.refs import Ref
from ..store.store import Location, Store, check_head, check_unused_branch, location_at
from .branch_writes import Recorded, at_the_end, check_key, check_not_archived, move_branch, recorded
from .draft import Draft
from .fields import Filled, fill_in


def type_lines(draft: Draft, texts: Iterable[str]) -> None:
    lines = [line for text in texts for line in split_lines(text.rstrip("\r\n"))]
    for number, line in enumerate(lines, 1):
        draft.type(line, where=f"line {number}" if len(lines) > 1 else "")


def type_entries(draft: Draft, text: str) -> None:
    before = draft.end
    type_lines(draft, [text])
    if draft.end == before:
        raise Refusal("unreadable", "The line has no entry in it.", draft.referee.expected())


def draft_of(
    text: str, source: Source, partial: bool = False, like: Header | None = None, folder: Path | None = None
) -> tuple[Draft, Refusal | None]:
    """Referee a whole `.tlog` text. With `partial`, return the good part, if any, and what stopped it."""
    lines = split_lines(text)
    heading = read_header(lines, like, folder)
    draft = Draft.fresh(heading.header)
    draft.comments = heading.comments
    for number in range(heading.lines, len(lines)):
        try:
            if lines[number]:
                draft.type(lines[number], source, f"line {number + 1}")
        except Refusal as refusal:
            if source == "import" and draft.added and not (partial or refusal.remedy):
                refusal.suggest("partial")
            if not (partial and draft.added):
                raise
            return draft, refusal
    return draft, None


def record(store: Store, text: str, lines: Sequence[str], head: str | None, key: str | None) -> Recorded:
    ref = Ref.parse(text)
    drafts: list[Draft] = []

    def plan(location: Location) -> Draft | None:
        at_the_end(ref, location, "record")
        draft = Draft.after(location.timeline, location.at)
        type_lines(draft, lines)
        drafts.append(draft)
        return draft if draft.added else None

    before, after = move_branch(store.journal(ref.game), ref.branch, "record", plan, head, key)
    return recorded(after, before.at, drafts[-1].left_out if drafts else _left_out_before(after, before.at, lines))


def record_form(store: Store, text: str, filled: Filled, head: str | None, key: str | None) -> Recorded:
    ref = Ref.parse(text)

    def plan(location: Location) -> Draft:
        at_the_end(ref, location, "record")
        draft = Draft.after(location.timeline, location.at)
        fill_in(draft, filled)
        return draft

    before, after = move_branch(store.journal(ref.game), ref.branch, "record", plan, head, key)
    return recorded(after, before.at)


def _left_out_before(after: Location, at: int, lines: Sequence[str]) -> list[str]:
    """The comments of a request that is being repeated. They are not stored, so its lines are read again."""
    if any("#" in line for line in lines):
        with suppress(Refusal):
            draft = Draft.free_after(after.timeline, min(at, after.at))
            type_lines(draft, lines)
            return draft.left_out
    return []


def _changed_header(location: Location, options: Mapping[str, object], book: Rulebook | None) -> Header:
    """Other rules bring their own defaults. They keep the table's house rules, where they have them and save none."""
    header = location.timeline.header
    if book is None:
        return evolve(header, options=read_options(book_for(header), {**header.options, **options}, header.version))
    usual = {option.name: option.default for option in location.timeline.rules.options}
    known = {hyphenated(option.name) for option in book.rules.options}
    kept = {
        name: value for name, value in header.options.items() if value != usual.get(name) and hyphenated(name) in known
    }
    made = make_header(book, header.players, {**kept, **dict(book.options), **options})
    return evolve(
        header, rules=made.rules, version=made.version, options=made.options, source=made.source, api=made.api
    )


def _under_house_rules(location: Location, kept: int, header: Header) -> Draft:
    draft = Draft.fresh(header)
    try:
        draft.copy_all(location.timeline, range(1, kept + 1))
    except Refusal as refusal:
        refusal.advice.append(f"The same entries fit as far as {location.label}@{draft.end}: branch from there.")
        raise
    return draft


def _type_instead(draft: Draft, text: str) -> None:
    """Its last line may end in the choice to roll."""
    *lines, last = split_lines(text.rstrip())
    if choice := read_pending_roll(last, draft.referee.rules):
        type_lines(draft, [*lines, choice.before])
        draft.intend(choice)
    else:
        type_entries(draft, text)


def branch(
    store: Store,
    text: str,
    name: str,
    instead: str | None,
    options: Mapping[str, object],
    book: Rulebook | None,
    head: str | None,
    key: str | None,
) -> Recorded:
    name, ref = ref_name(visible(name), "branch"), Ref.parse(text)
    is_repeated = key in store.journal(ref.game).keys
    location = store.locate(text, entry=instead is not None, head=None if is_repeated else head)
    journal, timeline = location.journal, location.timeline
    kept = location.at if instead is None else location.at - 1
    intents = up_to(timeline.intents, kept)
    left_out: list[str] = []
    check_key(key)

    def plan(batch: Batch) -> None:
        if key in journal.keys:
            return
        check_not_archived(journal)
        check_head(journal, ref.branch, head)
        check_unused_branch(journal, name)
        origin = location.head.branch
        if not (options or book) and instead is None:  # No rule runs, so even a game that fails its audit can branch.
            start, tip = timeline.seqs[0], timeline.seqs[kept]
            batch.add(Head(batch.time, name, start, tip, kept, "branch", origin, False, key, intents))
            return
        if options or book:
            draft = _under_house_rules(location, kept, _changed_header(location, options, book))
        else:
            draft = Draft.free_after(timeline, kept)
        owed = timeline.owed(kept)
        if instead is None:
            draft.hold(intents)
            if owed and owed not in draft.intents:
                raise Refusal("illegal", f'The choice "{intent_text(owed)}" no longer fits.', draft.referee.expected())
        else:
            draft.hold(intent for intent in intents if intent != owed)
            _type_instead(draft, instead)
            left_out[:] = draft.left_out
        draft.write(batch, name, "branch", origin, key=key)

    journal.write(plan)
    after = location_at(journal, journal.keys[key] if key else journal.head_seq(name))
    return recorded(after, kept, left_out or _left_out_before(after, kept, [instead or ""]))
