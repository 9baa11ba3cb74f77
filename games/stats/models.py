from django.db import models

from games.tables.models import Seat


class SeatCounts(models.Model):
    """A cache of one person's `Counts` in one game.

    It hangs on the seat, so it goes with a guest who registers. Whatever can change after a game is asked when it is
    read: whether it is void, whether they left, and whether its deals are still secret.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="counts")
    hands = models.PositiveSmallIntegerField()
    contracts = models.PositiveSmallIntegerField()
    contracts_made = models.PositiveSmallIntegerField()
    bids = models.PositiveSmallIntegerField()
    tricks_bid = models.PositiveSmallIntegerField()
    tricks_taken = models.PositiveSmallIntegerField()
    bags = models.PositiveSmallIntegerField()
    nils = models.PositiveSmallIntegerField()
    nils_made = models.PositiveSmallIntegerField()
    partner_nils = models.PositiveSmallIntegerField()
    nils_covered = models.PositiveSmallIntegerField()
    opponent_nils = models.PositiveSmallIntegerField()
    nils_set = models.PositiveSmallIntegerField()
    bostons = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"the counts of seat {self.pk}"


class Feat(models.Model):
    """An achievement that was earned in one game, whether or not for the first time."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="feats", db_index=False)
    name = models.CharField(max_length=24)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "name"], name="feat_once_a_game")]

    def __str__(self) -> str:
        return self.name


class Progress(models.Model):
    """One row: every game that had ended by this time has been counted."""

    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"counted until {self.until}"
