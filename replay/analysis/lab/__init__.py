"""The designer's lab: simulated playtests and sweeps, what they find, and their pictures."""
