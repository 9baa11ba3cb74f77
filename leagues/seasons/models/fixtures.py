from collections.abc import Container
from datetime import datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy as _

from games.engine.records.proof import commitment_to
from games.players.mentions import mark, unmarked
from games.players.models import Player
from games.sheets.models import Sheet
from games.tables.models import Table, new_seed
from leagues.pairing.states import Change, State, allows
from leagues.seasons.models.entries import Entry, Member
from leagues.seasons.models.seasons import Division, Format, OfASeason, Season

_STAGES = {0: _("Final"), 1: _("Semifinals"), 2: _("Quarterfinals")}


def knockout_name(number: int, rounds_to_final: int | None) -> str:
    if rounds_to_final in _STAGES:
        return str(_STAGES[rounds_to_final])
    return gettext("Round %(number)d (knockout)") % {"number": number}


class RoundStatus(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    CLOSED = "closed", _("Closed")


class Round(OfASeason, models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_knockout = models.BooleanField(default=False)
    rounds_to_final = models.PositiveSmallIntegerField(null=True, help_text=_("If it is the same in every division."))
    status = models.CharField(max_length=6, choices=RoundStatus, default=RoundStatus.DRAFT)
    opens_on = models.DateField(_("first day"))
    play_by = models.DateField(_("play by"))
    common_start = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)
    dated_by_hand = models.BooleanField(default=False)
    paired_by_hand = models.BooleanField(default=False)
    seed = models.CharField(max_length=64, default=new_seed, help_text=_("Deals every table of a duplicate round."))

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="round_number_once")]

    def __str__(self) -> str:
        if self.is_knockout:
            return knockout_name(self.number, self.rounds_to_final)
        return gettext("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return f"{reverse('season-schedule', args=[self.season_id])}?round={self.number}"

    @property
    def is_duplicate(self) -> bool:
        return bool(self.season.duplicate_hands) and not self.is_knockout

    @property
    def hides_points(self) -> bool:
        """A duplicate score would hint at deals that other tables have still to play."""
        return self.is_duplicate and self.status != RoundStatus.CLOSED

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)

    @property
    def is_open_play(self) -> bool:
        return self.season.format == Format.OPEN and not self.is_knockout

    @property
    def deadline(self) -> datetime:
        """The midnight that ends the play-by day, in the season's zone."""
        return datetime.combine(self.play_by + timedelta(days=1), time(), self.season.zone)


class Outcome(models.TextChoices):
    PENDING = "", _("To be played")
    PLAYED = "played", _("Played")
    ENTERED = "entered", _("Entered")
    FORFEIT = "forfeit", _("Forfeit")
    BYE = "bye", _("Bye")
    VOID = "void", _("Void")


