"""Keeping the table of results up with the journals. It is only a copy, so a failure to write it fails nothing."""

from contextlib import suppress

from ...events import Refusal, results_table
from ...events.log import Log, Named
from ..job import current_job
from ..store.journal import Journal
from ..views.listing import glance
from ..views.results import Result, is_lasting, read_result, result_of


def keep_result(journal: Journal) -> None:
    """After a write to main that may have ended the game, or changed or undone its end."""
    with suppress(Refusal):
        if is_lasting(journal) and (result := result_of(journal)):
            results_table.keep(journal.log, [(journal.game, journal.last_hash, result.text())], ())
        elif results_table.kept(journal.log, journal.game):
            results_table.keep(journal.log, (), [journal.game])


def all_results(log: Log, rebuild: bool = False, save: bool = True) -> dict[Named, Result | None]:
    """Every game that can be read, with None for one that is in play. Those that were out of date are kept."""
    stored = {} if rebuild else results_table.current(log)
    found: dict[Named, Result | None] = {game: read_result(stored.get(game.game, "")) for game in log.games()}
    unknown = [game for game, result in found.items() if result is None]
    fresh: list[tuple[int, str, str]] = []
    for done, game in enumerate(unknown, 1):
        info = glance(log, game)
        if info.problem:
            del found[game]
        elif info.over:
            journal = Journal(log, game.game, game.name).refresh(decode_all=True)
            found[game] = result = result_of(journal)
            if result and not journal.damage and is_lasting(journal):
                fresh.append((game.game, journal.last_hash, result.text()))
        current_job().report("Counting", done, len(unknown))
    dropped = results_table.kept(log) & {game.game for game in unknown}
    if save and (fresh or dropped):
        with suppress(Refusal):
            results_table.keep(log, fresh, dropped)
    return found
