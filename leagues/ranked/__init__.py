"""Ranked play: the queue, the ready check and penalties for leaving."""
