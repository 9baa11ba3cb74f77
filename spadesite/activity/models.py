from django.db import models

DAYS_KEPT = 365


class Day(models.Model):
    """The whole site's figures for one day in UTC. It names nobody, and null is a figure that is not known."""

    date = models.DateField(primary_key=True)

    # Counted once the day is over, so that nothing deleted or cleared up later changes them.
    players = models.PositiveIntegerField(null=True)
    returns = models.PositiveIntegerField(null=True)
    sign_ups = models.PositiveIntegerField(null=True)
    games = models.PositiveIntegerField(null=True)
    queue_wait = models.PositiveIntegerField(null=True)
    gave_up = models.PositiveIntegerField(null=True)

    # The highest of the day's samples.
    bot_lag = models.FloatField(null=True)
    mail = models.PositiveIntegerField(null=True)
    reports = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.date.isoformat()
