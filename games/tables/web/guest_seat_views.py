"""The two ways in which a guest's seat reaches another browser: their private link, and asking the host."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.live.htmx import HtmxRequest
from games.live.refusals import BadRequest, NotFound, Refused, TooMany
from games.players.accounts.identity import current_player, player_named
from games.players.models import member_named
from games.tables.play.moves import seat_or_refuse
from games.tables.seats import asking, private_links
from games.tables.seats.passing import require_free_to_take
from games.tables.state import TableState
from games.tables.storage.store import load
from games.tables.web.commands import known_player, table_command
from games.tables.web.forms import AskForm


@table_command
def show_link(request: HttpRequest, table_id: str) -> HttpResponse:
    """The link is the address of the page that shows it, so a messenger's own "Open in browser" carries it over."""
    return redirect("private-seat", private_links.link_key(load(table_id), known_player(request)), table_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest, key: str, table_id: str) -> HttpResponse:
    state, player = load(table_id), current_player(request)
    try:
        return _open_link(request, state, key)
    except TooMany:
        raise
    except Refused as refusal:
        if isinstance(refusal, NotFound) and player and load(table_id).seat_of(player.pk) is not None:
            return redirect("table", table_id)  # they have just used it: a second press, or Back
        return render(
            request, "tables/guest_seats/dead_link.html", {"refusal": refusal, "table": state.id}, status=refusal.status
        )


def _open_link(request: HttpRequest, state: TableState, key: str) -> HttpResponse:
    guest, player = private_links.link_owner(state, key), current_player(request)
    if player and player != guest:
        require_free_to_take(state, player.pk, seat_or_refuse(state, guest))
    if request.method != "POST":  # messengers fetch links, so a GET must change nothing
        link = request.build_absolute_uri(request.path)
        context = {"table": state.id, "name": guest.name, "is_own": player == guest, "link": link}
        return render(request, "tables/guest_seats/private_link.html", context)
    if player == guest:
        renewed = private_links.link_key(private_links.end_link(state.id, key), guest)
        messages.success(request, _("This is your new link. The old one no longer works."))
        return redirect("private-seat", renewed, state.id)
    named = player_named(request, _if_free(guest.name))
    if player is None:
        return _again_with_the_cookie(request)
    private_links.move_seat(state.id, key, named)
    return redirect("table", state.id)


@table_command
def ask(request: HtmxRequest, table_id: str, seat: int) -> HttpResponse | None:
    player = current_player(request)
    form = AskForm(request.POST, player=player)
    if not form.is_valid():
        raise BadRequest(str(form.errors["name"][0]))
    name = form.cleaned_data.get("name")
    if player is None:
        guest = asking.absent_guest(load(table_id), seat)
        player_named(request, name or _if_free(guest.name))
        return _again_with_the_cookie(request)
    asking.ask(table_id, player_named(request, name), seat)
    return HttpResponseClientRefresh() if request.htmx else None  # the page's socket may not know who they now are


@require_safe
@never_cache
def wait_for_answer(request: HttpRequest, table_id: str) -> HttpResponse:
    """For someone who may not watch, and so has no socket at the table."""
    player = current_player(request)
    return HttpResponse(status=204) if player and load(table_id).ask_of(player.pk) else HttpResponseClientRefresh()


@table_command
def stop_asking(request: HttpRequest, table_id: str) -> None:
    asking.stop_asking(table_id, known_player(request).pk)


@table_command
def hand_over(request: HttpRequest, table_id: str, asker_id: int) -> None:
    asking.hand_over(table_id, known_player(request), asker_id)


@table_command
def decline(request: HttpRequest, table_id: str, asker_id: int) -> None:
    asking.decline(table_id, known_player(request), asker_id)


@table_command
def reclaim(request: HttpRequest, table_id: str) -> None:
    asking.reclaim(table_id, known_player(request))


def _if_free(name: str) -> str | None:
    return None if member_named(name) else name


def _again_with_the_cookie(request: HttpRequest) -> HttpResponse:
    """Or a double tap, or a lost answer, would give the seat to a new guest whose cookie no browser has."""
    return HttpResponseRedirect(request.path, preserve_request=True)
