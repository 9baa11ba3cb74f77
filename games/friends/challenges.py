"""A casual challenge: a table for two pairs, and invitations to it that each name a seat."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.friends.friendships import taking_turns
from games.friends.invitations import require_friend, send
from games.friends.models import Invitation
from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.players.notices import notify
from games.tables.choosing.usual import Usual, usual_game
from games.tables.models import Status
from games.tables.play.opening import open_table
from games.tables.seats.leaving import leave
from games.tables.seats.seating import sit
from games.tables.state import Occupant, Person
from games.tables.storage.store import load

BOT, OPEN = "bot", "open"  # what a partner's seat may be given to, besides a friend


class Lineup(NamedTuple):
    """Names by side, for someone who is challenged. A seat that is for nobody in particular has none."""

    partner: str
    opponents: list[str]


def game_of(player: Player) -> Usual:
    """Their usual game, unless that is not for two pairs."""
    game = usual_game(player)
    return game if (game.rules.players, game.rules.team_size) == (4, 2) else Usual(bot=game.bot)


def challenge(player: Player, friend: Player, partner: Player | str = BOT, their_partner: Player | str = BOT) -> str:
    """Returns the table's id. Until the friend has answered, asking again finds the same one."""
    wanted = {1: friend, 2: partner, 3: their_partner}
    invited = {seat: who for seat, who in wanted.items() if isinstance(who, Player)}
    if len(set(invited.values())) < len(invited):
        raise BadRequest(_("Nobody can have two seats. Choose someone else for one of them."))
    with taking_turns(player.pk, *(other.pk for other in invited.values())) as members:
        for other in invited.values():
            require_friend(player, other, members)
        if earlier := unanswered(player, friend):
            return earlier.table_id
        host, game = Person.of(player), game_of(player)
        seats = [Occupant(host), *(Occupant(bot=game.bot if who == BOT else "") for who in wanted.values())]
        state = open_table(game.rules, seats, host, rules_name=game.name)
        for seat, other in invited.items():
            send(state, player, other, seat)
        return state.id


def unanswered(player: Player, friend: Player) -> Invitation | None:
    return _standing().filter(sender=player, friend=friend, seat=1).exclude(table__seats__player=friend).last()


def waiting_for(table_id: str, player: Player) -> Invitation | None:
    return _standing().filter(table=table_id, friend=player).select_related("sender").first()


def lineup(invitation: Invitation) -> Lineup:
    state, own = load(invitation.table_id), invitation.seat or 0
    others = _standing().filter(table=state.id).values_list("seat", "friend__username")
    meant = {seat: name for seat, name in others if name not in state.names}
    names = [
        _("%(name)s (a bot)") % {"name": name} if state.seats[seat].bot else name or meant.get(seat, "")
        for seat, name in enumerate(state.names)
    ]
    return Lineup(names[(own + 2) % 4], [names[(own + 3) % 4], names[(own + 1) % 4]])


def accept(table_id: str, player: Player) -> None:
    """An invitation holds no seat, so if theirs has been taken they get another that is open."""
    state = load(table_id)
    if state.seat_of(player.pk) is not None:
        return
    invitation = waiting_for(table_id, player)
    free = [seat for seat, occupant in enumerate(state.seats) if occupant.is_open]
    if invitation is None or not free:
        raise Refused(_("That challenge is no longer open."))
    sit(table_id, player, invitation.seat if invitation.seat in free else free[0])


@transaction.atomic
def decline(table_id: str, player: Player) -> None:
    """The table stays, for the challenger to fill the seat or leave."""
    invitation = waiting_for(table_id, player)
    if invitation and load(table_id).seat_of(player.pk) is None and invitation.delete()[0]:
        text = _("%(name)s declined your challenge.") % {"name": player.marked}
        notify(invitation.sender, text, reverse("table", args=[table_id]))


@transaction.atomic
def withdraw(table_id: str, player: Player) -> None:
    if _standing().filter(table=table_id, sender=player).delete()[0]:
        with suppress(Refused):  # a second press has left already
            leave(table_id, player)


def _standing() -> QuerySet[Invitation]:
    """A challenge ends when its game starts, its table closes or its sender gets up."""
    return Invitation.objects.filter(
        seat__isnull=False, table__status=Status.WAITING, table__seats__player=F("sender")
    ).order_by("id")
