from celery import shared_task

from games.stats import counting


@shared_task
def count_ended_games() -> None:
    counting.catch_up()
