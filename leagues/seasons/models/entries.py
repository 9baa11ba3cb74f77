import secrets
from hashlib import sha256

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy as _

from games.players.mentions import mark
from games.players.models import Player
from leagues.seasons.models.seasons import Division, OfASeason, Season, new_token


def draw_lot() -> int:
    return secrets.randbelow(10**9)


class EntryStatus(models.TextChoices):
    APPLIED = "applied", _("Awaiting approval")
    WAITING = "waiting", _("On the waiting list")
    ACTIVE = "active", _("Entered")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class Entry(OfASeason, models.Model):
    """A pair or an individual in a season: one line of the standings."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    division = models.ForeignKey(Division, models.SET_NULL, null=True, related_name="entries")
    team = models.CharField(max_length=60, blank=True)
    status = models.CharField(max_length=10, choices=EntryStatus)
    entered_at = models.DateTimeField(default=timezone.now)
    lot = models.PositiveIntegerField(default=draw_lot, help_text=_("The last tie-break: the lower lot wins."))
    seed = models.PositiveSmallIntegerField(null=True, help_text=_("In the knockout."))
    is_champion = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season-entries", args=[self.season_id])

    @property
    def name(self) -> str:
        return self.team or " & ".join(member.name for member in self.members.all())

    @property
    def marked(self) -> str:
        return self.team or " & ".join(member.marked for member in self.members.all())

    @property
    def is_withdrawn(self) -> bool:
        return self.status == EntryStatus.WITHDRAWN


class Member(OfASeason, models.Model):
    """One person's place in an entry. It has no `player` until its invitation is accepted."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    season = models.ForeignKey(Season, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="league_places")
    invited = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", help_text=_("If by username."))
    roster_name = models.CharField(max_length=80, blank=True)
    email = models.EmailField(blank=True)
    token = models.CharField(max_length=32, default=new_token, unique=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["season", "email"], condition=~Q(email=""), name="one_entry_an_address"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season-entries", args=[self.season_id])

    @property
    def name(self) -> str:
        person = self.player or self.invited
        return self.roster_name or (person.name if person else gettext("Open place"))

    @property
    def marked(self) -> str:
        """A roster names someone before they have an account. The line that logs their accepting has both keys."""
        person = self.player or self.invited
        keys = [person.mention_key] if person else []
        if self.roster_name:
            keys.append(f"m{sha256(self.token.encode()).hexdigest()[:12]}")
        return mark(self.name, *keys) if keys else self.name
