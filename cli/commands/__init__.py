"""The commands, a few related ones to a module. `main` imports only the module that is needed."""
