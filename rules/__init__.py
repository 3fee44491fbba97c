"""Write a game's rules in one file. The names in `__all__` are the public API, and the rest is the referee's.

Nothing here does I/O, reads a clock or makes its own luck.
"""

from ..events import Rolled
from ..projections import Table
from .cards import CARDS
from .offers import Card, Choose, Draw, Fact, Figures, Lack, NamedDice, Order, Roll, Take, Throw
from .options import Option
from .panels import Line, Panel
from .play import Answer, Play
from .ruleset import RuleSet

__all__ = [
    "CARDS", "Answer", "Card", "Choose", "Draw", "Fact", "Figures", "Lack", "Line", "NamedDice", "Option", "Order",
    "Panel", "Play", "Roll", "Rolled", "RuleSet", "Table", "Take", "Throw",
]  # fmt: skip
