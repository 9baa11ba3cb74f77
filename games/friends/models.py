from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player
from games.tables.models import Table


class Friendship(models.Model):
    """A request, until it is accepted. Two people have at most one row, whichever of them asked."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True)
    swallowed = models.BooleanField(default=False, help_text=_("The asker was blocked, so only they see the request."))

    class Meta:
        constraints = [
            models.UniqueConstraint(Least("asker", "asked"), Greatest("asker", "asked"), name="friendship_once"),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="befriend_someone_else"),
        ]

    def __str__(self) -> str:
        return f"{self.asker_id} asked {self.asked_id}"


class Invitation(models.Model):
    """Remembers who has been told of a table. It holds no seat, and the table's link works without it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    friend = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    seat = models.PositiveSmallIntegerField(null=True, help_text=_("In a challenge, the one that is meant for them."))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "friend"], name="invited_to_a_table_once")]

    def __str__(self) -> str:
        return f"{self.friend_id} to {self.table_id}"
