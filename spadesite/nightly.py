"""The work that is done once a day. Every step is safe to run twice."""

from collections.abc import Iterator

from celery import shared_task

from leagues.ratings import boards
from leagues.seasons import nightly as leagues


def run() -> list[str]:
    """Do it all now, and say what was done."""
    return [*_rankings(), *leagues.run()]


@shared_task
def run_if_due() -> None:
    """Beat asks every minute, so a night for which the site was down is made up when it comes back."""
    list(leagues.run(only_if_due=True))
    if boards.snapshots_due():
        list(_rankings())


def _rankings() -> Iterator[str]:
    for board in boards.take_snapshots():
        yield f"{board.date} {board.pool}: {board.places.count()} ranked"
