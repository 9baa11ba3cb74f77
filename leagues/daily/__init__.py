"""The daily deal: the same four hands for everyone, scored by matchpoints."""
