"""What every result has in common."""

from typing import Any, cast

from attrs import fields, has


def plain(value: object) -> Any:
    """Results as the lists and dicts of JSON."""
    if isinstance(value, Report):
        return value.json()
    if isinstance(value, tuple | list):
        return [plain(item) for item in cast("list[object]", value)]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in cast("dict[str, object]", value).items()}
    return _fields_of(value) if has(type(value)) else value


def _fields_of(value: Any) -> dict[str, Any]:
    return {field.name: plain(getattr(value, field.name)) for field in fields(value.__class__)}


class Report:
    __slots__ = ()

    def json(self) -> dict[str, Any]:
        """As the matching command prints it with `--json`."""
        return _fields_of(self)
