"""Renaming and archiving. Like every other change, they only append."""

from attrs import evolve

from ..events import MAIN, Chose, Entry, Head, Refusal, Start, fold, quoted
from ..events.names import find, ref_name
from ..rules.offers import listed
from ..rules.registry import read_players
from .draft import Draft
from .journal import Batch
from .refs import Ref
from .shelf import Shelf, Spot, check_unused_branch, spot_at
from .writing import move_branch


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


def rename(shelf: Shelf, text: str, name: str) -> None:
    ref, is_branch = _game_or_branch(text, "rename")
    name = ref_name(name, "branch" if is_branch else "game")

    def plan(spot: Spot) -> Head:
        if fold(name) != fold(ref.branch):
            check_unused_branch(spot.journal, name)
        return evolve(spot.head, branch=name, origin=spot.head.branch)

    if is_branch:
        move_branch(shelf.journal(ref.game), ref.branch, "rename", plan)
        return
    shelf.named(ref.game)  # So that a mistaken path leaves no new file behind.
    with shelf.log.writing():
        game = shelf.named(ref.game)
        shelf.check_unused(name, by=game.game)
        shelf.log.name(game.game, name, game.archived)


def archive(shelf: Shelf, text: str, archived: bool) -> None:
    ref, is_branch = _game_or_branch(text, "archive")

    def plan(spot: Spot) -> Head | None:
        return None if spot.head.archived == archived else evolve(spot.head, archived=archived)

    if is_branch:
        move_branch(shelf.journal(ref.game), ref.branch, "archive" if archived else "unarchive", plan)
    elif shelf.named(ref.game).archived != archived:
        with shelf.log.writing():
            game = shelf.named(ref.game)
            shelf.log.name(game.game, game.name, archived)


def _renamed(entry: Entry, old: str, new: str) -> Entry:
    def swap(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if word == old else word for word in words)

    entry = evolve(entry, actor=new) if entry.actor == old else entry
    return evolve(entry, words=swap(entry.words), players=swap(entry.players)) if isinstance(entry, Chose) else entry


def rename_player(shelf: Shelf, text: str, old: str, new: str) -> None:
    """On every branch that has the player, in one write."""
    ref, is_branch = _game_or_branch(text, "rename")
    if is_branch:
        raise Refusal("invalid", "A player is renamed in a whole game.", f"Name the game: {ref.game}")
    journal = shelf.journal(ref.game)

    def plan(batch: Batch) -> None:
        copies: dict[int, int] = {}
        for heads in journal.branches.values():
            _rename_on_branch(spot_at(journal, heads[-1]), batch, copies, old, new)
        if not batch.rows:
            players = journal.timeline(journal.head_seq(MAIN)).header.players
            raise Refusal("not-found", f"{journal.name} has no player {quoted(old)}.", f"It has {listed(players)}.")

    journal.write(plan)


def _rename_on_branch(spot: Spot, batch: Batch, copies: dict[int, int], typed: str, new: str) -> None:
    """`copies` maps rows to their renamed copies, so that branches go on sharing their past."""
    timeline, header = spot.timeline, spot.timeline.header
    if (old := find(typed, header.players)) is None:
        return
    players = read_players(header.rules, [new if player == old else player for player in header.players])
    new = players[header.players.index(old)]
    draft = Draft.fresh(evolve(header, players=players))
    for at, step in enumerate(timeline.steps, 1):
        draft.copy(timeline, at, _renamed(step.entry, old, new))
    seqs = timeline.seqs
    if seqs[0] not in copies:
        copies[seqs[0]] = batch.add(Start(batch.time, draft.header, draft.referee.opening))
    for parent, seq, added in zip(seqs, seqs[1:], draft.added, strict=False):
        if seq not in copies:
            copies[seq] = batch.add(added.step(batch.time, copies[parent]))
    intents = tuple(evolve(intent, actor=new) if intent.actor == old else intent for intent in timeline.intents)
    moved = {"start": copies[seqs[0]], "tip": copies[seqs[-1]], "intents": intents}
    batch.add(evolve(spot.head, time=batch.time, why="rename-player", origin="", key=None, **moved))
