"""Rules and cards in words."""
