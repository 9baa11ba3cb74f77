"""Telling a friend of a table."""

from contextlib import suppress

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Rules
from games.friends.friendships import Relation, relation, taking_turns
from games.friends.models import Invitation
from games.live import limits
from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.players.notices import notify
from games.tables.models import Status
from games.tables.play.moves import seat_or_refuse
from games.tables.play.opening import open_table
from games.tables.seats.watching import may_watch
from games.tables.state import Occupant, Person, TableState
from games.tables.storage.store import load


def may_invite(state: TableState, player: Player) -> bool:
    with suppress(Refused):
        _require_inviter(state, player)
        return True
    return False


def invite(table_id: str, player: Player, friend: Player) -> None:
    """A friend is told of a table once, however many of its players ask them."""
    with taking_turns(player.pk, friend.pk) as members:
        state = load(table_id)
        _require_inviter(state, player)
        require_friend(player, friend, members)
        if state.seat_of(friend.pk) is not None:
            raise Refused(_("%(name)s is already at this table.") % {"name": friend.name})
        send(state, player, friend)


def play_with(player: Player, friend: Player) -> str:
    """Invite the friend to a new classic table, and return its id. While that table waits, asking again finds it."""
    with taking_turns(player.pk, friend.pk) as members:
        require_friend(player, friend, members)
        waiting = Invitation.objects.filter(
            sender=player, friend=friend, seat=None, table__status=Status.WAITING, table__seats__player=player
        )
        if earlier := waiting.order_by("id").last():
            return earlier.table_id
        host, rules = Person.of(player), Rules()
        state = open_table(rules, [Occupant(host), *[Occupant()] * (rules.players - 1)], host)
        send(state, player, friend)
        return state.id


def waiting_table(player: Player) -> TableState | None:
    """The newest table at which the player sits waiting for others. "Invite" means this one on other pages."""
    seats = player.seats.filter(table__status=Status.WAITING, table__duplicate=False)
    table_id = seats.order_by("-table__created_at").values_list("table_id", flat=True).first()
    return load(table_id) if table_id else None


def _require_inviter(state: TableState, player: Player) -> None:
    seat_or_refuse(state, player)
    if state.is_over:
        raise Refused(_("This table has closed."))
    if not state.terms.spectators or not may_watch(state, None):
        raise Refused(_("This table is for its own players only."))


def require_friend(player: Player, friend: Player, members: set[int]) -> None:
    # A block ends a friendship, so someone who is blocked gets the very answer of someone who was unfriended.
    if friend.pk not in members or relation(player, friend) != Relation.FRIENDS:
        raise Forbidden(_("You can invite only your friends."))


def send(state: TableState, player: Player, friend: Player, seat: int | None = None) -> None:
    """With a seat it is a challenge, whose notice leads to a page that asks for an answer."""
    _invitation, is_new = Invitation.objects.get_or_create(
        table_id=state.id, friend=friend, defaults={"sender": player, "seat": seat}
    )
    if is_new:
        limits.spend("invitations", player.pk)  # its refusal undoes the row, and any table opened for it
        page = "table" if seat is None else "table-challenge"
        notify(friend, _wording(state, player, seat) % {"name": player.marked}, reverse(page, args=[state.id]))


def _wording(state: TableState, player: Player, seat: int | None) -> str:
    if seat is None:
        waiting = state.status == Status.WAITING or state.handovers
        return _("%(name)s invites you to play.") if waiting else _("%(name)s invites you to watch a game.")
    if state.seat_of(player.pk) in state.rules.partners_of(seat):
        return _("%(name)s asks you to be their partner in a casual game.")
    return _("%(name)s challenges you to a casual game.")
