"""A link that opens a finished game in the BG Stats app. It is only ever shown: nothing here requests it."""

import json
from urllib.parse import quote

from ...events import MAIN, fold
from ..store.journal import Journal
from ..views.listing import game_key
from ..views.results import Place, Result

_CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="


def _known(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _player(place: Place) -> dict[str, object]:
    """The app on Android is reported to refuse a player with no `winner` or no `startPlayer`."""
    return _known(
        name=place.player,
        sourcePlayerId=fold(place.player),
        startPlayer=False,
        winner=place.won,
        rank=place.rank,
        score=place.score,
        team=place.team,
    )


def create_play_link(journal: Journal, result: Result) -> str:
    """The app wants the time of the end, in UTC. A game that was written down on another day gets noon."""
    timeline = journal.timeline(journal.head_seq(MAIN))
    header, ended = timeline.header, (timeline.steps[-1] if timeline.steps else timeline.start).time
    ((_, _, first_hash),) = journal.log.rows_back(journal.game, 1, 1)
    game = _known(
        name=result.playing,
        sourceGameId=game_key(result.playing),
        bggId=header.bgg_id or None,
        highestWins=result.wins != "lowest",
        noPoints=all(place.score is None for place in result.places),
    )
    play = _known(
        sourceName="tablelog",
        sourcePlayId=f"{first_hash[:16]} {journal.name}",
        playDate=f"{result.date} {ended[11:19] if ended.startswith(result.date) else '12:00:00'}",
        durationMin=header.minutes or None,
        location=header.location or None,
        game=game,
        players=[_player(place) for place in result.places],
    )
    return _CREATE_PLAY + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
