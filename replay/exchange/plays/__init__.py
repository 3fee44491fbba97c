"""Plays as other programs keep them, and how they become games."""
