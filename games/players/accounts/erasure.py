"""Deleting an account. The row stays, with nothing personal in it, so that other people's games stay whole."""

import logging
import secrets
from datetime import timedelta
from functools import partial

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.players.accounts.identity import reopen_sockets
from games.players.mentions import forget_in
from games.players.models import Block, Notice, Player
from games.players.preferences import DEFAULTS
from games.players.signals import player_erased, player_withdrawn

logger = logging.getLogger(__name__)

GUEST_LIFE = timedelta(days=90)
_GUESTS_A_RUN = 500  # so that a backlog never holds a worker for long


def erase(player: Player) -> None:
    _erase_first(Player.objects.filter(pk=player.pk, deleted_at=None))


def erase_unused_guests() -> None:
    unused = Player.objects.filter(is_guest=True, deleted_at=None, last_seen__lt=timezone.now() - GUEST_LIFE)
    for guest_id in list(unused.order_by("last_seen").values_list("pk", flat=True)[:_GUESTS_A_RUN]):
        try:
            _erase_first(unused.filter(pk=guest_id))
        except Exception:
            logger.exception("Guest %s was not erased", guest_id)  # one must not hold up all those behind it


@transaction.atomic
def _erase_first(players: QuerySet[Player]) -> None:
    """It takes a query so that the reason for erasing is checked again under the lock."""
    if (player := players.select_for_update(no_key=True).first()) is None:
        return
    player_withdrawn.send(Player, player=player)
    player_erased.send(Player, player=player)
    if not player.is_guest:  # a guest's name is anyone's, and too many are erased to search for each
        forget_in(Notice.objects.all(), [player.mention_key])
    _anonymise(player)
    EmailAddress.objects.filter(user=player).delete()
    SocialAccount.objects.filter(user=player).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    player.notices.all().delete()
    player.tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    admin_history = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    admin_history.filter(object_id=str(player.pk)).update(object_repr=player.name)
    transaction.on_commit(partial(reopen_sockets, player))


def _anonymise(player: Player) -> None:
    player.username = f"deleted:{secrets.token_hex(12)}"  # no member's name can hold a colon
    player.guest_name = player.time_zone = player.email = player.ban_reason = ""
    player.is_active = player.is_staff = player.is_superuser = False
    vars(player).update(DEFAULTS)
    player.last_login = player.banned_until = None
    player.deleted_at = timezone.now()
    player.set_unusable_password()
    player.save()
