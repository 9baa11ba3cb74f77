"""The list of finished games, and its filters."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from games.players.models import Player, member_named
from games.tables.models import Reason, Seat, Status, Table
from games.tables.state import TableState
from games.tables.storage.secrecy import released
from games.tables.wording.rules import PRESET_WORDS

PAGE_SIZE = 20

# Sent with `player`, who may be None. A receiver returns the events whose games they may list, as {tag: name}.
events_requested = Signal()

_FOR_A_PLAYER = {"won": _("Won"), "lost": _("Lost")}
_RESULTS = {"drawn": _("Drawn"), "resigned": _("Resigned"), "forfeit": _("Forfeited")}


class Member(forms.CharField):
    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        player = member_named(name) if name else None
        if name and player is None:
            raise ValidationError(_("There is no member called %(name)s."), params={"name": name})
        return player


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def clean(self, value: Any) -> datetime | None:
        day = super().clean(value)
        return day and datetime.combine(min(max(day, date(2000, 1, 1)), date(9000, 1, 1)), time(), UTC)


class Bookmark(forms.RegexField):
    """Where a page left off: its last game's end and id. Games can end at the same instant."""

    widget = forms.HiddenInput

    @staticmethod
    def after(state: TableState) -> str:
        assert state.ended_at is not None
        return f"{state.ended_at.isoformat()}_{state.id}"

    def __init__(self) -> None:
        super().__init__(r"^[^_]+(_[a-z0-9]+)?$", required=False)

    def clean(self, value: Any) -> Q:
        """The condition for the games that follow."""
        when, _mark, table_id = super().clean(value).partition("_")
        if not when:
            return Q()
        try:
            ended_at = datetime.fromisoformat(when).astimezone(UTC)
        except (ValueError, OverflowError) as error:
            raise ValidationError(_("That link to older games is broken.")) from error
        return Q(ended_at__lte=ended_at) & ~Q(ended_at=ended_at, pk__gte=table_id)


class Filters(forms.Form):
    player = Member(label=_("Player"), max_length=60, required=False)
    partner = Member(label=_("Partner"), max_length=60, required=False)
    league = forms.ChoiceField(label=_("League"), required=False)
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=lambda: [("", _("Any")), *((name, title) for name, (title, _line) in PRESET_WORDS.items())],
        required=False,
    )
    result = forms.ChoiceField(label=_("Result"), choices={"": _("Any"), **_FOR_A_PLAYER, **_RESULTS}, required=False)
    since = Day(label=_("From"), required=False)
    until = Day(label=_("To"), required=False)
    mine = forms.BooleanField(label=_("Only my games"), required=False)
    before = Bookmark()

    def __init__(self, data: Any, viewer: Player | None) -> None:
        super().__init__(data)
        self.viewer = viewer
        events: dict[str, Any] = {"": _("Any")}
        for _receiver, found in events_requested.send(Table, player=viewer):
            events.update(found)  # type: ignore[arg-type]
        self.fields["league"].choices = events  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        chosen["about"] = chosen.get("player") or (self.viewer if chosen.get("mine") else None)
        if not self.errors and not chosen["about"] and (chosen["partner"] or chosen["result"] in _FOR_A_PLAYER):
            self.add_error("player", _("Name the player whose partner or result you mean."))
        return chosen

    def games(self) -> QuerySet[Table]:
        """Newest first. Pages follow on by time and are never counted, so they cost the same however many there are."""
        chosen = self.cleaned_data
        tables = released(Table.objects.filter(status=Status.FINISHED)).filter(self._visible(), chosen["before"])
        if about := chosen["about"]:
            tables = tables.filter(self._played_by(about))
        conditions = {
            "event_tag": chosen["league"],
            "preset": chosen["rules"],
            "reason": chosen["result"] if chosen["result"] in Reason.values else None,
            "winner__isnull": chosen["result"] == "drawn",
            "ended_at__gte": chosen["since"],
            "ended_at__lte": chosen["until"] and chosen["until"] + timedelta(days=1, microseconds=-1),
        }
        tables = tables.filter(**{name: value for name, value in conditions.items() if value})
        return tables.order_by("-ended_at", "-pk")

    def _visible(self) -> Q:
        """A link-only game is listed for its own players, and a private league's for the league."""
        own = Seat.objects.filter(player=self.viewer) if self.viewer else Seat.objects.none()
        if self.cleaned_data["mine"]:
            return Q(pk__in=own.values("table"))
        return Q() if self.cleaned_data["league"] else Q(public=True) | Q(Exists(own.filter(table=OuterRef("pk"))))

    def _played_by(self, player: Player) -> Q:
        """By a list of ids. Given a subquery, PostgreSQL misjudges how many games match, and reads them all."""
        seats, result = Seat.objects.filter(player=player).order_by(), self.cleaned_data["result"]
        if partner := self.cleaned_data["partner"]:
            beside = Seat.objects.filter(table=OuterRef("table"), side=OuterRef("side"), player=partner)
            seats = seats.filter(Exists(beside.exclude(player=player)))
        by_side = defaultdict(list)
        for side, table_id in seats.values_list("side", "table_id"):
            by_side[side].append(table_id)

        found = Q(pk__in=[])
        for side, table_ids in by_side.items():
            outcomes = {"won": Q(winner=side), "lost": Q(winner__isnull=False) & ~Q(winner=side)}
            found |= Q(pk__in=table_ids) & outcomes.get(result, Q())
        return found
