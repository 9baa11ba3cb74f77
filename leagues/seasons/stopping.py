"""Stopping a season short: taking back its start, deleting it, or ending it early."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
from games.tables.models import LIVE, Table
from games.tables.storage.secrecy import release_secrets
from leagues.pairing.states import Change
from leagues.seasons.changes import changing, log, tell, tell_season
from leagues.seasons.entries.entering import fill_from_waiting_list
from leagues.seasons.models import EntryStatus, Fixture, League, Outcome, RoundStatus, Season, SeasonStatus, Snapshot
from leagues.seasons.queries import named_fixtures
from leagues.seasons.results.open_play import record_ended_games
from leagues.seasons.schedule.rounds import finish_season
from leagues.seasons.verdicts import Verdict, announce, give


def has_play(season: Season) -> bool:
    """Whether a game has begun, or there is any result but a bye, confirmed or not."""
    decided = ~Q(outcome__in=(Outcome.PENDING, Outcome.BYE))
    begun = Q(table__isnull=False) | Q(reported_by__isnull=False) | Q(is_disputed=True)
    return Fixture.objects.filter(decided | begun, round__season=season).exists()


def back_to_entries(actor: Player, season: Season, reason: str) -> None:
    with changing(season):
        _catch_up(season)
        if has_play(season):
            raise Refused(_("A game has begun or has a result, so the season cannot go back to taking entries."))
        text = _("%(season)s is taking entries again. Its pairings are canceled.") % {"season": season}
        log(actor, season, text, reason)
        if season.rounds.exclude(status=RoundStatus.DRAFT).exists():
            tell_season(season, text, email=True)
        published = Fixture.objects.filter(round__season=season).exclude(round__status=RoundStatus.DRAFT)
        gone = [fixture.get_absolute_url() for fixture in published.only("pk")]
        season.league.log.filter(url__in=gone).update(url=season.get_absolute_url())
        season.rounds.all().delete()
        Snapshot.objects.filter(division__season=season).delete()
        season.entries.filter(status=EntryStatus.WITHDRAWN).delete()
        season.entries.update(seed=None)
        season.status, season.ranked_on = SeasonStatus.ENTERING, None
        season.save(update_fields=["status", "ranked_on"])
        fill_from_waiting_list(season)


def delete_season(actor: Player, season: Season, reason: str) -> League:
    """Its lines stay in the league's log."""
    with changing(season):
        if season.status != SeasonStatus.ENTERING:
            raise Refused(_("A season can be deleted only while it is taking entries."))
        league, text = season.league, _("%(season)s has been canceled.") % {"season": season}
        log(actor, league, text, reason)
        tell((member.player for member in season.members.select_related("player")), league, text, email=True)
        league.log.filter(url__startswith=season.get_absolute_url()).update(url=league.get_absolute_url())
        Season.objects.filter(pk=season.pk).delete()
        return league


def end_season(actor: Player, season: Season, reason: str) -> None:
    """Published fixtures with no result are void, drafts are dropped, and the champions are named."""
    with changing(season):
        _catch_up(season)
        if live := named_fixtures().filter(round__season=season, table__status__in=LIVE).first():
            raise Refused(_("%(fixture)s is still being played.") % {"fixture": live})
        season.rounds.filter(status=RoundStatus.DRAFT).delete()
        unplayed = list(named_fixtures().filter(round__season=season, outcome=Outcome.PENDING))
        for fixture in unplayed:
            give(fixture, Change.RULE, Verdict(Outcome.VOID))
            announce(actor, fixture, Change.RULE, reason)
        season.rounds.update(status=RoundStatus.CLOSED)
        Season.objects.filter(pk=season.pk).update(ended_early=True)
        release_secrets(Table.objects.filter(fixture__round__season=season))
        text = _("Ended %(season)s early. Matches made void: %(count)d.")
        text %= {"season": season, "count": len(unplayed)}
        log(actor, season, text, reason)
        season.refresh_from_db()
        if season.status != SeasonStatus.FINISHED:  # its last result may only just have been recorded
            finish_season(season)


def _catch_up(season: Season) -> None:
    if season.status != SeasonStatus.RUNNING:
        raise Refused(_("This season is not in play."))
    for round_ in season.rounds.filter(status=RoundStatus.OPEN):
        record_ended_games(round_)
