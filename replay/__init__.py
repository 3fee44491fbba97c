"""Record, replay, branch and audit games from Python. The names in `__all__` are the public API."""

from ..events import Refusal
from .audit import Audit
from .corrections import Corrected
from .diff import Diff
from .importing import Imported
from .logbook import Logbook
from .state import State
from .story import Story
from .writing import Recorded

__all__ = ["Audit", "Corrected", "Diff", "Imported", "Logbook", "Recorded", "Refusal", "State", "Story"]
