"""Renaming a player in every game of a log."""

from ...events import Refusal, quoted
from ...events.names import find, find_typed
from ..store.store import Store
from ..views.listing import games
from .rename_and_archive import rename_player
from .saving_results import all_results


def rename_everywhere(store: Store, old: str, new: str) -> list[str]:
    """Rename a player in all of their games, or in none. If `new` is in use already, the two become one player."""
    every = games(store.log, archived=True)
    theirs = [game.name for game in every if find_typed(old, game.players)]
    if not find(new, [old]):  # The other player keeps their spelling.
        new = find(new, (player for game in every for player in game.players)) or new
    if not theirs:
        raise Refusal("not-found", f"No game has a player {quoted(old)}.")
    try:
        with store.log.writing():
            for name in theirs:
                _rename_in(store, name, old, new)
    except BaseException:
        store.forget()  # The games in memory have rows that the file did not keep.
        raise
    all_results(store.log)
    return theirs


def _rename_in(store: Store, game: str, old: str, new: str) -> None:
    try:
        rename_player(store, game, old, new)
    except Refusal as refusal:
        refusal.where = game
        refusal.advice.append("No game was changed.")
        raise
