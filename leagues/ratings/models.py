from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.players.models import Player
from games.tables.models import Table
from leagues.ratings import scale
from leagues.ratings.scale import Skill


class Pool(models.TextChoices):
    """Ratings in one pool never touch those in another. Each has one board, whatever the rule set."""

    PEOPLE = "people", _("Any partner")
    PAIRS = "pairs", _("Pairs")
    BOTS = "bots", _("With bots")


class Outcome(models.TextChoices):
    WIN = "win", _("Won")
    LOSS = "loss", _("Lost")
    DRAW = "draw", _("Tied")
    LEFT = "left", _("Left")
    SPARED = "spared", _("Spared")


class Ledger(models.Model):
    """One row a pool. Whoever writes a pool's entries, ratings or board holds the lock on it."""

    pool = models.CharField(primary_key=True, max_length=8, choices=Pool)
    last_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.pool


class RatedGame(models.Model):
    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="rated_game")
    pool = models.CharField(max_length=8, choices=Pool)
    pending = models.BooleanField(default=True, help_text=_("Not yet rated, aborted or voided."))
    rated_at = models.DateTimeField(null=True)
    void = models.BooleanField(default=False)
    number = models.PositiveIntegerField(null=True, help_text=_("Its place in the pool's ledger."))
    bots = models.JSONField(default=list, help_text=_("The ratings that each side's bots had."))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "number"], name="ledger_number_once")]
        indexes = [
            models.Index(fields=["pool"], condition=Q(pending=True), name="rated_game_pending"),
            models.Index(fields=["pool"], condition=Q(void=True), name="rated_game_void"),
        ]

    def __str__(self) -> str:
        return self.table_id

    def get_absolute_url(self) -> str:
        return reverse("rated-game", args=[self.table_id])


class LedgerEntry(models.Model):
    """One person's part in one game. A replay changes the four skill columns and nothing else."""

    game = models.ForeignKey(RatedGame, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="ledger_entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=6, choices=Outcome)

    rating_before = models.FloatField()
    doubt_before = models.FloatField()
    rating_after = models.FloatField()
    doubt_after = models.FloatField()

    hands = models.PositiveSmallIntegerField(default=0)
    contracts = models.PositiveSmallIntegerField(default=0)
    contracts_made = models.PositiveSmallIntegerField(default=0)
    nils = models.PositiveSmallIntegerField(default=0)
    nils_made = models.PositiveSmallIntegerField(default=0)
    bags = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = _("ledger entries")
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_entry_a_player_a_game")]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat}"

    @property
    def before(self) -> Skill:
        return Skill(self.rating_before, self.doubt_before)

    @property
    def after(self) -> Skill:
        return Skill(self.rating_after, self.doubt_after)

    @property
    def old(self) -> int:
        return round(self.rating_before)

    @property
    def new(self) -> int:
        return round(self.rating_after)

    @property
    def change(self) -> int:
        """Between the rounded ratings, so that the figures on a page add up."""
        return self.new - self.old


class LedgerReplay(models.Model):
    """How far the replay of a pool's ledger, without its void games, has got. The row goes when it ends."""

    pool = models.CharField(max_length=8, choices=Pool, unique=True)
    reached = models.IntegerField(help_text=_("The number of the last game replayed."))
    voided = models.JSONField(default=list, help_text=_("The games that it has left out."))
    skills = models.JSONField(default=list, help_text=_("The id, rating and doubt of each player that it affects."))

    def __str__(self) -> str:
        return f"{self.pool} to {self.reached}"


class Rating(models.Model):
    """A cache of what a player's entries in one pool add up to."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    rating = models.FloatField(default=scale.START)
    doubt = models.FloatField(default=scale.START_DOUBT)
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating_a_pool")]

    def __str__(self) -> str:
        return f"{self.pool} {self.shown}"

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.doubt)

    @property
    def shown(self) -> int:
        return round(self.rating)

    @property
    def provisional(self) -> bool:
        return scale.is_provisional(self.games)


class Board(models.Model):
    """A pool's rankings on one day."""

    pool = models.CharField(max_length=8, choices=Pool)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "date"], name="one_board_a_day")]

    def __str__(self) -> str:
        return f"{self.pool} {self.date}"


class Place(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="places")
    rank = models.PositiveIntegerField()
    rating = models.IntegerField()
    games = models.PositiveIntegerField()
    movement = models.IntegerField(
        null=True, help_text=_("Places gained since the last leaderboard; empty if not on it.")
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "rank"], name="rank_once"),
            models.UniqueConstraint(fields=["board", "player"], name="one_place_a_player"),
        ]

    def __str__(self) -> str:
        return f"rank {self.rank}"

    @property
    def provisional(self) -> bool:
        return scale.is_provisional(self.games)
