"""The Kirkbuzzer variant in which everyone rolls into one area."""

from .game import Alternating

__all__ = ["Alternating"]
