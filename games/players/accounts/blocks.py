"""Players who would rather not meet. The one who is blocked is never told."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest
from games.players.models import Block, Player
from games.players.signals import player_blocked


@transaction.atomic
def block(player: Player, other: Player) -> None:
    if player.pk == other.pk:
        raise BadRequest(_("You cannot block yourself."))
    _block, is_new = Block.objects.get_or_create(blocker=player, blocked=other)
    if is_new:
        player_blocked.send(Player, blocker_id=player.pk, blocked_id=other.pk)


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def blocked_by(player: Player) -> set[int]:
    return set(player.blocks.values_list("blocked_id", flat=True))


def blocked_pairs(player_ids: Iterable[int]) -> set[frozenset[int]]:
    """The pairs among these players in which either has blocked the other."""
    ids = list(player_ids)
    blocks = Block.objects.filter(blocker__in=ids, blocked__in=ids)
    return {frozenset(pair) for pair in blocks.values_list("blocker_id", "blocked_id")}


def move_blocks(guest: Player, member: Player) -> None:
    """Blocks of the guest move as well as blocks by them, or registering would shake one off."""
    blocks = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest))
    moved = []
    for old in blocks:
        blocker, blocked = (member.pk if pk == guest.pk else pk for pk in (old.blocker_id, old.blocked_id))
        if blocker != blocked:
            moved.append(Block(blocker_id=blocker, blocked_id=blocked, created_at=old.created_at))
    blocks.delete()
    Block.objects.bulk_create(moved, ignore_conflicts=True)
    for new in moved:
        player_blocked.send(Player, blocker_id=new.blocker_id, blocked_id=new.blocked_id)
