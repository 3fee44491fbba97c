"""Who plays on: finding a bot by its name, getting it ready, and how good it has proved."""
