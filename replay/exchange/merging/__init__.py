"""Merging another log into this one: which games are the same, what each lacks, and their names."""
