"""The list of finished games, and its filters."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.players.models import Player, member_named
from games.tables.models import Reason, Seat, Status, Table
from games.tables.state import TableState
from games.tables.storage.results import has_left, is_void
from games.tables.storage.secrecy import released
from games.tables.web.lobby import OwnGame
from games.tables.wording.rules import PRESET_WORDS

PAGE_SIZE = 20

# Sent with `player`, who may be None. A receiver returns the events whose games they may list, as {tag: name}.
events_requested = Signal()

_FOR_A_PLAYER = {"won": _("Won"), "lost": _("Lost"), "left": _("Left")}
_RESULTS = {"drawn": _("Tied"), "resigned": _("Resigned"), "forfeit": _("Forfeited")}


class PlayerName(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        """The id of the member who has the name, or else of every guest who has it."""
        name = " ".join(unicodedata.normalize("NFC", super().clean(value)).split())
        if not name:
            return []
        if member := member_named(name):
            return [member.pk]
        # On SQLite, `iexact` ignores case only within ASCII.
        guests = Player.objects.filter(is_guest=True, guest_name__iregex=f"^{re.escape(name)}$")
        if not (found := list(guests.values_list("pk", flat=True))):
            raise ValidationError(_("Nobody is called %(name)s."), params={"name": name})
        return found


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def clean(self, value: Any) -> datetime | None:
        day = super().clean(value)
        return day and datetime.combine(min(max(day, date(2000, 1, 1)), date(9000, 1, 1)), time(), UTC)


class Bookmark(forms.RegexField):
    """Where a page left off: its last game's end and id. Games can end at the same instant."""

    widget = forms.HiddenInput

    @staticmethod
    def after(state: TableState | OwnGame) -> str:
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
    player = PlayerName(label=_("Player"), max_length=60, required=False)
    partner = PlayerName(label=_("Partner"), max_length=60, required=False)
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
        chosen["about"] = chosen.get("player") or ([self.viewer.pk] if self.viewer and chosen.get("mine") else [])
        if not self.errors and not chosen["about"] and (chosen["partner"] or chosen["result"] in _FOR_A_PLAYER):
            self.add_error("player", _("Name the player whose partner or result you mean."))
        if chosen.get("since") and chosen.get("until") and chosen["since"] > chosen["until"]:
            self.add_error("until", _("This is before the From date. Choose the same day or a later one."))
        return chosen

    def in_words(self) -> Iterator[str]:
        """Each filter that is in force."""
        for field in self.visible_fields() if self.is_valid() else ():
            if not (value := self.cleaned_data[field.name]):
                continue
            match field.field:
                case forms.BooleanField():
                    yield str(field.label)
                case forms.ChoiceField():
                    yield f"{field.label}: {dict(field.field.choices)[value]}"  # type: ignore[arg-type]
                case Day():
                    yield f"{field.label}: {date_format(value, 'M j, Y')}"
                case _:
                    yield f"{field.label}: {field.value()}"

    def games(self) -> QuerySet[Table]:
        """Newest first. Pages follow on by time and are never counted, so they cost the same however many there are."""
        chosen = self.cleaned_data
        tables = released(Table.objects.filter(status=Status.FINISHED)).filter(self._visible(), chosen["before"])
        if about := chosen["about"]:
            tables = tables.filter(self._played_by(about))
        if chosen["result"] in ("won", "lost", "drawn"):
            tables = tables.exclude(is_void())
        if chosen["result"] == "drawn":
            tables = tables.filter(winner=None).exclude(reason=Reason.FORFEIT)  # which everyone left
        conditions = {
            "event_tag": chosen["league"],
            "preset": chosen["rules"],
            "reason": chosen["result"] if chosen["result"] in Reason.values else None,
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

    def _played_by(self, player_ids: list[int]) -> Q:
        """By a list of ids. Given a subquery, PostgreSQL misjudges how many games match, and reads them all."""
        seats, result = Seat.objects.filter(player__in=player_ids).order_by(), self.cleaned_data["result"]
        if partner := self.cleaned_data["partner"]:
            beside = Seat.objects.filter(table=OuterRef("table"), side=OuterRef("side"), player__in=partner)
            seats = seats.filter(Exists(beside.exclude(pk=OuterRef("pk"))))
        if result in (*_FOR_A_PLAYER, "drawn"):
            seats = seats.filter(has_left() if result == "left" else ~has_left())
        by_side = defaultdict(list)
        for side, table_id in seats.values_list("side", "table_id"):
            by_side[side].append(table_id)

        found = Q(pk__in=[])
        for side, table_ids in by_side.items():
            outcomes = {"won": Q(winner=side), "lost": Q(winner__isnull=False) & ~Q(winner=side)}
            found |= Q(pk__in=table_ids) & outcomes.get(result, Q())
        return found
