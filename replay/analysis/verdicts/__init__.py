"""Weighing positions and choices: solved where they can be, and else played out."""
