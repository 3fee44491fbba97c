"""How a request and its answer are written, which is the same over HTTP and in the app."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qs, quote

from attrs import fields_dict, frozen

from ..events import Refusal, limits
from ..replay.exchange.choices import Question
from ..replay.report import plain
from .operations.table import File, fields_from_text, read_request

T = TypeVar("T")

_STATUS = {
    "bad-request": 400, "not-found": 404, "conflict": 409, "exists": 409, "archived": 409, "storage": 503, "busy": 503,
}  # fmt: skip


@frozen
class Answer:
    status: int
    media_type: str
    body: bytes
    headers: Mapping[str, str] = {}


class Rejected(Exception):
    """A request that never reached the log."""

    def __init__(self, status: int, code: str, message: str) -> None:
        self.status = status
        self.code = code
        self.message = message


def _takes_a_file(kind: type[Any]) -> bool:
    return "file" in fields_dict(kind)


def check_size(kind: type[Any], size: int) -> None:
    """Refuse a body that is too large for this kind of request."""
    limit = limits.FILE_BYTES if _takes_a_file(kind) else limits.REQUEST_BYTES
    if size > limit:
        raise Rejected(413, "limit", f"The request is over the limit of {limit:,} bytes.")


def request_of(kind: type[T], named: Mapping[str, object], query: str, body: bytes | None) -> T:
    """The fields of a POST are its body, unless the body is a file. Those of any other request are its query."""
    if _takes_a_file(kind):
        named = {"file": body}
    elif body is not None:
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        return read_request(kind, fields, **named)
    texts = {name: values for name, values in parse_qs(query, keep_blank_values=True).items() if name not in named}
    return read_request(kind, fields_from_text(kind, texts), **named)


def _json(status: int, value: object) -> Answer:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return Answer(status, "application/json", text.encode())


def answer_to(method: str, asked: object, result: object) -> Answer:
    if not isinstance(result, File):
        return _json(201 if method == "POST" and not getattr(asked, "preview", False) else 200, result)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(result.name, safe='')}"}
    if result.fails_audit:
        headers["Tablelog-Warning"] = "This game fails its audit."
    if result.no_review:
        headers["Tablelog-No-Review"] = quote(result.no_review, safe=" ,.")
    return Answer(200, result.media_type, result.data, headers)


def refusal_of(error: Refusal | Rejected) -> Answer:
    """An error as JSON, with a stable code."""
    if isinstance(error, Rejected):
        return _json(error.status, {"code": error.code, "message": error.message, "remedy": None, "ruling": None})
    message = error.message.encode(errors="replace").decode()
    body = {"code": error.code, "message": message, "remedy": plain(error.remedy), "ruling": error.ruling or None}
    if name := error.suggested("use-new-name"):
        body["renamed"] = name
    if isinstance(error, Question):
        body["answers"] = plain(error.answers)
    return _json(_STATUS.get(error.code, 422), body)
