"""Answers as HTTP responses."""

from starlette.responses import Response

from ...events import Refusal
from ..wire import Answer, Rejected, refusal_of


def response_of(answer: Answer) -> Response:
    return Response(answer.body, answer.status, answer.headers, answer.media_type)


def error_response(error: Refusal | Rejected) -> Response:
    return response_of(refusal_of(error))
