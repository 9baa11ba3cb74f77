"""Who is calling the API. Cookies count for nothing here, so no other site can call it for a player."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Schema
from ninja.security import HttpBearer

from games.live import limits
from games.live.refusals import BadRequest
from games.players.accounts.guests import create_guest
from games.players.accounts.identity import note_seen
from games.players.accounts.tokens import create_token, token_owner
from games.players.models import Player

router = Router(tags=["players"])


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if player := token_owner(token):
            note_seen(player)
        return player


bearer = Bearer()
anyone = [bearer, lambda request: "Authorization" not in request.headers]


def caller(request: HttpRequest) -> Player | None:
    player = getattr(request, "auth", None)
    return player if isinstance(player, Player) else None


class NewGuest(Schema):
    name: str


class NewToken(Schema):
    token: str


@router.post("guests", response=NewToken, auth=None)
@transaction.atomic
def guests(request: HttpRequest, body: NewGuest) -> NewToken:
    """A token for a new guest. Members make theirs in Settings."""
    limits.spend_by_address("guests", request)
    try:
        return NewToken(token=create_token(create_guest(body.name), "guest"))
    except ValidationError as error:
        raise BadRequest(error.messages[0]) from error
