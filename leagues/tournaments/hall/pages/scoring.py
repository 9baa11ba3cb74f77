"""Entering results, by the director or by whoever has the volunteers' link."""

import re
from collections.abc import Collection, Mapping
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.live.refusals import Refused
from games.players.accounts.identity import current_player, logged_in
from leagues.pairing.states import State
from leagues.tournaments.access import find
from leagues.tournaments.hall import results as recording
from leagues.tournaments.hall.directing import Official, Volunteer, require_official
from leagues.tournaments.hall.pages.scoring_forms import (
    ChangeForm,
    CorrectionForm,
    ReopenForm,
    ResultForm,
    RowForm,
    Typed,
    accepted,
    typed_rows,
)
from leagues.tournaments.models import Game, Outcome, Tournament
from leagues.tournaments.pages.host_forms import in_words
from leagues.tournaments.pages.hosting import is_called
from leagues.tournaments.queries import entries_of, unfinished

CORRECTIONS: dict[str, type[CorrectionForm]] = {"change": ChangeForm, "reopen": ReopenForm}
_FINISHED_ROWS = 16

Faults = dict[int, list[str]]  # by game


class Round:
    """A hall's games as they stand. A game that is over keeps its row for as long as something is typed in it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.named = tournament, entries_of(tournament)
        self.games = list(tournament.games.exclude(outcome=Outcome.BYE))
        self.has_closed = tournament.has_closed

    def version(self) -> str:
        """It changes whenever the page would."""
        games = [(it.pk, it.state, it.table_number, it.winner, it.points, it.report) for it in self.games]
        names = [(entry.team, *(it.name for it in entry.entrants.all())) for entry in self.named.values()]
        shown = self.tournament.status, self.tournament.is_paused, self.has_closed, games, names
        return sha256(repr(shown).encode()).hexdigest()[:16]

    def rows(self, typed: Mapping[int, Typed], faults: Faults) -> list[RowForm]:
        """By table, and then those that wait for one."""
        games = [game for game in self.games if game.state != State.FINAL or game.pk in typed]
        games.sort(key=lambda game: (not game.table_number, game.table_number, game.round))
        return [RowForm(game, self.named, typed.get(game.pk, {}), faults.get(game.pk, ())) for game in games]

    def finished(self, sought: str) -> list[Game]:
        """The latest first."""
        found = {pk for pk, entry in self.named.items() if is_called(entry, sought)}
        games = (it for it in self.games if it.state == State.FINAL and found.intersection(it.meeting.entries))
        return sorted(games, key=lambda game: (game.ended_at, game.pk), reverse=True)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def results(request: HttpRequest, tournament_id: str, key: str = "") -> HttpResponse:
    """The page asks for news by POST, with `look`, since the answer must give back whatever is typed so far."""
    if not (key or request.user.is_authenticated):
        return redirect_to_login(request.get_full_path())
    official, tournament = _admit(request, tournament_id, key)
    sent, typed = request.POST, typed_rows(request.POST)
    called, saved = sent.getlist("called"), set[int]()
    faults = {pk: [fault] for pk in typed if (fault := sent.get(f"{pk}-fault"))}  # they stand until the next save
    if request.method == "POST" and "look" not in sent:
        seated = _seated(tournament)
        saved, faults = _save(official, tournament, sent, typed)
        typed = {pk: row for pk, row in typed.items() if pk not in saved}
        if saved:
            called = [str(pk) for pk, _table in _seated(tournament) - seated]
    now = Round(tournament)
    if "look" in sent and sent.get("seen") == now.version():
        return HttpResponse(status=204)
    rows, sought = now.rows(typed, faults), request.GET.get("name", "").strip()
    page = Paginator(now.finished(sought), _FINISHED_ROWS).get_page(request.GET.get("page"))
    shown = {row.game.pk for row in rows}
    context = {
        "tournament": tournament,
        "key": key,
        "round": now,
        "rows": rows,
        "saved": len(saved),
        "refused": len(faults),
        "faults_without_a_row": {fault for pk in faults.keys() - shown for fault in faults[pk]},
        "called": [row for row in rows if row.prefix in called and row.game.table_number and not row.is_over],
        "champions": [entry for entry in now.named.values() if entry.place == 1],
        "sought": sought,
        "page": page,
        "finished": [(game, *in_words(game, now.named), _corrections(game, key)) for game in page],
    }
    return render(request, "tournaments/hall/results/round.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def correct(request: HttpRequest, tournament_id: str, name: str, pk: int, key: str = "") -> HttpResponse:
    if not (key or request.user.is_authenticated):
        return redirect_to_login(request.get_full_path())
    official, tournament = _admit(request, tournament_id, key)
    if name not in CORRECTIONS:
        raise Http404
    back = reverse("hall-results", args=[tournament.pk, key] if key else [tournament.pk])
    game = tournament.games.filter(pk=pk, state=State.FINAL).exclude(outcome=Outcome.BYE).first()
    if game is None:  # as when Back is pressed after reopening it
        messages.info(request, _("That game has no result to change."))
        return redirect(back)
    form = CORRECTIONS[name](request.POST or None, game=game, named=entries_of(tournament))
    if form.is_valid():
        seated = _seated(tournament)
        try:
            form.act(official, tournament)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, " ".join([str(form.done), *_calls(tournament, _seated(tournament) - seated)]))
            return redirect(back)
    context = {"tournament": tournament, "key": key, "form": form, "back": back}
    return render(request, "tournaments/hall/results/correction.html", context)


def _admit(request: HttpRequest, tournament_id: str, key: str) -> tuple[Official, Tournament]:
    official = Volunteer(key) if key else logged_in(request)
    tournament = find(current_player(request), tournament_id)
    require_official(official, tournament)
    return official, tournament


def _save(
    official: Official, tournament: Tournament, sent: QueryDict, typed: Mapping[int, Typed]
) -> tuple[set[int], Faults]:
    """The games that were settled, and what is wrong with the others. A row's own button settles that row alone."""
    if re.fullmatch(r"\d{1,18}", void := sent.get("unfinished", "")):
        try:
            recording.leave_unfinished(official, tournament, int(void))
        except Refused as refusal:
            return set(), {int(void): [str(refusal)]}
        return {int(void)}, {}
    forms = {} if "accept" in sent else {pk: ResultForm(row) for pk, row in typed.items()}
    sound = accepted(sent.get("accept", "")) | {pk: form.result for pk, form in forms.items() if form.is_valid()}
    refusals = recording.enter_round(official, tournament, sound) if sound else {}
    faults = {pk: form.faults() for pk, form in forms.items() if form.errors}
    return sound.keys() - refusals, faults | {pk: [str(refusal)] for pk, refusal in refusals.items()}


def _seated(tournament: Tournament) -> set[tuple[int, int | None]]:
    return set(unfinished(tournament).exclude(table_number=None).values_list("pk", "table_number"))


def _calls(tournament: Tournament, seated: Collection[tuple[int, int | None]]) -> list[str]:
    named, games = entries_of(tournament), tournament.games.filter(pk__in=dict(seated)).order_by("table_number")
    text = _("Table %(number)d: %(game)s.")
    return [text % {"number": game.table_number, "game": in_words(game, named)[0]} for game in games]


def _corrections(game: Game, key: str) -> dict[str, str]:
    args = [game.tournament_id, key] if key else [game.tournament_id]
    return {name: reverse("hall-correction", args=[*args, name, game.pk]) for name in CORRECTIONS}
