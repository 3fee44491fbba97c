"""Errors as JSON, each with a stable code."""

from starlette.responses import JSONResponse

from ...events import Refusal
from ...replay.exchange.choices import Question
from ...replay.report import plain

_STATUS = {
    "bad-request": 400, "not-found": 404, "conflict": 409, "exists": 409, "archived": 409, "storage": 503, "busy": 503,
}  # fmt: skip


class Rejected(Exception):
    """A request that never reached the log."""

    def __init__(self, status: int, code: str, message: str) -> None:
        self.status = status
        self.code = code
        self.message = message


def error_response(error: Refusal | Rejected) -> JSONResponse:
    if isinstance(error, Rejected):
        return JSONResponse(
            {"code": error.code, "message": error.message, "remedy": None, "ruling": None}, error.status
        )
    message = error.message.encode(errors="replace").decode()
    body = {"code": error.code, "message": message, "remedy": plain(error.remedy), "ruling": error.ruling or None}
    if name := error.suggested("use-new-name"):
        body["renamed"] = name
    if isinstance(error, Question):
        body["answers"] = plain(error.answers)
    return JSONResponse(body, _STATUS.get(error.code, 422))
