from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy as _

from games.engine import Rules
from games.engine.records.written import Penalty
from games.players.models import Player
from games.sheets.models import PENALTIES, Sheet
from games.tables.models import ID_LENGTH, Table, new_table_id
from games.tables.storage.codec import stored_rules
from leagues.pairing.events import Format, Meeting
from leagues.pairing.states import State
from leagues.rosters.rows import LONGEST_NAME, LONGEST_TEAM
from leagues.seasons.models import League
from leagues.seasons.models.entries import draw_lot

MOST_PAIRS = 128
CHECK_IN = timedelta(minutes=15)  # before the start
FORMATS = {
    Format.SINGLE.value: _("Single elimination"),
    Format.DOUBLE.value: _("Double elimination"),
    Format.SWISS.value: _("Swiss"),
    Format.ROUND_ROBIN.value: _("Round robin"),
    Format.MIXER.value: _("Mixer"),
    Format.ARENA.value: _("Arena"),
}


class Status(models.TextChoices):
    OPEN = "open", _("Taking entries")
    RUNNING = "running", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Canceled")


LIVE = (Status.OPEN, Status.RUNNING)


class Admission(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    LINK = "link", _("Whoever has the link")
    LEAGUE = "league", _("The league's members")


class Seeding(models.TextChoices):
    RATING = "rating", _("By rating")
    LOT = "lot", _("By lot")
    HAND = "hand", _("By hand")


class Bots(models.TextChoices):
    NONE = "none", _("No bots")
    SEAT = "seat", _("A bot fills an odd seat")
    LINES = "lines", _("Bots fill an odd seat and empty lines")


class Absence(models.TextChoices):
    BOT = "bot", _("A bot plays for them")
    FORFEIT = "forfeit", _("Their side forfeits")


class Repeat(models.IntegerChoices):
    """In days."""

    NEVER = 0, _("Once")
    DAILY = 1, _("Every day")
    WEEKLY = 7, _("Every week")


class Tournament(models.Model):
    """Its deadlines are in its own time, which is `lost` behind the world's. So one column moves them all."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    name = models.CharField(_("name"), max_length=60)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_tournaments")
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="tournaments")
    format = models.CharField(_("format"), max_length=12, choices=FORMATS, default=Format.SINGLE.value)
    rules = models.JSONField()
    rules_name = models.CharField(max_length=40, blank=True)
    clock = models.PositiveSmallIntegerField(_("time for each turn"), default=30)
    size = models.PositiveSmallIntegerField(_("most pairs"), default=8)
    admission = models.CharField(_("who may enter"), max_length=6, choices=Admission, default=Admission.ANYONE)
    members_only = models.BooleanField(_("No guests"), default=False)
    rated = models.BooleanField(_("Rated"), default=False)
    seeding = models.CharField(_("seeding"), max_length=6, choices=Seeding, default=Seeding.RATING)
    bots = models.CharField(_("bots"), max_length=5, choices=Bots, default=Bots.SEAT)
    absence = models.CharField(_("if a player is absent"), max_length=7, choices=Absence, default=Absence.BOT)
    third_place = models.BooleanField(_("Play for third place"), default=False)
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=0, help_text=_("0: to suit the entries."))
    minutes = models.PositiveSmallIntegerField(default=25, help_text=_("For each round, or for the whole of an arena."))

    hall_tables = models.PositiveSmallIntegerField(_("tables"), default=0, help_text=_("0: it is played online."))
    renege_penalty = models.CharField(
        _("a renege costs"), max_length=6, choices=PENALTIES, default=Penalty.TRICKS.value
    )
    volunteer_key = models.CharField(
        max_length=32, blank=True, help_text=_("In the link that enters a hall's results.")
    )

    starts_at = models.DateTimeField()
    starts_when_full = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    repeat = models.PositiveSmallIntegerField(_("repeat"), choices=Repeat, default=Repeat.NEVER)
    wall_time = models.TimeField(null=True, help_text=_("Of a series: a start can be moved by a change of clocks."))
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next")

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    is_hidden = models.BooleanField(default=False, help_text=_("By the staff, from all but its own people."))
    paused_at = models.DateTimeField(null=True)
    held_at = models.DateTimeField(null=True, help_text=_("Since when new games have waited for maintenance."))
    resumes_at = models.DateTimeField(null=True, help_text=_("When they can start again, once that is over."))
    check_in_called = models.BooleanField(default=False)
    postponements = models.PositiveSmallIntegerField(default=0, help_text=_("For want of entries."))
    round_count = models.PositiveSmallIntegerField(default=0, help_text=_("`rounds`, as settled at the draw."))
    lost = models.DurationField(default=timedelta, help_text=_("To outages, pauses and added time."))
    minded_at = models.DateTimeField(default=timezone.now, help_text=_("When `lost` was last brought up to date."))
    steady_since = models.DateTimeField(default=timezone.now, help_text=_("The end of the last outage or pause."))
    closes = models.DateTimeField(null=True, help_text=_("When an arena ends, in its own time."))
    due_at = models.DateTimeField(null=True, db_index=True, help_text=_("When the site next looks at it."))
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "starts_at"], name="tournament_status_start")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def game_rules(self) -> Rules:
        return stored_rules(self.rules)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def entry_size(self) -> int:
        return 1 if self.format == Format.MIXER else 2

    @property
    def is_knockout(self) -> bool:
        return Format(self.format).is_knockout

    @property
    def is_in_a_hall(self) -> bool:
        """With real cards, by entries that are only names."""
        return bool(self.hall_tables)

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def has_closed(self) -> bool:
        """Whether it is an arena whose time is up."""
        return self.closes is not None and self.closes <= self.own_time()

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def is_held(self) -> bool:
        return self.held_at is not None and self.is_live

    @property
    def start(self) -> datetime:
        return self.started_at or self.starts_at + self.lost

    @property
    def is_checking_in(self) -> bool:
        is_gathering = self.status == Status.OPEN and not self.is_in_a_hall
        return is_gathering and (self.check_in_called or timezone.now() >= self.start - CHECK_IN)

    def own_time(self) -> datetime:
        lost: timedelta = self.lost
        return timezone.now() - lost


class EntryStatus(models.TextChoices):
    ENTERED = "entered", _("Entered")  # and not yet drawn
    PLAYING = "playing", _("Playing")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    REMOVED = "removed", _("Removed")


class Entry(models.Model):
    """A pair, or in a mixer one person. Before the draw it may be half of a pair."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    team = models.CharField(max_length=LONGEST_TEAM, blank=True)
    status = models.CharField(max_length=9, choices=EntryStatus, default=EntryStatus.ENTERED)
    invitation = models.CharField(max_length=32, blank=True, help_text=_("In the link for a partner who is awaited."))
    lot = models.PositiveIntegerField(default=draw_lot, help_text=_("Lowest first. Seeding by hand sets it."))
    seed = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True, help_text=_("Once the tournament has finished."))

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self._named("name")

    @property
    def marked(self) -> str:
        return self._named("marked")

    @property
    def players(self) -> list[Player]:
        return [entrant.player for entrant in self.entrants.all() if entrant.player]

    def _named(self, form: str) -> str:
        entrants = list(self.entrants.all())
        if not self.team:
            return " & ".join(getattr(entrant, form) for entrant in entrants)
        has_a_bot = any(entrant.bot_name for entrant in entrants)
        return gettext("%(team)s (with a bot)") % {"team": self.team} if has_a_bot else self.team


