"""Where a table's card leads, and the part of its game's score sheet that sends the result."""

from functools import partial
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _, ngettext
from django.views.decorators.cache import never_cache

from games.live.htmx import HtmxRequest
from games.live.refusals import BadRequest, NotFound, Refused
from games.players.accounts.identity import current_player, player_or_new_guest
from games.players.web.throttling import rate_limited
from games.sheets import keeping
from games.sheets.models import new_key
from leagues.pairing.states import State
from leagues.seasons.pages.sheet_part import press, show
from leagues.tournaments.access import can_see
from leagues.tournaments.changes import keep_time
from leagues.tournaments.hall import sheets
from leagues.tournaments.hall.cards import is_card
from leagues.tournaments.hall.sheets import Entries, Visitor
from leagues.tournaments.models import Game, Status, Tournament
from leagues.tournaments.queries import event_of, unfinished, with_names
from leagues.tournaments.running.tables import waiting

_CARDS, _BROWSER = "cards", "browser"  # in the session
_MOST_REMEMBERED = 40


@never_cache
@rate_limited("sheets-address")
def table(request: HtmxRequest, tournament_id: str, number: int, key: str) -> HttpResponse:
    """A page that is left open stays with its `game`, so that its people see the result and where they go next."""
    tournament = _hall(request, tournament_id)
    if tournament is None or not is_card(tournament, number, key):
        raise NotFound(_("There is no such table. Scan its card again."))
    game = sheets.game_at(tournament, number)
    if request.method == "POST":
        return _keep_score(request, tournament, game)
    if (asked := request.GET.get("game", "")) in request.session.get(_CARDS, {}):
        game = tournament.games.filter(pk=asked, state=State.FINAL).first() or game
    context: dict[str, object] = {"number": number, "tournament": tournament}
    if game is None:
        up_next = waiting(unfinished(tournament))[:1]
        context["up_next"] = [side.name for it in up_next for side in sheets.sides_of(it, _entries_in(it))]
    else:
        visitor = _visitor(request, game.pk) or _remember(request, game.pk, None)
        entries = _entries_in(game)
        context |= _of_the_game(request, game, entries) | {"it": sheets.progress(visitor, game, entries)}
    return render(request, "tournaments/hall/table/card.html", context)


@never_cache
def sheet_part(request: HtmxRequest, tournament_id: str, game_id: int) -> HttpResponse:
    template = "tournaments/hall/table/part.html"
    tournament, visitor = _hall(request, tournament_id), _visitor(request, game_id)
    game = tournament.games.filter(pk=game_id).first() if tournament else None
    if tournament is None or game is None:
        if not request.htmx:
            raise NotFound(_("That game is no longer part of the tournament."))
        return show(request, template, None, "")
    buttons = {"send": sheets.send, "confirm": sheets.confirm, "dispute": sheets.dispute}
    refusal = press(request, {name: partial(it, visitor, tournament, game_id) for name, it in buttons.items()})
    if request.method == "POST" and (game := tournament.games.filter(pk=game_id).first()) is None:
        return show(request, template, None, "")
    entries = _entries_in(game)
    context = {"tournament": tournament} | _of_the_game(request, game, entries)
    return show(request, template, sheets.progress(visitor, game, entries), refusal, **context)


def _hall(request: HttpRequest, tournament_id: str) -> Tournament | None:
    tournament = Tournament.objects.filter(pk=tournament_id, hall_tables__gt=0).first()
    return tournament if tournament and can_see(current_player(request), tournament) else None


def _keep_score(request: HttpRequest, tournament: Tournament, game: Game | None) -> HttpResponse:
    if game is None or request.POST.get("game") != str(game.pk):
        raise Refused(_("That game is no longer at this table. Scan the card of the table that you are at."))
    if (side := {"0": 0, "1": 1}.get(request.POST.get("side", ""))) is None:
        raise BadRequest(_("Choose which side you are on."))
    sheet = sheets.open_sheet(player_or_new_guest(request), tournament, game.pk, side, "take_over" in request.POST)
    _remember(request, game.pk, side)
    return redirect(sheet)


def _remember(request: HttpRequest, game_id: int, side: int | None) -> Visitor:
    """That this browser has shown the game's card."""
    cards = {**request.session.get(_CARDS, {}), str(game_id): side}
    request.session[_CARDS] = dict(list(cards.items())[-_MOST_REMEMBERED:])
    return Visitor(request.session.setdefault(_BROWSER, new_key()), side, current_player(request))


def _visitor(request: HttpRequest, game_id: int) -> Visitor | None:
    if str(game_id) not in (cards := request.session.get(_CARDS, {})):
        return None
    return Visitor(request.session[_BROWSER], cards[str(game_id)], current_player(request))


def _entries_in(game: Game) -> Entries:
    """Not the whole hall's, as every phone in it keeps asking."""
    return with_names(game.tournament.entries.filter(pk__in=game.meeting.entries)).in_bulk()


def _keeps(request: HttpRequest, game: Game) -> bool:
    return game.sheet is not None and keeping.keeps(current_player(request), game.sheet)


def _of_the_game(request: HttpRequest, game: Game, entries: Entries) -> dict[str, object]:
    tournament, is_final = game.tournament, game.state == State.FINAL
    return {
        "game": game,
        "keeps": _keeps(request, game),
        "part_url": reverse("hall-sheet-part", args=[tournament.pk, game.pk]),
        "clock": "" if is_final else _clock(game),
        "next_games": _where_next(game, entries) if is_final and tournament.status == Status.RUNNING else [],
    }


def _clock(game: Game) -> str:
    tournament = game.tournament
    if (deadline := game.deadline or tournament.closes) is None:
        return ""
    keep_time(tournament)  # or it would run on through a pause
    minutes = ceil((deadline - tournament.own_time()).total_seconds() / 60)
    if minutes <= 0:
        return _("Time is up")
    return ngettext("%(count)d minute left", "%(count)d minutes left", minutes) % {"count": minutes}


def _where_next(game: Game, entries: Entries) -> list[tuple[str, str]]:
    tournament = game.tournament
    drawn = {pk: it for it in unfinished(tournament) for pk in it.meeting.entries}
    still_in = event_of(tournament).to_play if tournament.is_knockout else entries

    def where(pk: int) -> str:
        if pk not in drawn:
            return _("Waiting for other games") if pk in still_in else _("No more games")
        number = drawn[pk].table_number
        return _("Table %(number)d") % {"number": number} if number else _("Waiting for a table")

    return [(entries[pk].name, where(pk)) for pk in game.meeting.entries]
