"""Renaming and archiving. Like every other change, they only append."""

from attrs import evolve

from ...events import MAIN, Head, Header, Refusal, Start, fold, quoted
from ...events.names import find_typed, ref_name, visible
from ...rules.referee import Position, Referee
from ...rules.registry import Rulebook, check_players
from ...rules.renaming import Renaming
from ...rules.wording import listed
from ..notation.canonical import entry_text
from ..notation.line import read_line
from ..notation.text import clean
from ..rulebooks.lookup import book_for, rules_of
from ..store.journal import Batch
from ..store.refs import Ref
from ..store.store import Location, Store, check_unused_branch, location_at
from ..store.timeline import Timeline
from .branch_writes import move_branch
from .draft import Draft, Unfit


def _game_or_branch(text: str, verb: str) -> tuple[Ref, bool]:
    """The REF, and whether it names a branch."""
    ref = Ref.parse(text)
    if ref.ago or ref.position is not None:
        raise Refusal("invalid", f"{verb} takes a game or a branch, with no ~ or @.")
    if "/" in text and fold(ref.branch) == MAIN:
        raise Refusal(
            "invalid", f"main is what happened at the table, so {verb} leaves it alone.", f"Name the game: {ref.game}"
        )
    return ref, "/" in text


def rename(store: Store, text: str, name: str) -> None:
    ref, is_branch = _game_or_branch(text, "rename")
    name = ref_name(visible(name), "branch" if is_branch else "game")

    def plan(location: Location) -> Head:
        if fold(name) != fold(ref.branch):
            check_unused_branch(location.journal, name)
        return evolve(location.head, branch=name, origin=location.head.branch)

    if is_branch:
        move_branch(store.journal(ref.game), ref.branch, "rename", plan)
        return
    store.named(ref.game)  # So that a mistaken path leaves no new file behind.
    with store.log.writing():
        game = store.named(ref.game)
        store.check_unused(name, by=game.game)
        store.log.name(game.game, name, game.archived)


def archive(store: Store, text: str, archived: bool) -> None:
    ref, is_branch = _game_or_branch(text, "archive")

    def plan(location: Location) -> Head | None:
        return None if location.head.archived == archived else evolve(location.head, archived=archived)

    if is_branch:
        move_branch(store.journal(ref.game), ref.branch, "archive" if archived else "unarchive", plan)
    elif store.named(ref.game).archived != archived:
        with store.log.writing():
            game = store.named(ref.game)
            store.log.name(game.game, game.name, archived)


def rename_player(store: Store, text: str, old: str, new: str) -> None:
    """Rename a player on every branch that has them, in one write."""
    ref, is_branch = _game_or_branch(text, "rename")
    if is_branch:
        raise Refusal("invalid", "A player is renamed in a whole game.", f"Name the game: {ref.game}")
    journal = store.journal(ref.game)

    def plan(batch: Batch) -> None:
        copies: dict[int, int] = {}
        for heads in journal.branches.values():
            _rename_on_branch(location_at(journal, heads[-1]), batch, copies, old, new)
        if not batch.rows:
            players = journal.timeline(journal.head_seq(MAIN)).seated
            raise Refusal("not-found", f"{journal.name} has no player {quoted(old)}.", f"It has {listed(players)}.")

    journal.write(plan)


def _with_new_name(rules: Rulebook, players: tuple[str, ...], old: str, typed: str) -> tuple[str, ...]:
    """The others keep their names as they are stored."""
    others = [player for player in players if player != old]
    if alike := find_typed(typed, others):
        raise Refusal("invalid", f"Two players are named {quoted(alike)}.", "Expected different names.")
    return check_players(rules, [visible(typed) if player == old else player for player in players])


def _renamed_line(timeline: Timeline, header: Header, renaming: Renaming) -> Draft:
    """Refused unless the game stays the same, and its export would still read back."""
    draft, reader = Draft.fresh(header), Referee(Position(rules_of(header)))
    for at, step in enumerate(timeline.steps, 1):
        try:
            entry = renaming.entry(step.entry, draft.referee)
            draft.copy(timeline, at, entry)
            renaming.check(step.consequences, draft.added[-1].consequences)
            text = entry_text(entry, renaming.after)
            if clean(text) != text:  # It has another player's name, as an earlier release stored it.
                reader.enter(entry)
            elif (read := [entry_text(e, renaming.after) for e, _ in read_line(reader, text).entered]) != [text]:
                raise Refusal("conflict", f"{quoted(text)} would be read back as {quoted(' / '.join(read))}.")
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, Unfit) else refusal
            why = f"{renaming.old} cannot be renamed {quoted(renaming.new)}. {cause.why}"
            entry_there = f"That is at @{at}, {quoted(entry_text(step.entry, timeline.rules))}."
            raise Refusal("conflict", why, entry_there, "Choose another name, or amend that entry.") from refusal
    return draft


def _rename_on_branch(location: Location, batch: Batch, copies: dict[int, int], typed: str, new: str) -> None:
    """`copies` maps rows to their renamed copies, so that branches go on sharing their past."""
    timeline, header, seated = location.timeline, location.timeline.header, location.timeline.seated
    if (old := find_typed(typed, seated)) is None:
        return
    players = _with_new_name(book_for(header), seated, old, new)
    new = players[seated.index(old)]
    before, after = (rules_of(evolve(header, players=names)) for names in (seated, players))
    renamed = evolve(header, players=players[: len(header.players)])
    draft = _renamed_line(timeline, renamed, Renaming(before, after, old, new))
    seqs = timeline.seqs
    if seqs[0] not in copies:
        copies[seqs[0]] = batch.add(Start(batch.time, draft.header, draft.referee.opening))
    for parent, seq, added in zip(seqs, seqs[1:], draft.added, strict=False):
        if seq not in copies:
            copies[seq] = batch.add(added.step(batch.time, copies[parent]))
    intents = tuple(evolve(intent, actor=new) if intent.actor == old else intent for intent in timeline.intents)
    moved = {"start": copies[seqs[0]], "tip": copies[seqs[-1]], "intents": intents}
    batch.add(evolve(location.head, time=batch.time, why="rename-player", origin="", key=None, **moved))
