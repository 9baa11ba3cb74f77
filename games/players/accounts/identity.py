"""Who is behind a request or a socket: the member who is logged in, or else the guest named in the session.

Guests stay outside django.contrib.auth, so nothing that asks for a login can let one in by mistake.
"""

import re
from copy import copy
from datetime import timedelta
from functools import partial
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.live import limits
from games.live.broadcast import broadcast
from games.live.consumer import TRY_AGAIN
from games.live.database import Together
from games.live.outages import OUTAGES, raise_unless_outage
from games.players.accounts.guests import create_guest
from games.players.models import Player
from games.players.notices import player_group

GUEST_KEY = "guest"
PROOF_KEY = "banned"
_PROOF_LASTS = timedelta(minutes=15)
_WELL_FORMED_KEY = re.compile(r"[a-z0-9]{32}")
_SEEN_EVERY = timedelta(seconds=30)


def current_player(request: HttpRequest) -> Player | None:
    if not hasattr(request, "user"):  # refused before it was looked at, as an unknown host name is
        return None
    if isinstance(request.user, Player):
        return note_seen(request.user)
    if not hasattr(request, "_guest"):
        request._guest = session_guest(request)  # type: ignore[attr-defined]
    guest: Player | None = request._guest  # type: ignore[attr-defined]
    return guest and note_seen(guest)


def note_seen(player: Player) -> Player:
    now = timezone.now()
    if now - player.last_seen > _SEEN_EVERY:
        player.last_seen = now
        Player.objects.filter(pk=player.pk).update(last_seen=now)
    return player


def banned_player(request: HttpRequest) -> Player | None:
    """Who this browser would be, but for a ban."""
    if not hasattr(request, "user") or current_player(request):
        return None
    player_id = request.session.get(SESSION_KEY) or request.session.get(GUEST_KEY)
    return Player.objects.filter(pk=player_id).exclude(ban_reason="").first() if player_id else None


def account_holder(request: HttpRequest) -> Player | None:
    """Whose data this browser may download or delete. A ban does not take that away."""
    player_id, password_hash, until = request.session.get(PROOF_KEY) or (0, "", 0)
    if until > timezone.now().timestamp():
        return _with_password(Player.objects.filter(pk=player_id).first(), password_hash)
    if player := current_player(request):
        return player
    player = banned_player(request)
    return player if player and player.is_guest else _with_password(player, request.session.get(HASH_SESSION_KEY, ""))


def note_proof(request: HttpRequest, member: Player) -> None:
    """A banned member has shown who they are. That is no login, and only `account_holder` heeds it."""
    request.session.cycle_key()
    request.session[PROOF_KEY] = member.pk, member.get_session_auth_hash(), (timezone.now() + _PROOF_LASTS).timestamp()


def _with_password(member: Player | None, password_hash: str) -> Player | None:
    """Django makes this check, that the password has not changed since, only for those who may log in."""
    return member if member and constant_time_compare(password_hash, member.get_session_auth_hash()) else None


def logged_in(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    assert isinstance(request.user, Player)
    return request.user


def player_or_new_guest(request: HttpRequest, name: str | None = None) -> Player:
    if player := current_player(request):
        return player
    if banned_player(request):
        raise PermissionDenied  # the page's header says why
    limits.spend_by_address("guests", request)
    guest = request._guest = create_guest(name)  # type: ignore[attr-defined]
    request.session.cycle_key()
    request.session[GUEST_KEY] = guest.pk
    return guest


def player_named(request: HttpRequest, name: str | None) -> Player:
    """The player, who if a guest goes by `name` from now on. The name must have been cleaned."""
    player = player_or_new_guest(request, name)
    if name and player.is_guest and player.guest_name != name:
        player.guest_name = name
        player.save(update_fields=["guest_name"])
    return player


def session_guest(request: HttpRequest) -> Player | None:
    guest_id = request.session.get(GUEST_KEY)
    return Player.objects.filter(pk=guest_id, is_guest=True, is_active=True).first() if guest_id else None


def player_context(request: HttpRequest) -> dict[str, Any]:
    return {"me": partial(current_player, request)}


def reopen_sockets(player: Player) -> None:
    """Make a player's open pages connect again, and so show afresh who they are."""
    broadcast(player_group(player.pk), {"type": "player.changed"})


class PlayerMiddleware(BaseMiddleware):
    """Puts the `player`, or None, into a socket's scope."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        try:
            player = await _player_of_session(session_key) if _WELL_FORMED_KEY.fullmatch(session_key or "") else None
        except OUTAGES as error:
            raise_unless_outage(error)
            await receive()
            await send({"type": "websocket.accept"})  # Firefox waits longer after each refused handshake
            return await send({"type": "websocket.close", "code": TRY_AGAIN})
        return await super().__call__(scope | {"player": copy(player), "session_key": session_key}, receive, send)


def _players_of_sessions(keys: set[str]) -> dict[str, Player]:
    """As `current_player` would find them."""
    stored = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {session.pk: session.get_decoded() for session in stored}
    ids = {int(data[name]) for data in sessions.values() for name in (SESSION_KEY, GUEST_KEY) if name in data}
    players = Player.objects.filter(is_active=True).in_bulk(ids)
    return {key: note_seen(player) for key, data in sessions.items() if (player := _named_in(data, players))}


def _named_in(session: dict[str, Any], active: dict[int, Player]) -> Player | None:
    if member := active.get(int(session.get(SESSION_KEY, 0))):
        return _with_password(member, session.get(HASH_SESSION_KEY, ""))
    guest = active.get(session.get(GUEST_KEY, 0))
    return guest if guest and guest.is_guest else None


_player_of_session = Together(_players_of_sessions)
