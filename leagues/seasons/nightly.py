"""Each league's daily upkeep: close what is complete, open what is due, flag what is late, and rank."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.venue import maintenance
from leagues.seasons.changes import changing, tell_fixtures, tell_organisers
from leagues.seasons.models import Fixture, Outcome, RoundStatus, Season, SeasonStatus
from leagues.seasons.queries import named_fixtures
from leagues.seasons.results.open_play import close_round
from leagues.seasons.schedule.rounds import close_if_complete, publish_due
from leagues.seasons.standings import standings

logger = logging.getLogger(__name__)


def run(only_if_due: bool = False) -> Iterator[str]:
    """A season is due once a day, after midnight in its own zone. One that fails does not stop the others."""
    if maintenance.is_on():  # each stays due, so its round opens as soon as this is over
        yield "Leagues wait until the maintenance is over."
        return
    seasons = Season.objects.exclude(status=SeasonStatus.ENTERING).filter(ranked_finally=False)
    for season in seasons.select_related("league"):
        try:
            if only_if_due and season.ranked_on == season.today():
                continue
            keep_up(season)
        except Exception:
            logger.exception("The nightly job failed for %s, %s", season.league, season)
            yield f"{season.league}, {season}: failed"
        else:
            yield f"{season.league}, {season}: ranked"


def keep_up(season: Season) -> None:
    with changing(season):
        today = season.today()
        for round_ in season.rounds.filter(status=RoundStatus.OPEN):
            close_if_complete(round_)
            if round_.is_open_play and season.automatic and round_.play_by < today:
                with suppress(Refused):  # a game is still on: tomorrow, then
                    close_round(None, round_)
        publish_due(season)
        _flag_overdue(season, today)
        take_snapshots(season, today)
        season.refresh_from_db()
        season.ranked_on, season.ranked_finally = today, season.status == SeasonStatus.FINISHED
        season.save(update_fields=["ranked_on", "ranked_finally"])


def take_snapshots(season: Season, today: date) -> None:
    for division, rows in standings(season).items():
        last = division.snapshots.filter(date__lt=today).first()
        before = {row["entry"]: row["rank"] for row in last.rows} if last else {}
        saved = []
        for row in rows:
            gained = before.get(row.entry.pk, row.rank) - row.rank
            saved.append({"entry": row.entry.pk, "rank": row.rank, "movement": gained, "form": row.form})
        division.snapshots.update_or_create(date=today, defaults={"rows": saved})


def _flag_overdue(season: Season, today: date) -> None:
    open_ = named_fixtures().filter(round__season=season, round__status=RoundStatus.OPEN, outcome=Outcome.PENDING)
    late = list(open_.filter(round__play_by__lt=today, is_overdue=False))
    if late:
        Fixture.objects.filter(pk__in=[fixture.pk for fixture in late]).update(is_overdue=True)
        tell_fixtures({fixture: _("%(fixture)s is overdue.") % {"fixture": fixture.marked} for fixture in late})
        tell_organisers(late[0].round, _("Overdue: %(fixtures)s.") % {"fixtures": "; ".join(it.marked for it in late)})
