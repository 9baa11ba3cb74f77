"""Hosting a tournament."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.live.refusals import Refused, TooMany
from games.players.models import Player
from leagues.tournaments import setup
from leagues.tournaments.models import Status, Tournament
from leagues.tournaments.pages.creating_form import EventForm, TournamentForm
from leagues.tournaments.pages.host_forms import controls_url


@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    return create_from(request, TournamentForm, "tournaments/creating/new.html")


def create_from(request: HttpRequest, form_class: type[EventForm], page: str) -> HttpResponse:
    if not isinstance(host := request.user, Player):
        return render(request, "tournaments/creating/register.html", status=403 if request.method == "POST" else 200)
    if request.method != "POST":
        form = form_class(host=host, typed=request.GET.dict())
    elif (form := form_class(request.POST, host=host)).is_valid():
        try:
            tournament = _create_once(host, form)
            return redirect(controls_url(tournament) if tournament.is_in_a_hall else tournament)
        except TooMany as refusal:
            form.add_error(None, str(refusal))
            response = render(request, page, {"form": form}, status=refusal.status)
            response["Retry-After"] = refusal.retry_after
            return response
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, page, {"form": form})


@transaction.atomic
def _create_once(host: Player, form: EventForm) -> Tournament:
    """The same form sent again leads to the tournament that it made, for as long as that is taking entries."""
    Player.objects.select_for_update(no_key=True).get(pk=host.pk)
    settings = form.settings()
    tournament = next((it for it in host.hosted_tournaments.filter(status=Status.OPEN) if _has(it, settings)), None)
    if tournament is None:
        setup.create(tournament := Tournament(host=host, **settings))
        form.follow_up(tournament)
    return tournament


def _has(tournament: Tournament, settings: dict[str, object]) -> bool:
    if tournament.is_in_a_hall and tournament.entries.exists():  # its director is starting over
        return False
    stored = {name: getattr(tournament, name) for name in settings}
    if tournament.starts_when_full:
        stored["starts_at"] = None
    overruled = ("members_only", "bots") if tournament.rated else ()
    return all(stored[name] == value for name, value in settings.items() if name not in overruled)
