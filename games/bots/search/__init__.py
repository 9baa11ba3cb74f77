"""Monte Carlo search for the hard and expert bots. Only `loading` and `player` may be imported without numba."""
