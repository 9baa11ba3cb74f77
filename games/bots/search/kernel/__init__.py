"""The part of the search that numba compiles: the game on bitboards, the playout policies and the sampler."""
