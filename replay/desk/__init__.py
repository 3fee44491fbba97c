"""What `cli/` and `service/` need of a Logbook besides its public methods. None of it is public.

Each function takes a Logbook and plain values, and returns a result that holds nothing of the log's inside.
"""
