"""What a log knows that helps to read a file."""

import json
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from ....events import fold, import_queries
from ....events.log import Log, Named
from ....rules.registry import RULE_SETS, SCORE_SHEET, score_pads
from ...edits.saving_results import all_results
from ...views.results import Result
from ..choices import Choices
from ..tables.reading import TableShown
from .likeness import title_in
from .marks import Mark, all_marks

_REMEMBERED = ("cells", "dates", "decimal", "last_row", "team_scores")


def _key(headings: Sequence[str]) -> str:
    return "\t".join(map(fold, headings))


class LogKnowledge:
    """Each part is read once, when it is first needed."""

    def __init__(self, log: Log, choices: Choices) -> None:
        self.log, self.choices = log, choices

    @cached_property
    def results(self) -> dict[Named, Result]:
        """Of the finished games, archived ones too."""
        return {game: result for game, result in all_results(self.log, save=False).items() if result}

    @cached_property
    def marks(self) -> dict[int, list[Mark]]:
        return all_marks(self.log)

    @property
    def players(self) -> Collection[str]:
        return self._players

    @cached_property
    def _players(self) -> set[str]:
        names = {place.player for game, result in self.results.items() if not game.archived for place in result.places}
        return {fold(name) for name in names}

    @cached_property
    def ways(self) -> dict[str, str]:
        """By folded title, the way that its last game was won. One where nobody said so counts for less."""

        def was_said(found: tuple[Named, Result]) -> bool:
            marks = self.marks.get(found[0].game)
            return not marks or marks[-1].settings != "-" or found[1].wins == "lowest"

        games = (found for found in self.results.items() if title_in(found[1].playing) and not found[0].archived)
        scored = (found for found in games if found[1].wins in ("highest", "lowest"))
        return {title_in(result.playing): result.wins for _, result in sorted(scored, key=was_said)}

    @cached_property
    def _titles(self) -> set[str]:
        return {*self.ways, *map(fold, score_pads()), *(name.replace("-", " ") for name in RULE_SETS)} - {
            "",
            SCORE_SHEET,
        }

    @property
    def titles(self) -> Collection[str]:
        return self._titles

    def chosen_way(self, playing: str) -> str:
        chosen = (way for title, way in self.choices.wins.items() if title_in(title) == title_in(playing))
        return next(chosen, str(self.choices.options.get("wins", "")))

    def way_to_win(self, playing: str) -> str:
        playing = playing or self.choices.playing
        return self.chosen_way(playing) or self.ways.get(title_in(playing), "highest")

    @cached_property
    def _remembered(self) -> dict[str, dict[str, Any]]:
        return {key: made for text in import_queries.choices_made(self.log) for key, made in json.loads(text).items()}

    def last_choices(self, headings: Sequence[str]) -> Choices:
        return Choices(**self._remembered.get(_key(headings), {}))

    def to_remember(self, tables: Sequence[TableShown]) -> str:
        """As JSON, by headings, the choices about these tables that the log does not have yet."""
        made = {name: value for name in _REMEMBERED if (value := getattr(self.choices, name))}
        said, news = set(map(fold, self.choices.columns)), dict[str, dict[str, Any]]()
        for table in tables:
            key = _key([column.heading for column in table.columns])
            last, keys = self._remembered.get(key, {}), {fold(column.key) for column in table.columns}
            named = (each for each in table.columns if fold(each.key) in said or fold(each.letter) in said - keys)
            columns = {**last.get("columns", {}), **{each.key: each.role for each in named}}
            if (now := {**last, **made, **({"columns": columns} if columns else {})}) != last:
                news[key] = now
        return json.dumps(news)
