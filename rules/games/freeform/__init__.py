"""Any other game: the table says what happened, and nobody referees."""

from .pad_entries import Freeform

__all__ = ["Freeform"]
