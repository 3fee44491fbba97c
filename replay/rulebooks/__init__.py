"""Rules from a file: finding them, trusting them, and running them so that their mistakes stay their own."""
