from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.players.accounts.bans import ban_sentence
from games.players.accounts.identity import banned_player
from games.players.models import Player
from games.players.notices import unread_count
from games.players.preferences import DEFAULTS
from games.players.web.forms import PreferencesForm

register = template.Library()
register.filter("unread_count", unread_count)


@register.filter
def has_blocked(player: Player | None, other: Player) -> bool:
    return bool(player and player.blocks.filter(blocked=other).exists())


@register.filter
def ban_of_visitor(request: HttpRequest | str) -> str:
    player = banned_player(request) if isinstance(request, HttpRequest) else None  # the 500 page has no request
    return ban_sentence(player) if player else ""


@register.simple_tag
def preference_attributes(player: Player | None) -> SafeString:
    """For the page's root element, where the styles and scripts read them."""
    values = {name: getattr(player, name) if player else default for name, default in DEFAULTS.items()}
    del values["avatar"]
    attributes = {f"data-{name.replace('_', '-')}": value for name, value in values.items()}
    return SafeString(flatatt(attributes))


@register.inclusion_tag("players/preferences.html", takes_context=True)
def preferences_form(context: template.Context, player: Player | None) -> dict[str, object]:
    return {"form": PreferencesForm(instance=player or None), "csrf_token": context.get("csrf_token")}


@register.simple_tag
def google_sign_in() -> bool:
    return settings.GOOGLE_SIGN_IN
