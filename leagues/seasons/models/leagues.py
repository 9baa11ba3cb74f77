from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player


class League(models.Model):
    name = models.CharField(_("name"), max_length=60)
    slug = models.SlugField(max_length=70, unique=True, editable=False)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    is_public = models.BooleanField(
        _("Public"), default=True, help_text=_("A private league is seen only by its players and organizers.")
    )
    organisers = models.ManyToManyField(
        Player, verbose_name=_("organizers"), related_name="organised_leagues", blank=True
    )

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def league(self) -> "League":
        return self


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
