"""The buttons of the table page that are not moves. Each is a plain POST that leads back to a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games.live.htmx import HtmxRequest
from games.live.refusals import Forbidden, NotFound, Refused, TooMany
from games.players.accounts.identity import current_player, player_named
from games.players.models import Player
from games.players.web.throttling import rate_limited
from games.tables.choosing import usual
from games.tables.models import Status
from games.tables.play import hints, opening, the_rest, undoing
from games.tables.play.dealing import deal_early, look_for
from games.tables.play.moves import Actor, Stale, make_move, read_move, read_turn
from games.tables.seats import leaving, seating
from games.tables.storage.store import change, load
from games.tables.web.forms import SitForm
from games.tables.web.views import table_page
from games.tables.wording import cards, reasons

Command = Callable[..., HttpResponse | None]


def table_command(command: Command) -> Callable[..., HttpResponse]:
    """Shows a refusal to the person, and goes back to the table unless the command leads elsewhere."""

    @wraps(command)
    def view(request: HtmxRequest, table_id: str, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":  # an address copied from the browser after a form's error
            return redirect("table", table_id)
        try:
            if response := command(request, table_id, **kwargs):
                return response
            if request.htmx:
                return HttpResponse(status=204)  # the socket brings the change
        except NotFound as error:
            raise Http404 from error
        except TooMany:
            raise
        except Refused as refusal:
            messages.error(request, str(refusal))
            if request.htmx:
                return HttpResponseClientRefresh()
        return redirect("table", table_id)

    return view


def known_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Forbidden(_("You have no seat at this table."))


@table_command
def move(request: HttpRequest, table_id: str) -> None:
    """For a page whose scripts have not loaded."""
    turn, action = read_move(request.POST.get("turn"), request.POST.get("action"))
    make_move(table_id, Actor.person(known_player(request).pk), turn, action)


@table_command
def undo(request: HttpRequest, table_id: str) -> None:
    with suppress(Stale):  # a second tap, and the page is about to show what the first did
        undoing.undo(table_id, known_player(request), read_turn(request.POST.get("turn")))


@table_command
def take_the_rest(request: HttpRequest, table_id: str) -> None:
    with suppress(Stale):
        the_rest.take_the_rest(table_id, known_player(request), read_turn(request.POST.get("turn")))


@table_command
def sit(request: HttpRequest, table_id: str, seat: int) -> HttpResponse | None:
    load(table_id)  # make no guest for a table that is not there
    form = SitForm(request.POST, player=current_player(request))
    if not form.is_valid():
        return table_page(request, table_id, form)
    player = player_named(request, form.cleaned_data.get("name"))
    usual.remember_table(player, seating.sit(table_id, player, seat))
    return None


@table_command
def start(request: HttpRequest, table_id: str) -> None:
    player, level = known_player(request), request.POST.get("level") or opening.DEFAULT_BOT
    usual.remember_table(player, seating.start_with_bots(table_id, player, level))


@table_command
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    leaving.leave(table_id, known_player(request))
    return redirect("home")


def _button(service: Callable[[str, Player], object]) -> Callable[..., HttpResponse]:
    @table_command
    def press(request: HttpRequest, table_id: str) -> None:
        service(table_id, known_player(request))

    return press


take_back = _button(leaving.take_back)
resign = _button(leaving.resign)
play_on = _button(leaving.play_on)
claim = _button(leaving.claim_win)


@rate_limited("tables-address")
@table_command
def rematch(request: HttpRequest, table_id: str) -> HttpResponse:
    state = seating.rematch(table_id, known_player(request))
    if state.status == Status.WAITING:
        messages.info(request, _("The others have been asked to play again."))
    return redirect("table", state.id)


@table_command
def next_hand(request: HttpRequest, table_id: str) -> None:
    change(table_id, partial(deal_early, player_id=known_player(request).pk))


@table_command
def always_look(request: HttpRequest, table_id: str) -> None:
    player = known_player(request)
    Player.objects.filter(pk=player.pk).update(always_look=True)
    change(table_id, partial(look_for, player_id=player.pk))


@rate_limited("hints", "hints-address")
@table_command
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    state = load(table_id)
    advice = hints.hint_for(state, known_player(request))
    context = {"action": advice.action, "advice": cards.action_name(advice.action), "is_expert": advice.is_expert}
    if found := hints.reason_for(state, advice):
        context["why"] = reasons.why_not(*found, advice.action, state.names)
    return render(request, "board/advice.html", context)
