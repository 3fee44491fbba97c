"""One file or package a game."""
