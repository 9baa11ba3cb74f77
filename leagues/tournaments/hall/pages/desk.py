"""The director's desk: the entries, and whatever concerns the whole room."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.live.links import is_local, link_for_others
from games.players.accounts.identity import logged_in
from leagues.tournaments.hall.directing import require_hall
from leagues.tournaments.hall.entries import ABSENT, namesakes
from leagues.tournaments.hall.pages import desk_forms as forms
from leagues.tournaments.models import Tournament
from leagues.tournaments.pages.host_forms import HostForm
from leagues.tournaments.pages.hosting import hosted, serve_step
from leagues.tournaments.queries import entries_of, unfinished

STEPS: dict[str, type[HostForm]] = {
    "walk-in": forms.WalkInForm,
    "names": forms.RenameForm,
    "no-show": forms.NoShowForm,
    "bring-back": forms.BringBackForm,
    "clear": forms.ClearForm,
    "draw": forms.DrawForm,
    "tables": forms.TablesForm,
    "clock": forms.ClockForm,
    "time": forms.TimeForm,
    "pause": forms.PauseForm,
    "resume": forms.ResumeForm,
    "volunteers": forms.VolunteersForm,
    "no-volunteers": forms.NoVolunteersForm,
}


@require_safe
@never_cache
@login_required
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    director, tournament = logged_in(request), directed(request, tournament_id)
    entries = sorted(entries_of(tournament).values(), key=lambda entry: (entry.seed is None, entry.seed))
    games = list(unfinished(tournament))
    table_of = {pk: game.table_number for game in games for pk in game.meeting.entries}
    present = [entry for entry in entries if entry.status not in ABSENT]
    link = link_for_others(request, reverse("hall-results", args=[tournament.pk, tournament.volunteer_key or "none"]))
    context = {
        "tournament": tournament,
        "is_live": tournament.is_live,
        "entries": [(entry, entry.status in ABSENT, table_of.get(entry.pk)) for entry in entries],
        "players": sum(len(entry.entrants.all()) for entry in present),
        "namesakes": namesakes(entries),
        "champions": [entry for entry in entries if entry.place == 1],
        "at_tables": sum(bool(game.table_number) for game in games),
        "waiting": sum(not game.table_number for game in games),
        "walk_in": forms.WalkInForm(subject=tournament, actor=director),
        "tables": forms.TablesForm(subject=tournament, actor=director, auto_id="tables-%s"),
        "time": forms.TimeForm(subject=tournament, actor=director, auto_id="time-%s"),
        "link": link if tournament.volunteer_key else "",
        "is_local": is_local(link),
    }
    return render(request, "tournaments/hall/desk/desk.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def take_step(request: HttpRequest, tournament_id: str, name: str, pk: int = 0) -> HttpResponse:
    tournament = directed(request, tournament_id)
    if name not in STEPS:
        raise Http404
    return serve_step(request, tournament, STEPS[name], pk)


def directed(request: HttpRequest, tournament_id: str) -> Tournament:
    tournament = hosted(request, tournament_id)
    require_hall(tournament)
    return tournament
