"""A game's rows in memory, the tree that they make, and finding a position in it."""
