from celery import shared_task

from games.replays import uploads
from games.replays.review import work


@shared_task
def drop_old_uploads() -> None:
    uploads.drop_old_uploads()


@shared_task
def review() -> None:
    if work.work_a_spell():
        work.enqueue()
