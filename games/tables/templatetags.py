"""Tags and filters that every template has."""

import segno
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


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    """Black on its own white margin in any theme, or cameras miss it. It is as wide as what holds it."""
    svg = segno.make_qr(text, error="m").svg_inline(dark="#000", light="#fff", omitsize=True)
    return format_html('<div class="qr-code" role="img" aria-label="{}">{}</div>', label, SafeString(svg))


@register.filter
def times(count: int) -> range:
    return range(count)
