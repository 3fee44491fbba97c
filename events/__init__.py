"""Event types, their stored form and the append-only log. Nothing here knows a particular game."""

from .kinds import (
    Called,
    Chose,
    Consequence,
    Counted,
    Dealt,
    DeckSized,
    Drew,
    Ended,
    Entry,
    Event,
    How,
    Marked,
    Moved,
    Noted,
    Placed,
    Rolled,
    RoundBegun,
    Scored,
    Shuffled,
    Taken,
    TurnBegun,
)
from .names import MAIN, SUPPLY, TABLE, fold
from .refusal import Refusal, quoted
from .rows import Head, Header, Intent, Options, Row, Source, Start, Step

__all__ = [
    "MAIN", "SUPPLY", "TABLE", "Called", "Chose", "Consequence", "Counted", "Dealt", "DeckSized", "Drew",
    "Ended", "Entry", "Event", "Head", "Header", "How", "Intent", "Marked", "Moved", "Noted", "Options",
    "Placed", "Refusal", "Rolled", "RoundBegun", "Row", "Scored", "Shuffled", "Source", "Start", "Step",
    "Taken", "TurnBegun", "fold", "quoted",
]  # fmt: skip
