"""API tokens. They are long and random, so a fast hash keeps them as safe as a slow one would."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player, Token

MOST_TOKENS = 20


def create_token(player: Player, name: str) -> str:
    """Returns the token itself, which cannot be had again."""
    if player.tokens.count() >= MOST_TOKENS:
        raise Refused(_("You have %(most)d tokens already. Revoke one first.") % {"most": MOST_TOKENS})
    secret = f"spades_{secrets.token_urlsafe(32)}"
    player.tokens.create(name=name, digest=_digest(secret))
    return secret


@transaction.atomic
def create_named_token(player: Player, name: str) -> str:
    """A name is used once, so a form that is sent again makes no second token."""
    Player.objects.select_for_update().get(pk=player.pk)
    if player.tokens.filter(name=name).exists():
        text = _("You already have a token called “%(name)s”. If you did not copy it, revoke it and make another.")
        raise Refused(text % {"name": name})
    return create_token(player, name)


def token_owner(secret: str) -> Player | None:
    token = Token.objects.filter(digest=_digest(secret), player__is_active=True).select_related("player").first()
    return token.player if token else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
