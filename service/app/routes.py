"""Finding the operation that a path names."""

from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import unquote

from ..wire import Rejected

T = TypeVar("T")


def find_route(table: Mapping[str, T], method: str, path: str) -> tuple[T, dict[str, str]]:
    """What the table has under a name such as `GET /games/{game}/state`, and the fields that the path fills in."""
    given = f"{method} /{path}".split("/")
    for name, operation in table.items():
        if len(parts := name.split("/")) == len(given):
            pairs = list(zip(parts, given, strict=True))
            if all(part == text or part.startswith("{") for part, text in pairs):
                return operation, {part[1:-1]: unquote(text) for part, text in pairs if part.startswith("{")}
    raise Rejected(404, "not-found", "Not Found")