class Entrant(models.Model):
    """A person's or a bot's place in an entry."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="tournament_places")
    bot_name = models.CharField(max_length=16, blank=True)
    typed_name = models.CharField(max_length=LONGEST_NAME, blank=True, help_text=_("In a hall."))
    replaced = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", help_text=_("Since the draw."))
    checked_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_tournament_entry_a_player")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self._named("name")

    @property
    def marked(self) -> str:
        return self._named("marked")

    def _named(self, form: str) -> str:
        """The place's games are all listed under this, so it names whoever played the earlier ones too."""
        if self.typed_name:
            return self.typed_name
        name = getattr(self.player, form) if self.player else gettext("%(name)s (bot)") % {"name": self.bot_name}
        if self.replaced is None or self.replaced == self.player:
            return name
        return gettext("%(name)s, for %(other)s") % {"name": name, "other": getattr(self.replaced, form)}


class Outcome(models.TextChoices):
    PLAYED = "played", _("Played")
    FORFEIT = "forfeit", _("Forfeit")
    RULED = "ruled", _("Decided by the host")
    BYE = "bye", _("Bye")
    VOID = "void", _("Unfinished")


class Game(models.Model):
    """A `Meeting`, and the table at which it is played. In a hall it stays due until a score is sent or entered."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=12)
    round = models.PositiveSmallIntegerField()
    sides = models.JSONField(help_text=_("Entries' ids."))
    players = models.JSONField(default=list, help_text=_("By side, the ids of the people who were seated."))
    state = models.CharField(max_length=8, default=State.DUE.value)
    outcome = models.CharField(max_length=7, choices=Outcome, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text=_("A side."))
    points = models.JSONField(default=list)
    absent = models.JSONField(default=list, help_text=_("The entries that forfeited it."))
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="tournament_game")
    table_number = models.PositiveSmallIntegerField(null=True, help_text=_("In a hall, once one is free."))
    sheet = models.OneToOneField(Sheet, models.SET_NULL, null=True, related_name="tournament_game")
    report = models.JSONField(
        null=True, help_text=_("From its sheet: `points`, `winner`, and the `side` that sent it.")
    )
    deadline = models.DateTimeField(null=True, help_text=_("In the tournament's own time."))
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="tournament_game_once"),
            models.UniqueConstraint(
                fields=["tournament", "table_number"], condition=~Q(state="final"), name="one_game_at_a_hall_table"
            ),
        ]
        indexes = [models.Index(fields=["tournament"], condition=Q(state="in play"), name="tournament_game_in_play")]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.key}"

    @property
    def meeting(self) -> Meeting:
        sides, is_over = tuple(map(tuple, self.sides)), self.state == State.FINAL
        return Meeting(
            self.key, self.round, sides, is_over, self.winner, tuple(self.points or (0, 0)), frozenset(self.absent)
        )


class Message(models.Model):
    """A line of a tournament's chat."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="chat")
    player = models.ForeignKey(Player, models.CASCADE, related_name="tournament_chat")
    text = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
