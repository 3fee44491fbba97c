"""One module for each job. `main` imports only the one that is asked for."""
