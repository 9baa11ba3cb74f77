"""Arranging a pair: one invites, the other accepts, and they stay a pair until either ends it."""

from django.core.cache import cache
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.accounts.blocks import blocked_by, blocked_pairs
from games.players.models import Player, member_named
from games.players.notices import notify
from leagues.ranked.models import Cause, Partnership
from leagues.ranked.tickets import drop, queue_lock

_QUIET_SECONDS = 3600  # inviting someone again and again must not flood their notices


def partner_of(player: Player) -> Player | None:
    pairing = Partnership.objects.filter(player=player, accepted=True).select_related("partner").first()
    return pairing.partner if pairing else None


def invite(player: Player, name: str) -> None:
    """This replaces any earlier invitation. Two who invite each other are a pair."""
    invited = member_named(name)
    if invited is None or not invited.is_active:
        raise NotFound(_("No member is called %(name)s.") % {"name": name})
    if invited == player:
        raise BadRequest(_("You cannot be your own partner."))
    with queue_lock():
        _require_single(player)
        require_no_block(player, invited)
        # Nobody is told that they are blocked: their invitation stands, and is never shown.
        welcome = not blocked_pairs([player.pk, invited.pk])
        if welcome and Partnership.objects.filter(player=invited, partner=player).exists():
            _pair(player, invited)
            return
        Partnership.objects.update_or_create(player=player, defaults={"partner": invited, "created_at": timezone.now()})
    if welcome and cache.add(f"ranked-invitation:{player.pk}:{invited.pk}", True, _QUIET_SECONDS):
        tell(invited, _("%(name)s invites you to play rated as a pair."), about=player)


def accept_invitation(player: Player, inviter_id: int) -> None:
    with queue_lock():
        invitation = Partnership.objects.filter(player=inviter_id, partner=player).select_related("player").first()
        if invitation is None:
            raise NotFound(_("That invitation is no longer open."))
        if not invitation.accepted:
            _require_single(player)
            require_no_block(player, invitation.player)
            _pair(player, invitation.player)


def decline_invitation(player: Player, inviter_id: int) -> None:
    with queue_lock():
        invitations = Partnership.objects.filter(player=inviter_id, partner=player, accepted=False)
        if invitation := invitations.select_related("player").first():
            invitations.delete()
            tell(invitation.player, _("%(name)s declined to play rated as a pair."), about=player)


def split_up(player: Player) -> None:
    """End the player's pair, or withdraw their invitation."""
    with queue_lock():
        if partner := partner_of(player):
            drop([player.pk], None, Cause.PARTNER_LEFT)
            # The same words after a block, a ban or a deletion, none of which is the partner's to know.
            notify(partner, _("Your rated partner has split up your pair."), reverse("ranked"))
        Partnership.objects.filter(Q(player=player) | Q(partner=player, accepted=True)).delete()


def part_from(player_id: int, other_id: int) -> None:
    """Split up, or withdraw the invitation, if it is with this other."""
    with queue_lock():
        if wish := Partnership.objects.filter(player=player_id, partner=other_id).select_related("player").first():
            split_up(wish.player)


def tell(player: Player, text: str, about: Player) -> None:
    notify(player, text % {"name": about.marked}, reverse("ranked"))


def require_no_block(player: Player, other: Player) -> None:
    """Only the player's own block is a reason that they may be given."""
    if other.pk in blocked_by(player):
        raise Forbidden(_("You have blocked %(name)s.") % {"name": other.name})


def _require_single(player: Player) -> None:
    if partner_of(player):
        raise Refused(_("You already have a partner. Split up first."))


def _pair(player: Player, inviter: Player) -> None:
    drop([player.pk, inviter.pk], None, None)  # they were queueing alone, if at all
    for one, other in (player, inviter), (inviter, player):
        Partnership.objects.update_or_create(player=one, defaults={"partner": other, "accepted": True})
    tell(inviter, _("%(name)s accepted, and is your rated partner."), about=player)
