"""Setting up a tournament in a hall."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games.engine.records.written import Penalty
from games.players.models import Player
from games.sheets.models import PENALTIES
from leagues.tournaments.models import Seeding
from leagues.tournaments.pages.creating import create_from
from leagues.tournaments.pages.creating_form import EventForm
from leagues.tournaments.setup import MOST_TABLES


class HallForm(EventForm):
    hall_tables = forms.IntegerField(
        label=_("Tables"),
        help_text=_("Games wait for a free one. You can change this later."),
        min_value=1,
        max_value=MOST_TABLES,
        initial=4,
    )
    seeding = forms.ChoiceField(
        label=_("Seeding"),
        choices={Seeding.LOT.value: Seeding.LOT.label, Seeding.HAND.value: _("As listed")},
        initial=Seeding.LOT.value,
    )
    renege_penalty = forms.ChoiceField(label=_("A renege costs"), choices=PENALTIES, initial=Penalty.TRICKS.value)

    def __init__(self, data: Any = None, *, host: Player, typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, host=host, typed=typed)
        minutes: Any = self.fields["minutes"]
        minutes.choices = [(0, _("No limit")), *minutes.choices]

    def more_is_at_fault(self) -> bool:
        return bool(self.errors.keys() & {"seeding", "renege_penalty", "time_zone"})

    def pairs_so_far(self) -> int:
        return 2 * int(self._so_far("hall_tables"))

    def settings(self) -> dict[str, Any]:
        return super().settings() | {name: self.cleaned_data[name] for name in ("hall_tables", "renege_penalty")}


@require_http_methods(["GET", "HEAD", "POST"])
def new_hall(request: HttpRequest) -> HttpResponse:
    return create_from(request, HallForm, "tournaments/creating/hall.html")
