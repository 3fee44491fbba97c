"""Goblin Tribe: Factions, version 1.0."""

from .game import GoblinTribe

__all__ = ["GoblinTribe"]
