from celery import shared_task

from leagues.ranked import challenges, matchmaker
from leagues.ranked.penalties import settle_ended


@shared_task
def run_queue() -> None:
    matchmaker.run_queue()


@shared_task
def catch_up() -> None:
    settle_ended()
    matchmaker.forget_old_messages()
    challenges.lapse()