class Fixture(OfASeason, models.Model):
    """One game of a round, or one entry's bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    division = models.ForeignKey(Division, models.CASCADE, related_name="fixtures")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="fixture")
    sheet = models.OneToOneField(Sheet, models.SET_NULL, null=True, related_name="fixture")

    proposed_at = models.DateTimeField(null=True)
    proposed_by = models.ForeignKey("Place", models.SET_NULL, null=True, related_name="+")
    agreed_at = models.DateTimeField(null=True)
    reminded = models.PositiveSmallIntegerField(default=0, help_text=_("The latest reminder that has been sent."))
    revision = models.PositiveIntegerField(default=0, help_text=_("Tells calendars that the time has changed."))
    is_overdue = models.BooleanField(default=False)

    reported = models.JSONField(null=True, help_text=_("Points by side, from real cards, awaiting confirmation."))
    reported_winner = models.PositiveSmallIntegerField(null=True, help_text=_("A side, if the points do not say."))
    reported_by = models.ForeignKey("Place", models.SET_NULL, null=True, related_name="+")
    is_disputed = models.BooleanField(default=False, help_text=_("Until another result is entered, or it is played."))

    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    points = models.JSONField(null=True, help_text=_("By side."))
    winner = models.PositiveSmallIntegerField(null=True, help_text=_("A side. Empty with points: a tie."))
    margins = models.JSONField(null=True, help_text=_("In duplicate, side 0's margin on each hand."))
    superseded = models.JSONField(default=list, help_text=_("What each undo would bring back, the next one last."))

    class Meta:
        ordering = ["pk"]
        verbose_name, verbose_name_plural = _("match"), _("matches")

    def __str__(self) -> str:
        return gettext(" vs. ").join(self.side_names())

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.pk])

    @property
    def season(self) -> Season:
        return self.round.season

    @property
    def is_pending(self) -> bool:
        return self.outcome == Outcome.PENDING

    @property
    def state(self) -> State:
        if not self.is_pending:
            return State.FINAL
        if self.table_id:
            return State.IN_PLAY
        return State.REPORTED if self.reported else State.DISPUTED if self.is_disputed else State.DUE

    def allows(self, change: Change) -> bool:
        return allows(self.state, change)

    @property
    def marked(self) -> str:
        return gettext(" vs. ").join(self.marked_sides())

    @property
    def forfeited_by(self) -> list[str]:
        return list(map(unmarked, self.marked_entries({it.entry_id for it in self.places.all() if it.forfeited})))

    @property
    def winner_against_the_score(self) -> str:
        if self.winner is None or self.round.is_duplicate or not is_against_the_score(self.points, self.winner):
            return ""
        return self.side_names()[self.winner]

    @property
    def shown_points(self) -> list[int] | None:
        return None if self.round.hides_points else self.points

    def sides(self) -> list[list["Place"]]:
        places = list(self.places.all())
        return [[place for place in places if place.side == side] for side in sorted({place.side for place in places})]

    def side_entries(self) -> list[list[Entry]]:
        return [list(dict.fromkeys(place.entry for place in side)) for side in self.sides()]

    def side_ids(self) -> tuple[tuple[int, ...], ...]:
        """As `leagues.pairing` knows them."""
        return tuple(tuple(dict.fromkeys(place.entry_id for place in side)) for side in self.sides())

    def side_names(self) -> list[str]:
        return list(map(unmarked, self.marked_sides()))

    def marked_sides(self) -> list[str]:
        return [" & ".join(_names(side)) for side in self.sides()]

    def marked_entries(self, ids: Container[int]) -> list[str]:
        return [name for side in self.sides() for name in _names([it for it in side if it.entry_id in ids])]

    def place_of(self, player: Player | None) -> "Place | None":
        return next((place for place in self.places.all() if player and place.player == player), None)


def is_against_the_score(points: list[int] | None, winner: int | None) -> bool:
    """The points do not say who won, as after a resignation."""
    return points is not None and winner is not None and sum(other >= points[winner] for other in points) > 1


def _names(places: list["Place"]) -> list[str]:
    """Each entry's: its team, or else those who had its seats at this game, whoever has them now."""
    entries = dict.fromkeys(place.entry for place in places)
    return [it.team or " & ".join(place.marked for place in places if place.entry_id == it.pk) for it in entries]


class Place(models.Model):
    """A seat at a fixture."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="places", db_index=False)
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    member = models.ForeignKey(Member, models.CASCADE, related_name="places")
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    checked_in_at = models.DateTimeField(null=True)
    forfeited = models.BooleanField(default=False)
    # Whose place it was, once `member` has gone to someone else. With nobody in their stead they are `substitute` too.
    former_name = models.CharField(max_length=80, blank=True)
    former_player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["fixture", "seat"], name="fixture_seat_once")]

    def __str__(self) -> str:
        return unmarked(self.marked)

    @property
    def marked(self) -> str:
        if self.substitute and self.is_substituted:
            return self.substitute.marked
        if self.former_player:
            return mark(self.former_name, self.former_player.mention_key)
        return self.former_name or self.member.marked

    @property
    def holder(self) -> str:
        return self.former_name or self.member.name

    @property
    def is_substituted(self) -> bool:
        return self.substitute_id not in (None, self.former_player_id)

    @property
    def player(self) -> Player | None:
        """A game that has no final result is for today's member to settle, whoever played it."""
        return self.substitute or (None if self.former_name and not self.fixture.is_pending else self.member.player)
