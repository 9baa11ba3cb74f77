from celery import shared_task

from leagues.ratings import ledger, voiding


@shared_task
def rate_ended_games() -> None:
    ledger.rate_ended_games()
    if voiding.still_counted().exists():
        voiding.ask_for_replay()


@shared_task
def replay_ledger() -> None:
    """One step a task, so that other work and a worker that is stopping wait for no more."""
    if voiding.replay_a_step():
        voiding.ask_for_replay()
