import secrets
from collections.abc import Iterable, Sequence

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Bid, Rules
from games.engine.actions import parse_bid
from games.engine.hand import Bids
from games.engine.records.written import Penalty, Renege, WrittenHand
from games.players.models import Player
from games.tables.models import ID_LENGTH, new_table_id
from games.tables.storage.codec import stored_rules

LONGEST_NAME = 80
LONGEST_NOTE = 100
PENALTIES = {Penalty.TRICKS.value: _("Three books to the other side"), Penalty.SET.value: _("The side is set")}


def new_key() -> str:
    return secrets.token_urlsafe(16)


def as_calls(bids: Iterable[Bid | None]) -> list[str | None]:
    return [bid.call if bid else None for bid in bids]


def as_bids(calls: Sequence[str | None]) -> Bids:
    return tuple(None if call is None else parse_bid(call) for call in calls)


class Sheet(models.Model):
    """It stores only what was written down. Every score is worked out from that when it is read."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    key = models.CharField(max_length=32, default=new_key, help_text=_("In the keeper's link."))
    keepers = models.ManyToManyField(Player, related_name="sheets")
    rules = models.JSONField()
    rules_name = models.CharField(max_length=40, blank=True)
    names = models.JSONField(help_text=_("By seat."))
    renege_penalty = models.CharField(
        _("a renege costs"), max_length=6, choices=PENALTIES, default=Penalty.TRICKS.value
    )
    is_penalty_fixed = models.BooleanField(default=False, help_text=_("By its event."))
    dealer = models.PositiveSmallIntegerField(default=0, help_text=_("Of the next hand."))
    bids = models.JSONField(null=True, help_text=_("Of the hand in play, once they are in."))
    version = models.PositiveIntegerField(default=0)
    next_game = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    event_label = models.CharField(max_length=200, blank=True)
    event_url = models.CharField(max_length=200, blank=True)
    event_part_url = models.CharField(
        max_length=200, blank=True, help_text=_("The page loads this, to send the result to its match or tournament.")
    )
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return " / ".join(self.side_names)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def game_rules(self) -> Rules:
        return stored_rules(self.rules)

    @property
    def side_names(self) -> list[str]:
        rules = self.game_rules
        return [" & ".join(self.names[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)]


class SheetRow(models.Model):
    """One that is removed is kept, so that it can be put back, and so that a late retry cannot add it again."""

    position = models.PositiveSmallIntegerField(help_text=_("Among the sheet's hands and adjustments together."))
    token = models.CharField(max_length=32, blank=True, help_text=_("Of the form that added it."))
    is_removed = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["sheet", "position"], name="%(class)s_position_once")]


class SheetHand(SheetRow):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="hands", db_index=False)
    dealer = models.PositiveSmallIntegerField()
    bids = models.JSONField(help_text=_("By seat, as they are called."))
    tricks = models.JSONField(help_text=_("By seat, as they were taken. A side's may all be at one of its seats."))
    reneged = models.JSONField(null=True, help_text=_("The side that did, and the side that it was against."))

    def __str__(self) -> str:
        return f"{self.sheet_id} {self.position}"

    @property
    def written(self) -> WrittenHand:
        renege = Renege(self.reneged[0], self.reneged[1], Penalty(self.sheet.renege_penalty)) if self.reneged else None
        return WrittenHand(as_bids(self.bids), tuple(self.tricks), renege)


class Adjustment(SheetRow):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="adjustments", db_index=False)
    side = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    note = models.CharField(max_length=LONGEST_NOTE)

    def __str__(self) -> str:
        return self.note
