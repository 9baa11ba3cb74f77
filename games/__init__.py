"""Playing Spades."""

import spadesite.moved  # noqa: F401
