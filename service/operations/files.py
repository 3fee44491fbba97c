"""Files in and out."""

import io
import json

from attrs import asdict, evolve, frozen

from ...events import Refusal
from ...replay import Logbook
from ...replay.exchange.choices import Choices
from ...replay.notation.header import split_options
from .. import exports
from .requests import AtPosition, Nothing
from .studies import Question, review
from .table import File, operation, read_request


@frozen
class Import:
    """`game` is what was played, each `option` is as in `wins=lowest`, and `choices` is a JSON object of `Choices`."""

    file: bytes
    name: str = ""
    partial: bool = False
    preview: bool = False
    game: str = ""
    option: tuple[str, ...] = ()
    choices: str = "{}"


def _choices(asked: Import) -> Choices:
    try:
        fields = json.loads(asked.choices)
        json.dumps(fields, ensure_ascii=False).encode()  # An escape may stand for half a character.
    except (ValueError, RecursionError) as error:
        raise Refusal("bad-request", "choices must be a JSON object.") from error
    choices = read_request(Choices, fields)
    options = {**choices.options, **split_options(asked.option)}
    return evolve(choices, playing=asked.game or choices.playing, options=options)


@operation("POST /import")
def import_file(log: Logbook, asked: Import) -> object:
    file, choices = io.BytesIO(asked.file), asdict(_choices(asked))
    return log.import_file(file, name=asked.name, partial=asked.partial, preview=asked.preview, **choices)


@operation("POST /import/undo")
def undo_import(log: Logbook, _: Nothing) -> object:
    return log.undo_import()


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
