"""The table's pages. Moves arrive over the socket; the forms here are for everything else."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine import PRESETS
from games.live.links import link_for_others
from games.live.refusals import BadRequest, Forbidden
from games.players.accounts.identity import current_player, player_named, player_or_new_guest
from games.players.models import Player
from games.players.web.throttling import rate_limited
from games.tables.board.chat import chat_log
from games.tables.board.page import page_context
from games.tables.board.table_view import table_view
from games.tables.choosing import usual
from games.tables.choosing.links import rules_link
from games.tables.choosing.summary import summary
from games.tables.models import SavedRules, Status
from games.tables.play import opening
from games.tables.play.practice import open_lesson
from games.tables.seats.asking import seats_to_ask_for, to_reclaim
from games.tables.seats.chat import ONE_TAP, PHRASES, REACTIONS
from games.tables.seats.join_codes import code_of
from games.tables.seats.passing import last_passing
from games.tables.seats.presence import absent_seats
from games.tables.seats.private_links import has_guests
from games.tables.seats.watching import refuse_if_removed, visit
from games.tables.state import Person, TableState
from games.tables.storage.codec import stored_rules
from games.tables.storage.store import load
from games.tables.web.forms import NewTableForm, PlayNowForm, SitForm
from games.tables.wording.rules import PRESET_WORDS, describe, differences, table_title


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    return table_page(request, table_id, SitForm(player=current_player(request)))


def table_page(request: HttpRequest, table_id: str, name_form: SitForm) -> HttpResponse:
    player = current_player(request)
    try:
        state = visit(table_id, player.pk if player else None)
    except Forbidden as refusal:
        return _closed_page(request, load(table_id), player, refusal)
    if page := _explain_a_lost_seat(request, state, player):
        return page
    view = table_view(state, player.pk if player else None, player)
    context = {
        "table": view,
        "has_spectators": state.spectators,
        "title": view.event_label if view.terms.summons else table_title(view.rules, view.terms, state.rules_name),
        "rules": describe(view.rules),
        "differences": differences(view.rules),
        "rules_link": rules_link(view.rules, state.rules_name),
        "chat": chat_log(state, player),
        "phrases": PHRASES,
        "reactions": REACTIONS,
        "one_tap": ONE_TAP,
        "name_form": name_form,
        "link": link_for_others(request, reverse("table", args=[table_id])),
        "usual_bot": usual.usual_game(player).bot if view.is_host and state.status == Status.WAITING else "",
        "code": code_of(state) if state.status == Status.WAITING else "",
        "link_is_local": split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]"),
    }
    return render(request, "tables/table.html", context | page_context(view))


def _closed_page(request: HttpRequest, state: TableState, player: Player | None, refusal: Forbidden) -> HttpResponse:
    """A table without spectators shows nothing of its game, but an absent guest's seat can still be asked for."""
    if player:
        refuse_if_removed(state.id, player.pk)
    if page := _explain_a_lost_seat(request, state, player):
        return page
    names, ask = state.names, state.ask_of(player.pk if player else None)
    absent = frozenset() if state.is_over else absent_seats(state.id)
    context = {
        "refusal": refusal,
        "table_id": state.id,
        "has_guests": not state.is_over and has_guests(state.terms, state.seats),
        "to_ask_for": [(seat, names[seat]) for seat in seats_to_ask_for(state.terms, state.seats, absent)],
        "asked_for": ask and names[ask.seat],
    }
    return render(request, "tables/guest_seats/closed.html", context, status=refusal.status)


def _explain_a_lost_seat(request: HttpRequest, state: TableState, player: Player | None) -> HttpResponse | None:
    if not (player and player.is_guest and last_passing(state, player.pk)):
        return None
    if (passing := to_reclaim(state, player)) and "watch" not in request.GET:
        context = {"table_id": state.id, "allowed_by": state.names[passing.data]}
        return render(request, "tables/guest_seats/handed_over.html", context)
    messages.info(request, _("Your seat is now being played from another browser."))
    return None


@rate_limited("tables-address")
@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    form = PlayNowForm(request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise BadRequest(f"{form[name].label}: {errors[0]}")
    player = player_or_new_guest(request)
    return redirect("table", usual.play_bots(player, form.laid_over(usual.usual_game(player))).id)


@rate_limited("tables-address")
@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect("table", open_lesson(player_or_new_guest(request)).id)


@rate_limited("tables-address")
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        # htmx asks for the form again, with what has been typed so far, when the preset changes.
        form = NewTableForm(initial=request.GET.dict(), player=player)
    elif (form := NewTableForm(request.POST, player=player)).is_valid():
        player = player_named(request, form.cleaned_data.get("name"))
        form.save_if_named(player)
        host = Person.of(player)
        state = opening.open_table(form.cleaned_data["rules"], form.seats(host), host, **form.columns())
        usual.remember_table(player, state)
        return redirect("table", state.id)
    return render(request, "tables/new.html", {"form": form})


@require_safe
def saved_rules(request: HttpRequest) -> HttpResponse:
    saved = SavedRules.objects.filter(player=current_player(request))
    games = [(game, summary(rules := stored_rules(game.rules)), rules_link(rules, game.name)) for game in saved]
    return render(request, "tables/saved_rules.html", {"games": games})


@require_POST
def delete_saved_rules(request: HttpRequest, pk: int) -> HttpResponse:
    SavedRules.objects.filter(player=current_player(request), pk=pk).delete()
    return redirect("saved-rules")


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    presets = [(name, title, line, differences(PRESETS[name])) for name, (title, line) in PRESET_WORDS.items()]
    return render(request, "how_to_play.html", {"presets": presets})
