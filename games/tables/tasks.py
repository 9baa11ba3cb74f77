from functools import partial

from celery import shared_task

from games.tables.automatic import act_if_due, overdue_tables
from games.tables.play import forced_moves
from games.tables.seats import absences
from games.tables.storage.store import change, enqueue


@shared_task
def advance(table_id: str, turn: int) -> None:
    act_if_due(table_id, turn)


@shared_task
def finish_hand(table_id: str, turn: int) -> None:
    change(table_id, partial(forced_moves.finish_hand, turn=turn))


@shared_task
def sweep() -> None:
    """Ask again for whatever is overdue: a restart empties the queue, and a killed worker strands its tasks."""
    for table_id, turn in overdue_tables():
        enqueue(table_id, turn)


@shared_task
def mind_absences() -> None:
    absences.mind_absences()
