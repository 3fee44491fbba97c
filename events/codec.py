"""Rows to and from their stored text, which is one line of JSON.

Tags are part of the format, so they are listed here and never derived from a class's name.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from itertools import repeat
from types import UnionType
from typing import Any, cast, get_args

from cattrs import Converter

from . import kinds, limits
from .kinds import Consequence, Entry, Event
from .refusal import Refusal
from .rows import Head, Row, Start, Step

FORMAT = 2
TAGS: dict[type, str] = {
    kinds.Rolled: "rolled",
    kinds.RolledNamed: "rolled-named",
    kinds.Threw: "threw",
    kinds.Drew: "drew",
    kinds.Chose: "chose",
    kinds.Noted: "noted",
    kinds.Moved: "moved",
    kinds.Scored: "scored",
    kinds.ScoredFraction: "scored-fraction",
    kinds.Joined: "joined",
    kinds.Teamed: "teamed",
    kinds.Counted: "counted",
    kinds.Marked: "marked",
    kinds.Placed: "placed",
    kinds.Taken: "taken",
    kinds.Dealt: "dealt",
    kinds.DeckSized: "deck-sized",
    kinds.Shuffled: "shuffled",
    kinds.Passed: "passed",
    kinds.Laid: "laid",
    kinds.Seen: "seen",
    kinds.Lacked: "lacked",
    kinds.Gathered: "gathered",
    kinds.Called: "called",
    kinds.Shown: "shown",
    kinds.RoundBegun: "round-begun",
    kinds.TurnBegun: "turn-begun",
    kinds.Ended: "ended",
}
_KINDS: dict[type, str] = {Start: "start", Step: "entry", Head: "head"}
_ROWS = {kind: cls for cls, kind in _KINDS.items()}
# Format 1 gave some starts and heads a kind of their own, and left out the fields that now have defaults.
_ROWS_BY_FORMAT = {
    1: _ROWS | {"intent-head": Head, "word-start": Start, "source-start": Start, "simulated-start": Start},
    FORMAT: _ROWS,
}
_CLASSES = {tag: cls for cls, tag in TAGS.items()} | _ROWS_BY_FORMAT[1]
# How `encode` starts an entry's row, which gives its time and its parent without decoding the rest.
ENTRY_ROW = re.compile(r'\{"format":[12],"kind":"entry","time":"([-0-9T:.Z]{24})","parent":([0-9]{1,15}+),')


def _exactly(*allowed: type) -> Callable[[Any, Any], Any]:
    """A hook that converts nothing. Left alone, cattrs would read "3", 3.7 and true as integers."""

    def check(value: Any, _: Any) -> Any:
        if type(value) not in allowed or (type(value) is int and abs(value) > limits.WHOLE_NUMBER):
            raise ValueError(value)
        return value

    def check_one(value: Any, _: Any) -> Any:
        """Most fields are plain text, and this is most of the cost of reading a row."""
        if type(value) is only:
            return value
        raise ValueError(value)

    only = allowed[0]
    return check_one if allowed in ((str,), (bool,)) else check


def _tuple_of(item: Callable[[Any, Any], Any]) -> Callable[[Any, Any], tuple[Any, ...]]:
    def check(values: Any, _: Any) -> tuple[Any, ...]:
        if type(values) is not list:
            raise ValueError(values)
        return tuple(map(item, cast("list[Any]", values), repeat(None)))

    return check


def _too_new(what: str, value: object) -> Refusal:
    return Refusal("upgrade", f"It has the {what} {value!a:.40}, which this version does not know: upgrade tablelog.")


# cattrs writes a class's hook on first use. Its tagged unions write them all up front, which would
# be the largest cost of a one-line `record`.
@cache
def _reader(tag: str) -> Callable[[Any, Any], Any]:
    return converter.get_structure_hook(_CLASSES[tag])


@cache
def _writer(cls: type) -> Callable[[Any], dict[str, Any]]:
    return converter.get_unstructure_hook(cls)


def _event_among(union: Any) -> Callable[[Any, Any], Event]:
    tags = {TAGS[cls] for cls in get_args(union)}

    def read(fields: Any, _: Any) -> Event:
        tag = fields.pop("event")
        if tag not in tags:
            raise ValueError(tag) if tag in _CLASSES else _too_new("event", tag)
        return _reader(tag)(fields, None)

    return read


def event_fields(event: Event) -> dict[str, Any]:
    """An event as plain data, with its tag."""
    return {"event": TAGS[type(event)], **_writer(type(event))(event)}


def strict_converter(detailed: bool = False) -> Converter:
    """With `detailed`, an error says where the fault is, at a cost in speed."""
    made = Converter(forbid_extra_keys=True, detailed_validation=detailed)
    hooks: dict[Any, Callable[[Any, Any], Any]] = {
        int: _exactly(int),
        str: _exactly(str),
        bool: _exactly(bool),
        int | bool: _exactly(int, bool),
        int | bool | str: _exactly(int, bool, str),
        int | None: _exactly(int, type(None)),
        str | None: _exactly(str, type(None)),
        tuple[int, ...]: _tuple_of(_exactly(int)),
        tuple[int | str, ...]: _tuple_of(_exactly(int, str)),
        tuple[int | None, ...]: _tuple_of(_exactly(int, type(None))),
        tuple[kinds.Handful, ...]: _tuple_of(lambda fields, _: made.structure(fields, kinds.Handful)),
        tuple[str, ...]: _tuple_of(_exactly(str)),
        tuple[Consequence, ...]: _tuple_of(_event_among(Consequence)),
        Entry: _event_among(Entry),
    }
    for annotation, hook in hooks.items():
        if isinstance(annotation, type | UnionType):
            made.register_structure_hook(annotation, hook)
        else:
            made.register_structure_hook_func(lambda other, known=annotation: other == known, hook)
    made.register_unstructure_hook(Entry, event_fields)
    made.register_unstructure_hook(Consequence, event_fields)
    return made


converter = strict_converter()
_loads = json.JSONDecoder().raw_decode
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def encode(row: Row) -> str:
    return _dumps({"format": FORMAT, "kind": _KINDS[type(row)], **_writer(type(row))(row)})


def decode(text: str) -> Row:
    """Read a stored text. The refusal's code is "upgrade" if it is newer, and "unreadable" if broken."""
    try:
        fields, end = _loads(text)
        if text[end:].strip():
            raise ValueError(text)
        version, kind = fields.pop("format"), fields.pop("kind", None)
        if type(version) is not int or version not in _ROWS_BY_FORMAT:
            raise _too_new("format", version)
        if kind not in tuple(_ROWS_BY_FORMAT[version]):
            raise _too_new("kind of row", kind)
        if "\\u" in text:
            _dumps(fields).encode()  # Fails on half a surrogate pair, which no terminal or file could take.
        return _reader(kind)(fields, None)
    except Refusal:
        raise
    except Exception as error:  # JSON and cattrs raise many types between them, and all mean the same.
        raise Refusal("unreadable", "It is not a row of a tablelog journal.") from error
