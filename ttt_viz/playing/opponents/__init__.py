"""The built-in players, one to a module. `playing.players` finds them by name."""
