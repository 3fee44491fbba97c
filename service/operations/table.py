"""The table of operations. Each has a name, a class for its request, a plain function, and a lane to run in."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_type_hints

from attrs import fields_dict, frozen
from cattrs import BaseValidationError, transform_error

from ...events import Refusal
from ...events.codec import strict_converter
from ...replay import Logbook
from ...replay.report import plain

T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[[Logbook, Any], object])

Lane = Literal["taps", "games", "job"]
"""`taps` is for what must be quick. `games` is for work that grows with a game or the log. A `job` may take minutes."""

_converter = strict_converter(detailed=True)


@frozen
class File:
    """An answer that is not JSON. `no_review` says why a viewer lacks the review that was asked for."""

    name: str
    media_type: str
    data: bytes
    fails_audit: bool = False
    no_review: str = ""


@frozen
class Operation:
    """One that is `app_only` is for the device that holds the log, so a server has no route for it."""

    request: type[Any]
    work: Callable[[Logbook, Any], object]
    lane: Lane | Callable[[Any], Lane]
    app_only: bool = False

    def lane_for(self, request: object) -> Lane:
        return self.lane(request) if callable(self.lane) else self.lane

    def answer(self, log: Logbook, request: object) -> Any:
        """A `File`, or the lists and dicts of JSON, which share nothing with the log."""
        result = self.work(log, request)
        return result if isinstance(result, File) else plain(result)


OPERATIONS: dict[str, Operation] = {}


def operation(
    name: str, lane: Lane | Callable[[Any], Lane] = "games", *, app_only: bool = False
) -> Callable[[Work], Work]:
    """Add a function to the table, under a name such as `POST /games/{game}/undo`. Its last argument is the request."""

    def add(work: Work) -> Work:
        *_, request, _result = get_type_hints(work).values()
        OPERATIONS[name] = Operation(request, work, lane, app_only)
        return work

    return add


def read_request(kind: type[T], fields: object, **named: object) -> T:
    """Read JSON strictly. `named` are the fields that the operation's name holds, such as `game`."""
    expected = f"Expected a JSON object with: {', '.join(name for name in fields_dict(kind) if name not in named)}."  # pyright: ignore[reportArgumentType]
    if not isinstance(fields, dict) or named.keys() & fields:
        raise Refusal("bad-request", expected)
    try:
        return _converter.structure(fields | named, kind)
    except BaseValidationError as error:
        if isinstance(own := error.exceptions[0], Refusal):
            raise own from error
        raise Refusal("bad-request", f"{'; '.join(map(ascii, transform_error(error)))}. {expected}") from error


def fields_from_text(kind: type, texts: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """A request's fields from a query, where every value is text. Names that it does not have are left out."""
    fields: dict[str, object] = {}
    for name, wanted in get_type_hints(kind).items():
        if name in texts:
            fields[name] = last = texts[name][-1]
            if wanted is bool:
                fields[name] = last in ("1", "true", "yes")
            elif wanted == tuple[str, ...]:
                fields[name] = list(texts[name])
            elif wanted in (int, int | None):
                if not re.fullmatch("[0-9]{1,15}", last):
                    raise Refusal("bad-request", f"{name} must be a whole number.")
                fields[name] = int(last)
    return fields
