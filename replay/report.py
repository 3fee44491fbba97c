"""What every result has in common."""

from functools import cache
from typing import Any, cast

from attrs import fields, has

_SCALARS = frozenset((str, int, float, bool, type(None)))


def plain(value: object) -> Any:
    """Results as the lists and dicts of JSON."""
    if isinstance(value, tuple | list):
        return [item if type(item) in _SCALARS else plain(item) for item in cast("list[object]", value)]
    if isinstance(value, dict):
        items = cast("dict[str, object]", value).items()
        return {key: item if type(item) in _SCALARS else plain(item) for key, item in items}
    if isinstance(value, Report):
        return value.json()
    return _fields_of(value) if _names(type(value)) else value


@cache
def _names(cls: type) -> list[str]:
    return [field.name for field in fields(cls)] if has(cls) else []


def _fields_of(value: object) -> dict[str, Any]:
    return plain({name: getattr(value, name) for name in _names(type(value))})


class Report:
    __slots__ = ()

    def json(self) -> dict[str, Any]:
        """As the matching command prints it with `--json`."""
        return _fields_of(self)
