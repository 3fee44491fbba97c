"""Any other game: the table says what happened, and nobody referees."""

from .sheet import Freeform

__all__ = ["Freeform"]
