"""Players who have not registered."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.players.accounts.blocks import move_blocks
from games.players.models import Player, member_named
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
    chosen = guest.chosen_preferences() | member.chosen_preferences()
    vars(member).update(chosen)
    member.save(update_fields=chosen)
    move_blocks(guest, member)
    guest.notices.update(player=member)
    guest_claimed.send(Player, guest=guest, member=member)
