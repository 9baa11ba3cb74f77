"""Asking, accepting and parting. Every change to a pair takes its turn, so each is safe to repeat or to race."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.friends.models import Friendship
from games.live import limits
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.mentions import unmarked
from games.players.models import Player
from games.players.notices import notify


class Relation(StrEnum):
    """As one of the two sees it."""

    NONE = "none"
    SENT = "sent"
    RECEIVED = "received"
    FRIENDS = "friends"


def relation(player: Player, other: Player) -> Relation:
    return seen_by(player, between(player.pk, other.pk).first())


def seen_by(player: Player, row: Friendship | None) -> Relation:
    if row is None:
        return Relation.NONE
    if row.accepted_at:
        return Relation.FRIENDS
    if row.asker_id == player.pk:
        return Relation.SENT
    return Relation.NONE if row.swallowed else Relation.RECEIVED


def between(one_id: int, other_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=one_id, asked=other_id) | Q(asker=other_id, asked=one_id))


def involving(player: Player) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=player) | Q(asked=player))


@contextmanager
def taking_turns(one_id: int, other_id: int, *more: int) -> Iterator[set[int]]:
    """Yields those who are members in good standing. It locks the players, as the pair may have no row."""
    with transaction.atomic():
        players = Player.objects.filter(pk__in=[one_id, other_id, *more]).order_by("pk")
        yield {player.pk for player in players.select_for_update(no_key=True) if player.has_profile}


def ask(player: Player, other: Player) -> Relation:
    """Asking someone who has already asked you makes you friends."""
    if player.pk == other.pk:
        raise BadRequest(_("That is your own name."))
    with taking_turns(player.pk, other.pk) as members:
        _require_members(player, other, members)
        if player.blocks.filter(blocked=other).exists():
            raise Refused(_("You have blocked %(name)s. Unblock them in your settings first.") % {"name": other.name})
        if (row := between(player.pk, other.pk).first()) is None:
            _send_request(player, other)
            return Relation.SENT
        if row.asked_id == player.pk and not row.accepted_at:
            _befriend(row, player, other)
        return seen_by(player, row)


def accept(player: Player, other: Player) -> None:
    with taking_turns(player.pk, other.pk) as members:
        _require_members(player, other, members)
        row = between(player.pk, other.pk).first()
        if row and seen_by(player, row) == Relation.RECEIVED:
            _befriend(row, player, other)
        elif seen_by(player, row) != Relation.FRIENDS:
            raise Refused(_("%(name)s has no request waiting for you.") % {"name": other.name})


def end(player: Player, other: Player, expected: Relation) -> None:
    """Cancel, decline or unfriend, and tell nobody. `expected` keeps a late "Cancel" from ending a new friendship."""
    with taking_turns(player.pk, other.pk):
        found = relation(player, other)
        if found == Relation.NONE:
            return
        if found != expected:
            raise Refused(_("Things have changed between you and %(name)s. Look again.") % {"name": other.name})
        between(player.pk, other.pk).delete()


def _require_members(player: Player, other: Player, members: set[int]) -> None:
    if player.pk not in members:
        raise Forbidden(_("Register to add friends."))
    if other.pk not in members:
        raise NotFound(_("No member has that name."))


def _send_request(player: Player, other: Player) -> None:
    limits.spend("friend-requests", player.pk)
    swallowed = other.blocks.filter(blocked=player).exists()
    Friendship.objects.create(asker=player, asked=other, swallowed=swallowed)
    text = _("%(name)s would like to be your friend.") % {"name": player.marked}
    # Cancelling and asking again must not be a way to ring someone's bell over and over.
    if not swallowed and not other.notices.filter(text=unmarked(text), is_read=False).exists():
        notify(other, text, reverse("friends"))


def _befriend(row: Friendship, player: Player, asker: Player) -> None:
    row.accepted_at, row.swallowed = timezone.now(), False
    row.save(update_fields=["accepted_at", "swallowed"])
    notify(asker, _("%(name)s is now your friend.") % {"name": player.marked}, reverse("friends"))
