import time_machine
from celery.beat import Service

from spadesite.celery import app


def test_beat_sleeps_until_a_task_is_due_and_then_sends_it(monkeypatch):
    sent = []
    with time_machine.travel(0, tick=False) as clock:
        scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler
        monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.name))

        pause = scheduler.tick()
        assert (pause, sent) == (1, [])
        clock.shift(pause)
        while not scheduler.tick():
            pass

    assert "sweep" in sent
