"""Looking back at a game, and branching from it."""

from collections.abc import Mapping

from ... import replay
from ...replay import Logbook
from ...replay.desk.preparing import without_preparing
from ..lanes import on_games_lane


@on_games_lane
def story(log: Logbook, ref: str) -> object:
    return log.replay(ref)


@on_games_lane
def audit(log: Logbook, ref: str, *, seal: str | None) -> object:
    return log.audit(ref, seal=seal)


@on_games_lane
def branches(log: Logbook, ref: str, *, archived: bool) -> object:
    return log.branches(ref, archived=archived)


@on_games_lane
def new_branch(
    log: Logbook,
    ref: str,
    name: str,
    *,
    instead: str | None,
    options: Mapping[str, int | bool | str],
    head: str | None,
    key: str | None,
) -> object:
    return log.branch(ref, name, instead=instead, options=options, head=head, key=key)


@on_games_lane
def play(log: Logbook, ref: str, *, follow: str | None, seed: int | None, head: str | None, key: str | None) -> object:
    with without_preparing():
        return replay.play(log, ref, follow=follow, seed=seed, head=head, key=key)


@on_games_lane
def diff(log: Logbook, left: str, right: str) -> object:
    return log.diff(left, right)
