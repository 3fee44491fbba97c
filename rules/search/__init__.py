"""Searching any rule set through one view of a position. No file here knows a game."""
