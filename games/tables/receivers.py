"""What happens at a player's tables when something happens to their account."""

from functools import partial
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from games.live.broadcast import broadcast
from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import (
    data_requested,
    guest_claimed,
    player_erased,
    player_withdrawn,
    preferences_saved,
    summonses_requested,
)
from games.tables.models import LIVE, By, ChatLine, Kind, Move, Seat, Table, UsualGame
from games.tables.play.opening import set_seat
from games.tables.seats import asking, chat
from games.tables.seats.leaving import leave
from games.tables.signals import erasing_chat
from games.tables.state import MoveEntry, Person
from games.tables.storage.codec import state_of
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import forget_rules_name, secrets_released
from games.tables.storage.store import Draft, change, company_group
from games.tables.terms import KINDS


@receiver(guest_claimed)
def move_seats_to_member(guest: Player, member: Player, **kwargs: Any) -> None:
    for table_id in list(guest.seats.order_by("table_id").values_list("table_id", flat=True)):
        change(table_id, partial(_hand_over, guest.pk, Person.of(member)))


@receiver(guest_claimed)
def move_chat_and_promised_seats(guest: Player, member: Player, **kwargs: Any) -> None:
    guest.chat_lines.update(player=member)
    chat.copy_mutes(guest, member)
    promised = Move.objects.filter(player=guest, kind=Kind.HANDOVER, table__status__in=LIVE)
    for table_id in set(promised.values_list("table_id", flat=True)):
        change(table_id, partial(_pass_on_promise, guest.pk, Person.of(member)))


def _pass_on_promise(guest_id: int, member: Person, draft: Draft) -> None:
    for seat, player_id in draft.state.handovers:
        if player_id == guest_id:
            draft.add(MoveEntry(Kind.HANDOVER, By.SITE, seat, member, "open"))


@receiver(guest_claimed)
def move_removals(guest: Player, member: Player, **kwargs: Any) -> None:
    """Or registering would undo one."""
    removal = MoveEntry(Kind.REMOVE, person=Person.of(member))
    removed = Move.objects.filter(player=guest, kind=Kind.REMOVE, table__status__in=LIVE)
    for table_id in sorted(set(removed.values_list("table_id", flat=True))):
        change(table_id, lambda draft: draft.add(removal))


@receiver(guest_claimed)
def move_requests_for_seats(guest: Player, member: Player, **kwargs: Any) -> None:
    asking.follow_guest(guest, member)


@receiver(guest_claimed)
def move_saved_rules(guest: Player, member: Player, **kwargs: Any) -> None:
    guest.saved_rules.exclude(name__in=list(member.saved_rules.values_list("name", flat=True))).update(player=member)


@receiver(guest_claimed)
def move_usual_game(guest: Player, member: Player, **kwargs: Any) -> None:
    """As with preferences, what the member has chosen stands."""
    if game := UsualGame.objects.filter(player=guest).values("rules", "rules_name", "bot").first():
        UsualGame.objects.get_or_create(player=member, defaults=game)
        UsualGame.objects.filter(player=guest).delete()


@receiver(player_erased)
def drop_what_is_personal(player: Player, **kwargs: Any) -> None:
    erasing_chat.send(ChatLine, lines=player.chat_lines.all())
    player.chat_lines.all().delete()
    player.mutes.all().delete()
    player.saved_rules.all().delete()
    UsualGame.objects.filter(player=player).delete()
    forget_rules_name(Table.objects.filter(moves__player=player, moves__kind=Kind.HOST))


def _hand_over(guest_id: int, member: Person, draft: Draft) -> None:
    state = draft.state
    seat = state.seat_of(guest_id)
    if seat is None or state.seat_of(member.id) is not None:  # one person holds one seat
        return
    set_seat(draft, seat, state.seats[seat]._replace(person=member), By.SITE)
    if state.host_id == guest_id:
        draft.add(MoveEntry(Kind.HOST, person=member))


@receiver(preferences_saved)
def tell_live_tables(player: Player, **kwargs: Any) -> None:
    for table_id in player.seats.filter(table__status__in=LIVE).values_list("table_id", flat=True):
        broadcast(company_group(table_id), {"type": "people.changed"})


@receiver(summonses_requested)
def tables_not_yet_visited(player_ids: set[int], **kwargs: Any) -> dict[int | None, str]:
    kinds = [kind for kind, terms in KINDS.items() if terms.summons]
    seats = Seat.objects.filter(player__in=player_ids, seen_at=None, table__status__in=LIVE, table__kind__in=kinds)
    return {pk: reverse("table", args=[table_id]) for pk, table_id in seats.values_list("player", "table")}


@receiver(player_withdrawn)
def leave_live_tables(player: Player, **kwargs: Any) -> None:
    live = player.seats.filter(table__status__in=LIVE).order_by("table_id")
    for table_id in list(live.values_list("table_id", flat=True)):
        leave(table_id, player)


@receiver(data_requested)
def export_games(player: Player, **kwargs: Any) -> dict[str, Any]:
    tables = Table.objects.filter(seats__player=player).order_by("created_at")
    gather = kwargs.get("gather", list)
    return {
        "games": gather(_exported(table, player) for table in in_batches(tables)),
        "saved_rules": list(player.saved_rules.values("name", "rules")),
        "usual_game": UsualGame.objects.filter(player=player).values("rules_name", "rules", "bot").first(),
        "chat": gather(in_batches(player.chat_lines.values("table", "text", "at"))),
        "mutes": [mute.muted.name for mute in player.mutes.select_related("muted")],
    }


def _exported(table: Table, player: Player) -> dict[str, Any]:
    # Prefetched seats would make cycles with their tables, which pile up between the rare full collections.
    state = state_of(table, table.seats.select_related("player"))
    return {
        "id": table.pk,
        "created_at": table.created_at,
        "status": table.status,
        "seat": state.seat_of(player.pk),
        "players": state.names,
        "record": record_of(table) if secrets_released(table) else None,
    }
