"""Invented games to read, import and branch. `tablelog demo` uses them."""
