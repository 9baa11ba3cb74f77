from celery import shared_task

from leagues.daily.closing import close_past_deals, drop_past_bots
from leagues.daily.playing import note_results


@shared_task
def catch_up() -> None:
    note_results()
    close_past_deals()
    drop_past_bots()
