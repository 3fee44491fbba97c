"""What a log knows that helps to read a file."""

from collections.abc import Collection, Sequence

from ....events.log import Log
from ..choices import Choices


class LogKnowledge:
    def __init__(self, log: Log, choices: Choices) -> None:
        self._log, self._choices = log, choices

    @property
    def players(self) -> Collection[str]:
        return ()

    def way_to_win(self, playing: str) -> str:
        return str(self._choices.options.get("wins", "highest"))

    def last_choices(self, headings: Sequence[str]) -> Choices:
        return Choices()
