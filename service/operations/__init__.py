"""All that a client may ask for, whatever carries its request. Nothing here knows of threads or of HTTP."""

from . import correcting, files, games, playing, recording, replaying, season, sharing, studies, trusting
from .table import OPERATIONS, File, Operation

__all__ = [
    "OPERATIONS", "File", "Operation", "correcting", "files", "games", "playing", "recording", "replaying",
    "season", "sharing", "studies", "trusting",
]  # fmt: skip
