"""Competition. It builds on `games`, which knows nothing of it."""

import spadesite.moved  # noqa: F401
