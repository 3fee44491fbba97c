"""The solved tables and learned bots of the built-in games. `make shipped` makes them."""
