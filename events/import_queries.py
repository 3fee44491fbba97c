"""Queries that an import runs over all the games of a log."""

from .log import Log

_KEYS = """SELECT game, json_extract(text, '$.key') FROM journal
WHERE text GLOB '{"format":[12],"kind":"head"*"branch":"main",*' AND instr(text, ?) AND json_valid(text)
ORDER BY game, seq"""


def keys_starting(log: Log, prefix: str) -> list[tuple[int, str]]:
    """Each game and key of a write to main whose key has this prefix, oldest first."""
    return [(game, str(key)) for game, key in log.select(_KEYS, f'"key":"{prefix}')]
