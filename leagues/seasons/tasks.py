from celery import shared_task

from leagues.seasons.results import open_play, recording
from leagues.seasons.schedule import reminders


@shared_task
def record_results(table_id: str | None = None) -> None:
    """For one table as it ends, and from time to time for any whose signal was lost."""
    recording.record_finished_tables(table_id)
    open_play.count_games(table_id)


@shared_task
def send_reminders() -> None:
    reminders.send_reminders()
