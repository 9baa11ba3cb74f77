"""Competition. It builds on `games`, which knows nothing of it."""
