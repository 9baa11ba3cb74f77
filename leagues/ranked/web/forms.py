from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.live.refusals import BadRequest
from leagues.ranked.models import RuleSet


class QueueForm(forms.Form):
    rule_set = forms.IntegerField(label=_("Game"))


class BotsForm(QueueForm):
    level = forms.CharField(label=_("Level"))


class InviteForm(forms.Form):
    username = forms.CharField(label=_("Your partner's username"), max_length=150)


class InvitationForm(forms.Form):
    inviter = forms.IntegerField(label=_("Invitation"), min_value=1, max_value=2**63 - 1)


class AnswerForm(forms.Form):
    challenge = forms.IntegerField(label=_("Challenge"), min_value=1, max_value=2**63 - 1)


class ChallengeForm(forms.Form):
    rule_set = forms.ModelChoiceField(RuleSet.objects.filter(is_open=True), label=_("Game"), empty_label=None)
    partner = forms.CharField(
        label=_("Your partner's username"),
        help_text=_("They are invited to pair up with you."),
        max_length=150,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )


def read(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """The cleaned fields, or a refusal that names the first one that is wrong."""
    form = form_class(data)
    for name, errors in form.errors.items():
        raise BadRequest(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data
