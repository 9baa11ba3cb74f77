"""Tags and filters that every template has."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.tables.board.cards import Face
from games.tables.board.scores import with_minus_sign, with_sign

register = template.Library()
number = register.filter("number", with_minus_sign)
signed = register.filter("signed", with_sign)


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("cards/deck.svg" if name.startswith("suit-") else "icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag
def card(notation: str) -> str:
    return str(Face(notation))


@register.filter
def times(count: int) -> range:
    return range(count)
