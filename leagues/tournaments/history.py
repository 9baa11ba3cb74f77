"""What a league's tournaments add to its all-time table."""

from django.utils import timezone

from leagues.seasons.club.signals import History, PastGame, Title
from leagues.seasons.models import League
from leagues.tournaments.models import Admission, Entry, Game, Outcome, Status
from leagues.tournaments.queries import with_names

_COUNTED = (Outcome.PLAYED, Outcome.FORFEIT, Outcome.RULED)


def history_of(league: League) -> History:
    """Not those for whoever has the link, as the table would give the link away."""
    shown = (
        league.tournaments.filter(is_hidden=False).exclude(admission=Admission.LINK).exclude(status=Status.CANCELLED)
    )
    rows = Game.objects.filter(tournament__in=shown, outcome__in=_COUNTED).values_list("players", "points", "winner")
    games = [PastGame(tuple(map(tuple, sides)), tuple(points), winner) for sides, points, winner in rows if any(sides)]
    champions = with_names(Entry.objects.filter(tournament__in=shown, place=1).select_related("tournament"))
    return History(games, [_title(entry) for entry in champions])


def _title(entry: Entry) -> Title:
    tournament = entry.tournament
    won_on = timezone.localdate(tournament.ended_at, tournament.zone)
    return Title(tournament.name, tournament.get_absolute_url(), won_on, entry.name, [it.pk for it in entry.players])
