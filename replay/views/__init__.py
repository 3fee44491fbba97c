"""Everything that describes a game. Nothing here writes."""
