"""Tables: who sits where, the move path, and the live page."""
