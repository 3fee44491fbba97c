"""The log's games: listing, starting, renaming, hiding, and files in and out."""

import io
from collections.abc import Mapping, Sequence

from attrs import frozen

from ... import replay
from ...replay import Logbook, Refusal
from ...replay.desk import live
from ...replay.desk.studies import Question
from ...replay.notation.header import split_options
from ...replay.rulebooks.finding import check_is_a_name
from .. import exports
from ..lanes import Lanes, on_games_lane, on_table_lane
from ..studies import Studies


@frozen
class Export:
    data: bytes
    media_type: str
    fails_audit: bool
    no_review: str
    """Why a viewer lacks the review that was asked for."""


@on_games_lane
def rule_sets(_: Logbook) -> object:
    return replay.rule_sets()


@on_games_lane
def own_rules(log: Logbook, ref: str) -> object:
    return live.own_rules(log, ref)


@on_games_lane
def games(log: Logbook, *, player: str | None, archived: bool, **filters: str | None) -> object:
    return {"games": log.games(player=player, archived=archived, **filters)}


@on_table_lane
def new_game(
    log: Logbook,
    name: str,
    *,
    rules: str,
    players: Sequence[str],
    options: Mapping[str, int | bool | str],
    title: str,
    date: str,
    playing: str,
    version: int | None,
    key: str | None,
) -> object:
    check_is_a_name(rules)
    return log.new(
        name,
        rules=rules,
        players=players,
        options=options,
        title=title,
        date=date,
        playing=playing,
        version=version,
        key=key,
    )


@on_table_lane
def rematch(log: Logbook, ref: str, *, date: str, head: str | None) -> object:
    return log.rematch(ref, date=date, head=head)


@on_games_lane
def rename(log: Logbook, ref: str, name: str, *, player: str | None) -> object:
    log.rename(ref, name, player=player)
    return {"renamed": player or ref, "to": name}


@on_games_lane
def archive(log: Logbook, ref: str, *, undo: bool) -> object:
    log.archive(ref, undo=undo)
    return {"ref": ref, "archived": not undo}


@on_games_lane
def import_game(log: Logbook, file: bytes, *, name: str, partial: bool, playing: str, options: Sequence[str]) -> object:
    return log.import_file(
        io.BytesIO(file), name=name, partial=partial, playing=playing, options=split_options(options)
    )


async def export_game(lanes: Lanes, ref: str, form: str, *, bom: bool, reviewer: Studies | None) -> Export:
    """A file, and not JSON. A viewer goes without a review that cannot be had."""
    review, no_review = None, ""
    if reviewer and form == "html":
        try:
            review = await reviewer.ask(Question("review", await lanes.games.run(exports.to_review, ref)))
        except Refusal as refusal:
            no_review = refusal.why
    data = await lanes.games.run(exports.export, ref, form, bom, review)
    warning = await lanes.games.run(Logbook.export_warning, ref)
    return Export(data, exports.FORMATS[form], bool(warning), no_review)
