from celery import shared_task

from leagues.ratings import ledger


@shared_task
def rate_ended_games() -> None:
    ledger.rate_ended_games()
