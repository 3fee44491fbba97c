"""The referee, and one package for each game. Nothing here does I/O, reads a clock or makes its own luck."""

from .offers import Choose, Draw, Foul, Offer, Order, Roll, Take
from .play import LEFT, OUT, Play
from .referee import Position, Referee
from .ruleset import Line, Option, Panel, RuleSet

__all__ = [
    "LEFT", "OUT", "Choose", "Draw", "Foul", "Line", "Offer", "Option", "Order", "Panel", "Play", "Position",
    "Referee", "Roll", "RuleSet", "Take",
]  # fmt: skip
