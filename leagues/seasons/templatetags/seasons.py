from datetime import datetime
from typing import Any

from django import template
from django.db.models import Model
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy as _

from games.players.accounts.identity import current_player
from leagues.pairing.showings import Mark
from leagues.pairing.tie_breaks import Criterion
from leagues.seasons.models import Season
from leagues.seasons.pages.steps import STEPS
from leagues.seasons.times import in_words, zone_of

register = template.Library()

_WORDS = {
    Criterion.RATING: _("rating"),
    Criterion.PERCENTAGE: _("matchpoint percentage"),
    Criterion.WINS: _("wins"),
    Criterion.HEAD_TO_HEAD: _("head-to-head"),
    Criterion.DIFFERENCE: _("point difference"),
    Criterion.POINTS: _("points scored"),
    Criterion.LOT: _("lot"),
    Mark.WIN: _("won"),
    Mark.DRAW: _("tied"),
    Mark.LOSS: _("lost"),
}


@register.simple_tag
def step_link(name: str, subject: Model, classes: str = "outline", label: str = "") -> SafeString:
    """Leads to the step's form."""
    url = reverse("league-step", args=[name, subject.pk])
    return format_html('<a class="button {}" href="{}">{}</a>', classes, url, label or STEPS[name].title)


@register.simple_tag(takes_context=True)
def step_button(context: Any, name: str, subject: Model, classes: str = "") -> SafeString:
    """Takes the step at once, with its form as it is first filled in: that is, with what the page has shown."""
    step, request = STEPS[name], context["request"]
    hidden = SafeString("".join(field.as_hidden() for field in step.form(subject=subject, actor=request.user)))
    return format_html(
        '<form method="post" action="{}"><input type="hidden" name="csrfmiddlewaretoken" value="{}">{}'
        '<button id="{}-{}" class="button {}">{}</button></form>',
        *(reverse("league-step", args=[name, subject.pk]), get_token(request), hidden),
        *(name, subject.pk, classes, step.title),
    )


@register.simple_tag(takes_context=True)
def local_time(context: Any, moment: datetime, season: Season | None) -> SafeString:
    words = in_words(moment, zone_of(current_player(context["request"]), season))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), words)


@register.filter
def in_plain_words(value: Criterion | Mark) -> str:
    return str(_WORDS[value])


@register.filter
def as_letter(mark: Mark | None) -> str | None:
    return gettext("T") if mark is Mark.DRAW else mark
