"""The `.tlog` notation: one reader for files, the prompt and the page, and one canonical form."""
