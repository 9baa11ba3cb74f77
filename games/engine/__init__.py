"""The rules of Spades as immutable values and pure functions: no Django, no clock, no randomness."""
