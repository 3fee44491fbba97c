"""The season: what the finished games say together, and the ways to share it."""
