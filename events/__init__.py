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
    Handful,
    How,
    Joined,
    Marked,
    Moved,
    Noted,
    Placed,
    Rolled,
    RolledNamed,
    RoundBegun,
    Scored,
    ScoredFraction,
    Shown,
    Shuffled,
    Taken,
    Teamed,
    Threw,
    TurnBegun,
)
from .names import MAIN, SUPPLY, TABLE, fold
from .refusal import Refusal, quoted
from .rows import Head, Header, Intent, Options, Row, Source, Start, Step

__all__ = [
    "MAIN", "SUPPLY", "TABLE", "Called", "Chose", "Consequence", "Counted", "Dealt", "DeckSized", "Drew", "Ended",
    "Entry", "Event", "Handful", "Head", "Header", "How", "Intent", "Joined", "Marked", "Moved", "Noted", "Options",
    "Placed", "Refusal", "Rolled", "RolledNamed", "RoundBegun", "Row", "Scored", "ScoredFraction", "Shown", "Shuffled",
    "Source", "Start", "Step", "Taken", "Teamed", "Threw", "TurnBegun", "fold", "quoted",
]  # fmt: skip
