from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.players.models import Player
from games.tables.models import Table, new_seed

HANDS = 4
RULES = Rules(fixed_hands=HANDS, blind_nil=0)  # each hand starts level, where a blind nil would be a coin toss
SEAT = 0
COMPANY = "expert"


def today() -> date:
    """The day changes at the same moment for everyone, or the east could tell the west its cards."""
    return timezone.now().astimezone(UTC).date()


class DailyDeal(models.Model):
    """It is made when its first player sits down."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, default=new_seed)
    bots = models.CharField(
        max_length=64, blank=True, help_text=_("The fingerprint of the bots that began it. Blank for any.")
    )
    closed_at = models.DateTimeField(
        null=True, help_text=_("From then its scores are final, and its cards are public.")
    )

    class Meta:
        ordering = ["-day"]

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily-day", args=[self.day])

    @property
    def ends_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), UTC)


class Attempt(models.Model):
    """A person's or a bot's go at a deal. How it went is read from its table."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="daily_attempts")
    bot = models.CharField(max_length=8, blank=True, help_text=_("The level of a mark to beat."))
    table = models.OneToOneField(Table, models.CASCADE, related_name="daily_attempt")
    is_ranked = models.BooleanField(
        default=True, help_text=_("A first try, begun on the day and ended before it closed.")
    )
    margins = models.JSONField(
        null=True, help_text=_("By hand, once it has ended. Fewer than all, if it was given up.")
    )
    contracts = models.JSONField(default=list, help_text=_("By hand: the seat's bid, 0 for nil, and its books."))
    is_complete = models.BooleanField(default=False, help_text=_("Every hand was played."))
    shares = models.JSONField(null=True, help_text=_("By hand: its percentage, once the deal has closed."))
    percentage = models.FloatField(null=True, help_text=_("Of the matchpoints, once the deal has closed."))

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["deal", "player"], condition=Q(is_ranked=True), name="one_try_a_day"),
            models.UniqueConstraint(fields=["deal", "bot"], condition=Q(player=None), name="one_mark_a_level"),
        ]
        indexes = [models.Index(fields=["deal"], condition=Q(margins__isnull=True), name="daily_attempt_unscored")]

    def __str__(self) -> str:
        return f"{self.deal_id} {self.player_id or self.bot}"

    def get_absolute_url(self) -> str:
        return f"{self.deal.get_absolute_url()}?table={self.table_id}"
