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
    Gathered,
    Handful,
    How,
    Joined,
    Lacked,
    Laid,
    Marked,
    Moved,
    Noted,
    Passed,
    Placed,
    Rolled,
    RolledNamed,
    RoundBegun,
    Scored,
    ScoredFraction,
    Seen,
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
    "Entry", "Event", "Gathered", "Handful", "Head", "Header", "How", "Intent", "Joined", "Lacked", "Laid", "Marked",
    "Moved", "Noted", "Options", "Passed", "Placed", "Refusal", "Rolled", "RolledNamed", "RoundBegun", "Row", "Scored",
    "ScoredFraction", "Seen", "Shown", "Shuffled", "Source", "Start", "Step", "Taken", "Teamed", "Threw", "TurnBegun",
    "fold", "quoted",
]  # fmt: skip
