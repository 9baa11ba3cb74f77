"""Players who have not registered."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.accounts.blocks import move_blocks
from games.players.models import Block, Player, member_named
from games.players.names import tidy_guest_name
from games.players.signals import guest_claimed


def clean_guest_name(name: str) -> str:
    name = tidy_guest_name(name)
    if member_named(name):
        raise ValidationError(_("A member has that name. Choose another, or log in if it is yours."))
    return name


def create_guest(name: str | None = None) -> Player:
    # The colon keeps these usernames apart from members', which cannot hold one.
    return Player.objects.create_user(
        f"guest:{secrets.token_hex(12)}",
        is_guest=True,
        guest_name=_("Guest %(number)d") % {"number": 1000 + secrets.randbelow(9000)}
        if name is None
        else clean_guest_name(name),
    )


@transaction.atomic
def claim_guest(guest: Player, member: Player) -> None:
    """Give a member the games, blocks, notices and preferences of the guest that they were until now."""
    _copy_preferences(guest, member)
    move_blocks(guest, member)
    guest.notices.update(player=member)
    guest_claimed.send(Player, guest=guest, member=member)


def take_after(guest: Player, other: Player) -> None:
    """`other` is the same guest in another browser, so changing browsers must not shake off a block."""
    _copy_preferences(guest, other)
    blocks = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)).exclude(Q(blocker=other) | Q(blocked=other))
    copies = [
        Block(blocker=other, blocked_id=blocked) if blocker == guest.pk else Block(blocker_id=blocker, blocked=other)
        for blocker, blocked in blocks.values_list("blocker", "blocked")
    ]
    Block.objects.bulk_create(copies, ignore_conflicts=True)


def _copy_preferences(guest: Player, other: Player) -> None:
    chosen = guest.chosen_preferences() | other.chosen_preferences()
    vars(other).update(chosen)
    other.save(update_fields=chosen)
