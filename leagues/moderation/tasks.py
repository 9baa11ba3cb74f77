from celery import shared_task

from leagues.moderation.flags import raise_flags


@shared_task
def flag_meetings() -> None:
    raise_flags()
