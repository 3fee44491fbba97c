"""Everything that writes to a game."""
