"""The commands `games`, `branches`, `rename` and `archive`."""

import click

from ...events.connection import MEMORY
from ...replay.notation.sentences import result_in_words
from ...replay.store.refs import Ref, label
from ...replay.views.listing import BranchInfo, GameInfo
from ..options import game_filters, json_option, open_log, ref_argument
from ..output import count, print_json, say

_all_option = click.option("--all", "archived", is_flag=True, help="Include what is archived.")


def _result(info: GameInfo | BranchInfo) -> str:
    result = result_in_words(info.winners) if info.over else "in play"
    if info.archived:
        result += ", archived"
    if info.simulated:
        result += ", practice" if isinstance(info, GameInfo) and info.practice else ", simulated"
    return result


@click.command()
@click.option("--player", metavar="NAME", help="Only games with this player.")
@game_filters
@_all_option
@json_option
def games(player: str | None, archived: bool, as_json: bool, **filters: str | None) -> None:
    """List the games, and say where the log is.

    \b
    Example:
      tablelog games --player Ann
    """
    log = open_log()
    found = log.games(player=player, archived=archived, **filters)
    place = MEMORY if str(log.path) == MEMORY else str(log.path.absolute())
    if as_json:
        return print_json({"log": place, "games": found})
    from ..drawing import draw, grid

    if found:
        rows = [(g.name, g.date, g.playing, ", ".join(g.players), g.entries, g.problem or _result(g)) for g in found]
        draw(grid(["game", "date", "playing", "players", ">entries", "result"], rows))
    else:
        say("No games match." if player or any(filters.values()) else 'No games yet. Start one with "tablelog new".')
    return say(f"The log is {place}", dim=True)


@click.command()
@ref_argument("game")
@_all_option
@json_option
def branches(game: str, archived: bool, as_json: bool) -> None:
    """List a game's branches.

    \b
    Example:
      tablelog branches friday
    """
    found = open_log().branches(game, archived=archived)
    if as_json:
        return print_json(found)
    from ..drawing import draw, grid

    rows = [(b.name, f"{b.origin}@{b.made_at}" if b.origin else "", b.entries, _result(b)) for b in found]
    draw(grid(["branch", "from", ">entries", "result"], rows))
    for info in found:
        if info.corrected_at is not None:
            say(f"{info.name} is from @{info.made_at}; {info.origin} was since corrected at @{info.corrected_at}.")
            say(f'  To carry that over: tablelog carry "{label(Ref.parse(game).game, info.name)}"', dim=True)
    return None


@click.command()
@ref_argument(metavar="[REF]")
@click.argument("name", required=False, metavar="NAME")
@click.option("--player", metavar="OLD", help="Rename this player, on every branch of the game.")
@click.option(
    "--everywhere", is_flag=True, help="With --player and no REF: in every game. This also merges two spellings."
)
@json_option
def rename(ref: str, name: str | None, player: str | None, everywhere: bool, as_json: bool) -> None:
    """Rename a game, a branch or a player.

    \b
    Examples:
      tablelog rename friday/greedy bold
      tablelog rename friday --player Bob Robert
      tablelog rename --everywhere --player Bobby Bob
      tablelog rename friday pub-night
    """
    if everywhere:
        if player is None or name is not None:
            raise click.UsageError("--everywhere takes --player OLD and the new name, and no game.")
        return _rename_everywhere(player, ref, as_json)
    if name is None:
        raise click.UsageError("Missing argument 'NAME'.")
    open_log().rename(ref, name, player=player)
    return print_json({"renamed": player or ref, "to": name}) if as_json else say(f"Renamed {player or ref} to {name}.")


def _rename_everywhere(old: str, new: str, as_json: bool) -> None:
    changed = open_log().rename_everywhere(old, new)
    if as_json:
        return print_json({"renamed": old, "to": new, "games": changed})
    return say(f"Renamed {old} to {new} in {count(len(changed), 'game')}.")


@click.command()
@ref_argument()
@click.option("--undo", is_flag=True, help="Bring it back.")
@json_option
def archive(ref: str, undo: bool, as_json: bool) -> None:
    """Hide a game or a branch from the lists, or bring it back.

    Nothing is deleted, and it still opens by name.

    \b
    Examples:
      tablelog archive friday
      tablelog archive friday --undo
    """
    open_log().archive(ref, undo=undo)
    if as_json:
        return print_json({"ref": ref, "archived": not undo})
    return say(f"{ref} is back." if undo else f'Archived {ref}. To bring it back: tablelog archive "{ref}" --undo')
