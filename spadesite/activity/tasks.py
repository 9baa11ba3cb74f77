from celery import shared_task

from spadesite.activity import counting, sampling


@shared_task
def note_activity() -> None:
    sampling.take_sample()
    counting.count_past_days()
    counting.forget_old_days()
