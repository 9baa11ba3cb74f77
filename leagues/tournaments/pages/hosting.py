"""The host's controls, and the log of what was done. None of these pages reads a table, so none can show a card."""

from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.live.outages import with_redis
from games.live.refusals import Forbidden, NotFound, Refused, TooMany
from games.players.accounts.identity import current_player, logged_in
from games.players.web.paging import page_of
from games.players.web.throttling import count_request
from leagues.pairing.states import State
from leagues.seasons.access import require_staff
from leagues.tournaments.access import find, hosts, require_host
from leagues.tournaments.changes import changing
from leagues.tournaments.models import Entry, Outcome, Tournament
from leagues.tournaments.pages import host_forms as forms
from leagues.tournaments.queries import entries_of, log_of
from leagues.tournaments.running.minding import in_play

STEPS: dict[str, type[forms.HostForm]] = {
    "start": forms.StartForm,
    "pause": forms.PauseForm,
    "resume": forms.ResumeForm,
    "time": forms.TimeForm,
    "seeds": forms.SeedsForm,
    "remove": forms.RemoveForm,
    "swap": forms.SwapForm,
    "result": forms.ResultForm,
    "cancel": forms.CancelForm,
    "hide": forms.HideForm,
    "show": forms.ShowForm,
}
_IN_A_HALL_TOO = ("seeds", "cancel", "hide", "show")  # its desk has steps of its own for the rest
_ROWS = 16  # games on a page
_REMEMBERED = 3600  # seconds for which a form that is sent again is known


@require_safe
@never_cache
@login_required
def controls(request: HttpRequest, tournament_id: str) -> HttpResponse:
    host, tournament = logged_in(request), hosted(request, tournament_id)
    if tournament.is_in_a_hall:
        return redirect(forms.controls_url(tournament))
    entries, sought = entries_of(tournament), request.GET.get("name", "").strip()
    found = {pk: entry for pk, entry in entries.items() if is_called(entry, sought)}
    games = tournament.games.exclude(outcome=Outcome.BYE).order_by("-pk")
    theirs = [game for game in games if any(pk in found for side in game.sides for pk in side)]
    theirs.sort(key=lambda game: game.state == State.FINAL)
    page = Paginator(theirs, _ROWS).get_page(request.GET.get("page"))
    own = [pk for pk, entry in entries.items() if host in entry.players]
    context = {
        "tournament": tournament,
        "is_live": tournament.is_live,
        "own_game": next((game for game in in_play(tournament) if set(own) & set(game.meeting.entries)), None),
        "time": forms.TimeForm(subject=tournament, actor=host),
        "sought": sought,
        "is_long": len(entries) > _ROWS // 2,
        "page": page,
        "games": [(game, *forms.in_words(game, entries)) for game in page],
        "entries": sorted(found.values(), key=lambda entry: (entry.seed is None, entry.seed)),
    }
    return render(request, "tournaments/hosting/controls.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def take_step(request: HttpRequest, tournament_id: str, name: str, pk: int = 0) -> HttpResponse:
    host, tournament = logged_in(request), hosted(request, tournament_id)
    if name not in STEPS:
        raise Http404
    if tournament.is_in_a_hall and name not in _IN_A_HALL_TOO:
        raise NotFound(_("That step is for a tournament that is played online. Use the director's desk."))
    if issubclass(STEPS[name], forms.HideForm):
        require_staff(host)
    return serve_step(request, tournament, STEPS[name], pk)


def serve_step(request: HttpRequest, tournament: Tournament, step: type[forms.HostForm], pk: int) -> HttpResponse:
    if request.method == "POST":
        return _submit(request, tournament, step, pk)
    form = step(subject=tournament, actor=logged_in(request), pk=pk)
    try:
        form.require_open_to_it()
    except Refused as refusal:  # as when Back is pressed after the step
        messages.info(request, str(refusal))
        return redirect(forms.controls_url(tournament))
    return render(request, form.page, {"tournament": tournament, "form": form})


@require_safe
def log(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    tournament = find(player, tournament_id)
    context = {"tournament": tournament, "page": page_of(request, log_of(tournament))}
    return render(request, "tournaments/hosting/log.html", context | {"is_host": hosts(player, tournament)})


def hosted(request: HttpRequest, tournament_id: str) -> Tournament:
    tournament = find(logged_in(request), tournament_id)
    require_host(logged_in(request), tournament)
    return tournament


def is_called(entry: Entry, sought: str) -> bool:
    names = entry.name, *(entrant.name for entrant in entry.entrants.all())
    return any(sought.casefold() in name.casefold() for name in names)


def _submit(request: HttpRequest, tournament: Tournament, step: type[forms.HostForm], pk: int) -> HttpResponse:
    """The lock is held throughout, so the second press of a double click waits, and then finds the first done."""
    key, form = _fingerprint(request), None
    try:
        with changing(tournament):
            if key and with_redis(lambda: cache.get(key), lambda: None):
                messages.info(request, _("That was done already, so it was not done again."))
                return redirect(step.leads_to(tournament, pk))
            form = step(request.POST, subject=tournament, actor=logged_in(request), pk=pk)
            if form.is_valid():
                count_request(request, *form.rate_limits)
                form.act()
                if key:
                    with_redis(lambda: cache.set(key, True, _REMEMBERED), lambda: None)
                messages.success(request, form.done)
                return redirect(step.leads_to(tournament, pk))
    except Refused as refusal:
        if form is None or isinstance(refusal, Forbidden):
            raise
        form.add_error(None, str(refusal))
        if isinstance(refusal, TooMany):
            response = render(request, form.page, {"tournament": tournament, "form": form}, status=refusal.status)
            response["Retry-After"] = refusal.retry_after
            return response
    return render(request, form.page, {"tournament": tournament, "form": form})


def _fingerprint(request: HttpRequest) -> str | None:
    """Of one showing of a form, with what was typed in it. Pausing has none, as it does no harm twice."""
    sent = repr((request.user.pk, request.path, sorted(request.POST.lists())))
    return f"host-step:{sha256(sent.encode()).hexdigest()}" if request.POST.get("once") else None
