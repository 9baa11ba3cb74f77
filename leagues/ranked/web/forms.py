from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.live.refusals import BadRequest


class QueueForm(forms.Form):
    rule_set = forms.IntegerField(label=_("Game"))


class BotsForm(QueueForm):
    level = forms.CharField(label=_("Level"))


class InviteForm(forms.Form):
    username = forms.CharField(label=_("Your partner's username"), max_length=150)


class InvitationForm(forms.Form):
    inviter = forms.IntegerField(label=_("Invitation"), min_value=1, max_value=2**63 - 1)


def read(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """The cleaned fields, or a refusal that names the first one that is wrong."""
    form = form_class(data)
    for name, errors in form.errors.items():
        raise BadRequest(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data
