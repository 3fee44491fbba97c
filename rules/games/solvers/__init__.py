"""Exact solvers and bots for the games that are one file each. Only their tables need numpy, and import it late."""
