"""Shutting a player out and letting them back. Who may do so, and the log of it, are the moderation app's."""

from datetime import UTC, datetime
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.players.accounts.identity import reopen_sockets
from games.players.models import Player
from games.players.signals import player_withdrawn


@transaction.atomic
def shut_out(player: Player, reason: str, until: datetime | None) -> None:
    player.is_active, player.ban_reason, player.banned_until = False, reason, until
    player.save(update_fields=["is_active", "ban_reason", "banned_until"])
    player_withdrawn.send(Player, player=player)
    transaction.on_commit(partial(reopen_sockets, player))


def let_back(players: QuerySet[Player]) -> int:
    return players.exclude(ban_reason="").update(is_active=True, ban_reason="", banned_until=None)


def lift_served_bans() -> int:
    return let_back(Player.objects.filter(banned_until__lte=timezone.now()))


def is_still_banned(player: Player) -> bool:
    """For someone who is logging in, and should not wait for the task that lifts bans."""
    if player.is_banned:
        lift_served_bans()
        player.refresh_from_db()
    return player.is_banned


def ban_sentence(player: Player) -> str:
    if player.banned_until is None:
        return _("You are banned for good. The reason: %(reason)s") % {"reason": player.ban_reason}
    return _("You are banned until %(time)s UTC. The reason: %(reason)s") % {
        "time": date_format(player.banned_until.astimezone(UTC), "F j, Y, g:i A"),
        "reason": player.ban_reason,
    }
