"""What requests carry, read strictly and within limits."""

import json
from typing import Any, TypeVar

from attrs import Factory, asdict, fields, frozen
from cattrs import BaseValidationError, transform_error
from starlette.requests import ClientDisconnect, Request

from ...events import MAIN, limits
from ...events.codec import strict_converter
from ...replay.desk.lab import Trial as Trial
from ...replay.edits.fields import Filled, NewPoints
from ...replay.edits.refitting import How
from ..operations.correcting import Amending
from .errors import Rejected

T = TypeVar("T")
HouseRules = dict[str, int | bool | str]


@frozen
class NewGame:
    name: str
    rules: str
    players: tuple[str, ...]
    options: HouseRules = Factory(HouseRules)
    title: str = ""
    date: str = ""
    game: str = ""
    version: int | None = None
    key: str | None = None


@frozen
class Rematch:
    date: str = ""
    head: str | None = None


@frozen
class Rename:
    """Of the game, unless a `branch` or a `player` is named."""

    name: str
    branch: str | None = None
    player: str | None = None


@frozen
class Archive:
    branch: str | None = None
    undo: bool = False


@frozen(kw_only=True)
class Write:
    branch: str = MAIN
    head: str | None = None
    key: str | None = None


@frozen(kw_only=True)
class Entries(Write):
    """A `line`, or a `form`."""

    line: str | None = None
    form: Filled | None = None


@frozen(kw_only=True)
class Undo:
    """It names the head that it undoes, so that two phones cannot take back two entries by mistake."""

    head: str
    branch: str = MAIN
    key: str | None = None


@frozen(kw_only=True)
class Later:
    at: int
    how: How
    line: str | None = None


@frozen(kw_only=True)
class Rework(Write):
    """A correction that later entries may no longer fit."""

    anyway: bool = False
    preview: bool = False
    later: tuple[Later, ...] = ()

    def decisions(self) -> list[dict[str, Any]]:
        return [asdict(decision) for decision in self.later]


@frozen(kw_only=True)
class Amend(Rework):
    at: int
    how: Amending = "replace"
    line: str | None = None
    cell: NewPoints | None = None


@frozen(kw_only=True)
class Revert(Rework):
    ago: int = 0


@frozen(kw_only=True)
class Restore(Write):
    ago: int
    preview: bool = False


@frozen(kw_only=True)
class Play(Write):
    follow: str | None = None
    seed: int | None = None


@frozen(kw_only=True)
class NewBranch(Write):
    name: str
    at: int | None = None
    instead: str | None = None
    options: HouseRules = Factory(HouseRules)


@frozen
class Cancel:
    number: int | None = None
    id: str | None = None


_converter = strict_converter(detailed=True)


async def raw_body(request: Request, limit: int) -> bytes:
    too_large = Rejected(413, "limit", f"The request is over the limit of {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect as error:
        raise Rejected(400, "bad-request", "The request was cut short.") from error
    return bytes(body)


async def body_of(request: Request, kind: type[T]) -> T:
    raw = await raw_body(request, limits.REQUEST_BYTES)
    expected = f"Expected a JSON object with: {', '.join(field.name for field in fields(kind))}."  # pyright: ignore[reportArgumentType]
    try:
        return _converter.structure(json.loads(raw), kind)
    except BaseValidationError as error:
        raise Rejected(400, "bad-request", f"{'; '.join(map(ascii, transform_error(error)))}. {expected}") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Rejected(400, "bad-request", expected) from error
