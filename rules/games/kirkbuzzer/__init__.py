"""Kirkbuzzer, from "Game Design #7: Kirkbuzzer", and the two variants that keep its search."""

from .original import Original
from .runs import Runs
from .simple import Simple

__all__ = ["Original", "Runs", "Simple"]
