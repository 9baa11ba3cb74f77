"""Time passing at a site whose beat, worker and heartbeat the test runs itself."""

from datetime import timedelta

from django.utils import timezone

from games.tables import tasks
from games.tables.automatic import overdue_tables
from games.tables.seats.presence import note_presence
from games.tables.timing import uptime


class Timeline:
    def __init__(self, traveller):
        self.traveller = traveller
        self.pages = set()  # (table id, player id)
        uptime.beat(starting=True)

    def open_page(self, table, *players):
        self.pages |= {(table.id, player.pk) for player in players}
        note_presence(self.pages)

    def close_page(self, table, *players):
        self.pages -= {(table.id, player.pk) for player in players}

    def wait(self, seconds, web=True):
        """With `web=False` the web process is down, and the worker is not."""
        for _ in range(0, seconds, 4):
            self.traveller.shift(timedelta(seconds=4))
            if web:
                uptime.beat()
                note_presence(self.pages)
            for table_id, turn in overdue_tables():
                tasks.advance(table_id, turn)
            tasks.mind_absences()

    def skip(self, **duration):
        """A long stretch in one step, with the site up throughout."""
        self.traveller.shift(timedelta(**duration))
        uptime.Uptime.objects.update(until=timezone.now())
        note_presence(self.pages)
        tasks.mind_absences()
