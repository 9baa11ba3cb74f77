from datetime import timedelta
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.tables.models import Table
from leagues.moderation.models import Report, Topic

FOR_GOOD = "for-good"


class ReportForm(forms.Form):
    topic = forms.ChoiceField(
        label=_("What is it about?"),
        choices=[(topic.value, topic.label) for topic in Topic if topic != Topic.MEETINGS],
        widget=forms.RadioSelect,
    )
    table = forms.ChoiceField(
        label=_("The game"),
        required=False,
        error_messages={"invalid_choice": _("You can attach only a game that you both sat at.")},
    )
    text = forms.CharField(
        label=_("What happened?"),
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("Only the staff read this. The player is not told who reported them."),
    )

    def __init__(self, *args: Any, tables: list[Table], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tables = {table.pk: table for table in tables}
        field = self.fields["table"]
        assert isinstance(field, forms.ChoiceField)
        games = [(table.pk, date_format(table.created_at, "F j, Y, g:i A e")) for table in tables]
        field.choices = [*games, ("", _("No game in particular"))]

    def clean_table(self) -> Table | None:
        return self.tables.get(self.cleaned_data["table"])


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500,
        error_messages={"required": _("Give a reason."), "max_length": _("A reason has at most 500 characters.")},
    )
    report = forms.ModelChoiceField(
        Report.objects.all(), required=False, error_messages={"invalid_choice": _("There is no such report.")}
    )


class BanForm(ReasonForm):
    LENGTHS = (
        ("1", _("A day")),
        ("7", _("A week")),
        ("30", _("30 days")),
        ("365", _("A year")),
        (FOR_GOOD, _("For good")),
    )

    length = forms.ChoiceField(
        choices=LENGTHS,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose how long the ban lasts.")),
    )

    def clean_length(self) -> timedelta | None:
        length = self.cleaned_data["length"]
        return None if length == FOR_GOOD else timedelta(days=int(length))
