"""The table's "People" dialog: who is here, muting them, and the host's controls."""

from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.tables.play.moves import seat_or_refuse
from games.tables.seats import chat, hosting
from games.tables.seats.seating import allows_latecomers
from games.tables.state import Occupant
from games.tables.storage.store import load
from games.tables.web.commands import known_player


class Row(NamedTuple):
    seat: int
    name: str
    team: int | None
    occupant: Occupant
    is_offered: bool
    is_promised: bool


class PeopleForm(forms.Form):
    do = forms.CharField()
    seat = forms.IntegerField(required=False, min_value=0)
    other = forms.IntegerField(required=False, min_value=0)  # a seat to swap with, or a player


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def people(request: HttpRequest, table_id: str) -> HttpResponse:
    player, refusal = known_player(request), ""
    seat_or_refuse(load(table_id), player)
    if request.method == "POST":
        try:
            _carry_out(PeopleForm(request.POST), table_id, player)
        except Refused as refused:
            refusal = str(refused)
    state = load(table_id)
    rules, silenced, handovers = state.rules, chat.silenced_by(player), dict(state.handovers)
    teams = [rules.side_of(seat) + 1 if rules.team_size > 1 else None for seat in range(rules.players)]
    rows = [
        Row(seat, name, teams[seat], state.seats[seat], seat in handovers, handovers.get(seat) is not None)
        for seat, name in enumerate(state.names)
    ]
    context = {
        "table_id": table_id,
        "rows": rows,
        "gone": [other for other in chat.company_of(table_id, player) if state.seat_of(other.pk) is None],
        "silenced": silenced,
        "own_seat": state.seat_of(player.pk),
        "host_seat": state.seat_of(state.host_id),
        "is_host": state.host_id == player.pk and not state.is_over,
        "status": state.status,
        "spectators": state.spectators,
        "allows_latecomers": allows_latecomers(state),
        "refusal": refusal,
    }
    return render(request, "tables/people.html", context)


def _carry_out(form: PeopleForm, table_id: str, player: Player) -> None:
    match form.cleaned_data if form.is_valid() else {}:
        case {"do": "mute" | "unmute" as do, "other": int(player_id)}:
            chat.set_muted(table_id, player, player_id, do == "mute")
        case {"do": "swap", "seat": int(seat), "other": int(other)}:
            hosting.swap_seats(table_id, player, seat, other)
        case {"do": "remove", "seat": int(seat), "other": player_id}:
            hosting.remove(table_id, player, seat, player_id)
        case {"do": "offer" | "withdraw" as do, "seat": int(seat)}:
            hosting.offer_seat(table_id, player, seat, do == "offer")
        case {"do": "allow-spectators" | "bar-spectators" as do}:
            hosting.set_spectators(table_id, player, do == "allow-spectators")
        case _:
            raise BadRequest(_("That is not something that can be done here."))
