"""Rules from a file: finding them, trusting them, and running them so that a mistake in them harms nothing else."""
