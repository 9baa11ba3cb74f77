import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player


def new_token() -> str:
    return secrets.token_urlsafe(16)


class League(models.Model):
    name = models.CharField(_("name"), max_length=60)
    slug = models.SlugField(max_length=70, unique=True, editable=False)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    is_public = models.BooleanField(
        _("Public"), default=True, help_text=_("A private league is seen only by its members.")
    )
    organisers = models.ManyToManyField(
        Player, verbose_name=_("organizers"), related_name="organised_leagues", blank=True
    )
    invite_token = models.CharField(max_length=32, default=new_token, editable=False)
    started_by_member = models.BooleanField(default=False, editable=False, help_text=_("And not by staff."))
    # Staff's doing. A hidden league is private too, so whatever asks `is_public` leaves it out.
    is_hidden = models.BooleanField(_("hidden"), default=False, editable=False)
    hidden_for = models.CharField(max_length=300, blank=True, editable=False)
    was_public = models.BooleanField(default=False, editable=False, help_text=_("When it was hidden."))

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def league(self) -> "League":
        return self


class Membership(models.Model):
    """Someone's belonging to a league. `Member` is their place in one season."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    is_removed = models.BooleanField(default=False, help_text=_("The row stays, so that they cannot walk back in."))

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="league_member_once")]

    def __str__(self) -> str:
        return self.player.name

    def get_absolute_url(self) -> str:
        return reverse("league-members", args=[self.league.slug])


class Announcement(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField(max_length=2000)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text[:60]

    def get_absolute_url(self) -> str:
        return self.league.get_absolute_url()


class LogEntry(models.Model):
    """Something that was done in a league or a tournament, by whom, and why. Everyone who can see that can read it."""

    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="log")
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", help_text=_("Empty: the site."))
    text = models.TextField()
    marked_text = models.TextField(blank=True, help_text=_("If it names anyone. See games.players.mentions."))
    reason = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True, db_index=True, help_text=_("Of what it was done to."))
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = _("log entries")

    def __str__(self) -> str:
        return self.text
