"""Files in and out."""

import io

from attrs import frozen

from ...events import Refusal
from ...replay import Logbook
from ...replay.notation.header import split_options
from .. import exports
from .requests import AtPosition
from .studies import Question, review
from .table import File, operation


@frozen
class Import:
    """`game` is what was played, and each `option` is as in `wins=lowest`."""

    file: bytes
    name: str = ""
    partial: bool = False
    game: str = ""
    option: tuple[str, ...] = ()


@operation("POST /import")
def import_file(log: Logbook, asked: Import) -> object:
    file, options = io.BytesIO(asked.file), split_options(asked.option)
    return log.import_file(file, name=asked.name, partial=asked.partial, playing=asked.game, options=options)


@frozen(kw_only=True)
class Export(AtPosition):
    format: str = "tlog"
    bom: bool = False
    no_review: bool = False

    @property
    def is_reviewed(self) -> bool:
        return self.format == "html" and not self.no_review


@operation("GET /games/{game}/export", lambda asked: "job" if asked.is_reviewed else "games")
def export(log: Logbook, asked: Export) -> File:
    """A viewer goes without a review that cannot be had."""
    reviewed, no_review = None, ""
    if asked.is_reviewed:
        try:
            exports.to_review(log, asked.position)
            reviewed = review(log, Question(game=asked.game, branch=asked.branch))
        except Refusal as refusal:
            no_review = refusal.why
    data = exports.export(log, asked.position, asked.format, asked.bom, reviewed)
    fails_audit = bool(log.export_warning(asked.position))
    return File(f"{asked.game}.{asked.format}", exports.FORMATS[asked.format], data, fails_audit, no_review)
