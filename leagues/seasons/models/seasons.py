from datetime import date
from typing import Any, cast
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.tables.storage.codec import stored_rules
from leagues.seasons.models.leagues import League, new_token as new_token


class Format(models.TextChoices):
    ROUND_ROBIN = "round-robin", _("Round robin")
    DOUBLE_ROUND_ROBIN = "double-round-robin", _("Double round robin")
    SWISS = "swiss", _("Swiss")
    ROTATION = "rotation", _("Rotating partners")
    OPEN = "open", _("Open play")


ROUND_ROBIN_LEGS: dict[str, int] = {Format.ROUND_ROBIN: 1, Format.DOUBLE_ROUND_ROBIN: 2}
FOR_INDIVIDUALS = (Format.ROTATION, Format.OPEN)


class Admission(models.TextChoices):
    OPEN = "open", _("Anyone can sign up")
    APPROVAL = "approval", _("An organizer approves each entry")
    INVITE = "invite", _("Only with the invite link")


class SeasonStatus(models.TextChoices):
    ENTERING = "entering", _("Taking entries")
    RUNNING = "running", _("In play")
    FINISHED = "finished", _("Finished")


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next", editable=False)
    name = models.CharField(_("name"), max_length=60)
    status = models.CharField(max_length=8, choices=SeasonStatus, default=SeasonStatus.ENTERING, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64)
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"), help_text=_("The rounds are spread evenly up to it."))
    admission = models.CharField(_("entry"), max_length=8, choices=Admission, default=Admission.OPEN)
    cap = models.PositiveSmallIntegerField(
        _("most entries"), null=True, blank=True, help_text=_("Any more join a waiting list. Empty: no limit.")
    )
    invite_token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    automatic = models.BooleanField(
        _("Run the rounds automatically"),
        default=True,
        help_text=_("Each round is published on its first day, and closes when its results are in."),
    )
    movers = models.PositiveSmallIntegerField(
        _("promoted and relegated"), default=2, help_text=_("How many move each way between divisions next season.")
    )
    ranked_on = models.DateField(null=True, editable=False, help_text=_("When the nightly job last ran for it."))
    ended_early = models.BooleanField(default=False, editable=False)
    ranked_finally = models.BooleanField(default=False, editable=False)

    # Frozen once the season starts.
    format = models.CharField(_("format"), max_length=20, choices=Format, default=Format.ROUND_ROBIN)
    rules = models.JSONField(editable=False)
    clock = models.PositiveSmallIntegerField(_("time for each turn"), default=60)
    round_count = models.PositiveSmallIntegerField(
        _("rounds"), null=True, blank=True, help_text=_("For Swiss and rotating partners. Empty: to suit the entries.")
    )
    knockout = models.PositiveSmallIntegerField(_("knockout"), default=0)
    duplicate_hands = models.PositiveSmallIntegerField(_("duplicate"), default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def season(self) -> "Season":
        return self

    @property
    def game_rules(self) -> Rules:
        return stored_rules(self.rules)

    @property
    def entry_size(self) -> int:
        return 1 if self.format in FOR_INDIVIDUALS else self.game_rules.team_size

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class OfASeason:
    @property
    def league(self: Any) -> League:
        return cast(League, self.season.league)


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    level = models.PositiveSmallIntegerField(help_text=_("1 is the top."))
    name = models.CharField(_("name"), max_length=40)

    class Meta:
        ordering = ["level"]
        constraints = [models.UniqueConstraint(fields=["season", "level"], name="division_level_once")]

    def __str__(self) -> str:
        return self.name


class Snapshot(models.Model):
    """A division's standings as the nightly job found them."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="snapshots", db_index=False)
    date = models.DateField()
    rows = models.JSONField(help_text=_("Best first: entry, rank, movement since the last snapshot, and form."))

    class Meta:
        ordering = ["-date"]
        constraints = [models.UniqueConstraint(fields=["division", "date"], name="division_snapshot_once")]

    def __str__(self) -> str:
        return f"{self.division_id} on {self.date}"
