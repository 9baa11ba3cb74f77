from celery import shared_task

from games.replays import uploads


@shared_task
def drop_old_uploads() -> None:
    uploads.drop_old_uploads()
