"""A tournament's own page, and what its players do from it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.live.htmx import HtmxRequest
from games.live.links import link_for_others
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused, TooMany
from games.players.accounts.identity import current_player, player_named
from games.players.models import Player
from games.players.web.paging import page_of
from games.tables.seats.chat import silenced_by
from games.tables.web.forms import GuestNameForm
from games.tables.wording.rules import CLOCKS, describe, rules_title
from leagues.pairing.states import State
from leagues.tournaments import chat, entering
from leagues.tournaments.access import find
from leagues.tournaments.live.board import MOST_GAMES
from leagues.tournaments.live.page import Page, talk
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import element_id, tie
from leagues.tournaments.live.you import Viewer
from leagues.tournaments.models import Tournament
from leagues.tournaments.pages.playing_forms import EnterForm, MuteForm
from leagues.tournaments.queries import entrant_of
from leagues.tournaments.setup import likely_length

_STEPS = {
    "bring-partner": entering.bring_partner,
    "go-alone": entering.go_alone,
    "check-in": entering.check_in,
    "withdraw": entering.withdraw,
    "rejoin": entering.rejoin,
}
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
@never_cache
def tournament(request: HtmxRequest, tournament_id: str) -> HttpResponse:
    """A POST enters it."""
    player = current_player(request)
    found = find(player, tournament_id)
    if request.method != "POST":
        return _from_the_table(request, found, player) if request.htmx else _page(request, found)
    form, with_partner = EnterForm(request.POST, player=player, in_pairs=found.entry_size == 2), "pair" in request.POST
    if not form.is_valid():
        return _page(request, found, BadRequest.status, form=form)
    try:
        entering.enter(_entrant(request, found, form, 1), found, with_partner, form.cleaned_data.get("team", ""))
    except TooMany:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))  # not on the form, which is hidden if there is no place left
        return _page(request, found, refusal.status, form=form)
    return redirect(found)


@require_POST
def step(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    found = find(player, tournament_id)
    if (act := _STEPS.get(request.POST.get("do", ""))) is None:
        raise BadRequest(_("There is no such step."))
    if player is None:
        raise Forbidden(_("You are not in this tournament."))
    try:
        act(player, found)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(found)


@get_or_post
@never_cache
def invitation(request: HttpRequest, tournament_id: str, token: str) -> HttpResponse:
    player = current_player(request)
    found, status = find(player, tournament_id), 200
    own = entrant_of(found, player)
    try:
        entry = entering.invited_to(found, token)
    except Refused as refusal:
        if not own:
            messages.error(request, str(refusal))
        return redirect(found)
    if own and own.entry == entry:
        return redirect(found)
    form = GuestNameForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        try:
            entering.accept(_entrant(request, found, form, 0), found, token)
            return redirect(found)
        except TooMany:
            raise
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"entry": entry, "form": form, "barred": entering.why_barred(found, player)} | _about(found)
    return render(request, "tournaments/playing/invitation.html", context, status=status)


@require_POST
def say(request: HtmxRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    found, text = _with_a_chat(player, tournament_id), request.POST.get("say", "")
    try:
        chat.say(found, player, text)
    except Refused as refusal:
        kept: dict[str, Any] = {"unsaid": text, "why_unsaid": str(refusal)}
        if request.htmx:
            return render(request, "tournaments/playing/say.html", {"tournament": found} | kept)
        return _page(request, found, refusal.status, **kept)
    if not (player and request.htmx):
        return redirect(found)
    heard = talk(found, chat.latest(found), silenced_by(player))
    return render(request, "tournaments/playing/say.html", {"tournament": found, "heard": heard})


@get_or_post
@never_cache
def speakers(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    found = _with_a_chat(player, tournament_id)
    if player is None:
        raise Forbidden(_("Enter the tournament, or log in, to mute or report someone."))
    if request.method == "POST":
        if not (form := MuteForm(request.POST)).is_valid():
            raise BadRequest(_("There is nobody else by that name here."))
        chat.set_muted(found, player, form.cleaned_data["other"], form.cleaned_data["do"] == "mute")
        return redirect(request.path)
    context = {"tournament": found, "speakers": chat.speakers(found, player), "silenced": silenced_by(player)}
    return render(request, "tournaments/playing/speakers.html", context)


@require_safe
def games(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = find(current_player(request), tournament_id)
    page = page_of(request, found.games.all(), MOST_GAMES)
    shown, reading = list(page), Reading(found, ())
    ties = [tie(reading, it, element_id("game", it.key), _("Round %(round)d") % {"round": it.round}) for it in shown]
    context = {"tournament": found, "page": page, "ties": ties}
    return render(request, "tournaments/playing/games.html", context)


def _with_a_chat(player: Player | None, tournament_id: str) -> Tournament:
    if (found := find(player, tournament_id)).is_in_a_hall:
        raise NotFound(_("A tournament in a hall has no chat."))
    return found


def _entrant(request: HttpRequest, found: Tournament, form: GuestNameForm, places: int) -> Player:
    """No guest is made only to be turned away."""
    if current_player(request) is None and (
        why := entering.why_barred(found, None) or entering.why_closed(found, places)
    ):
        raise Refused(why)
    return player_named(request, form.cleaned_data.get("name"))


def _page(request: HttpRequest, found: Tournament, status: int = 200, **extra: Any) -> HttpResponse:
    player = current_player(request)
    viewer = Viewer.of(player, found)
    page = Page(found, [viewer])
    link = link_for_others(request, found.get_absolute_url())
    context = {"parts": page.parts(viewer), "viewer": viewer, "link": link, "now": timezone.now()}
    context |= _about(found, len(page.reading.event.seeds) * found.entry_size // 2)
    if found.is_in_a_hall:
        return render(request, "tournaments/hall/room/tournament.html", context, status=status)
    own = page.reading.entrants.get(viewer.id or 0)
    token = page.reading.entries[own.entry_id].invitation if own else ""
    context |= {
        "form": EnterForm(player=player, in_pairs=found.entry_size == 2),
        "invitation": token and link_for_others(request, reverse("tournament-invitation", args=[found.pk, token])),
        "is_live": found.is_live,
        "is_closed": bool(page.reading.closed),
    }
    return render(request, "tournaments/playing/tournament.html", context | extra, status=status)


def _about(found: Tournament, pairs_drawn: int = 0) -> dict[str, Any]:
    rules = found.game_rules
    length = likely_length(found.format, pairs_drawn or found.size, rules, found.minutes, found.rounds)
    return {
        "tournament": found,
        "rules_title": found.rules_name or rules_title(rules),
        "rules": describe(rules),
        "turn_clock": CLOCKS.get(found.clock),
        "likely_end": found.start + length,
    }


def _from_the_table(request: HttpRequest, found: Tournament, player: Player | None) -> HttpResponse:
    """The result screen's part. It asks again and again, so the whole event is read only if its player has news."""
    own = entrant_of(found, player)
    last = found.games.filter(table__seats__player=player).values_list("table", "state").last() if own else None
    stamp = f"{found.status} {found.is_paused} {own and own.entry.status} {last}"
    if request.GET.get("since") == stamp:
        return HttpResponse(status=204)
    viewer = Viewer(player.pk if player else None, None, False)
    you = Page(found, [viewer]).you(viewer) if own else None
    context = {"tournament": found, "you": you, "stamp": stamp if own and found.is_live else ""}
    context["rated_table"] = last[0] if found.rated and last and last[1] == State.FINAL else ""
    return render(request, "tournaments/playing/from_the_table.html", context)
