from typing import Any, NoReturn

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player
from games.tables.models import Table


class Topic(models.TextChoices):
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Stalling or losing on purpose")
    ABUSE = "abuse", _("Abuse or an offensive name")
    OTHER = "other", _("Something else")
    MEETINGS = "meetings", _("Meeting again and again")  # only the site raises this one


class Report(models.Model):
    """An entry in the staff's queue: a player's complaint about another, or a flag raised by the site."""

    reporter = models.ForeignKey(Player, models.PROTECT, null=True, related_name="reports_made")
    topic = models.CharField(max_length=12, choices=Topic)
    text = models.TextField(blank=True)
    players = models.ManyToManyField(Player, related_name="reports")
    tables = models.ManyToManyField(Table, related_name="+")
    flag_key = models.CharField(max_length=40, blank=True, help_text=_("For a flag: a digest of its player ids."))
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["flag_key"], condition=Q(closed_at=None) & ~Q(flag_key=""), name="one_open_flag"
            )
        ]

    def __str__(self) -> str:
        return f"report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("staff-report", args=[self.pk])


class KeptLine(models.Model):
    """A copy of a line of chat, as evidence. Only staff see it, and it goes when the report is closed."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="kept_lines")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text


class Measure(models.TextChoices):
    WARN = "warn", _("Warned")
    BAN = "ban", _("Banned")
    UNBAN = "unban", _("Unbanned")
    VOID = "void", _("Voided")
    DISMISS = "dismiss", _("Dismissed")


class LogIsFinal(TypeError):
    """The staff's log is only ever added to. A mistake is put right by another entry."""


class DecisionQuerySet(models.QuerySet["Decision"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise LogIsFinal

    def delete(self) -> NoReturn:
        raise LogIsFinal

    def follow(self, guest: Player, member: Player) -> None:
        """The one change allowed: a guest's record stays theirs when they register."""
        models.QuerySet.update(self.filter(player=guest), player=member)


class Decision(models.Model):
    """One line of the staff's log: who did what to whom, and why."""

    staff = models.ForeignKey(Player, models.PROTECT, related_name="+")
    measure = models.CharField(max_length=8, choices=Measure)
    reason = models.TextField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="decisions")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="decisions")
    until = models.DateTimeField(null=True, help_text=_("When a ban ends, if it does."))
    at = models.DateTimeField(default=timezone.now)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(condition=~Q(reason=""), name="decision_has_a_reason"),
            models.UniqueConstraint(fields=["table"], condition=Q(measure="void"), name="void_once"),
        ]

    def __str__(self) -> str:
        return f"{self.measure} by {self.staff_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise LogIsFinal
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise LogIsFinal
