from datetime import timedelta

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.tables.models import Seat
from games.tables.wording.rules import PRESET_WORDS


class WhichGamesForm(forms.Form):
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=[("", _("All rules")), *((name, title) for name, (title, _line) in PRESET_WORDS.items())],
        required=False,
    )
    days = forms.TypedChoiceField(
        label=_("Period"),
        choices=[("", _("All time")), (7, _("Last 7 days")), (30, _("Last 30 days")), (365, _("Last year"))],
        coerce=int,
        required=False,
    )

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """By whichever fields are valid. The page shows the others' errors."""
        self.is_valid()
        if rules := self.cleaned_data.get("rules"):
            seats = seats.filter(table__preset=rules)
        if days := self.cleaned_data.get("days"):
            seats = seats.filter(table__ended_at__gte=timezone.now() - timedelta(days=days))
        return seats
