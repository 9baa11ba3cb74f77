"""What every change to a season has in common: one lock, a line in the log, and word to those it touches."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import TypeAlias

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils.translation import gettext as _

from games.live.refusals import NotFound
from games.players.mentions import both_forms
from games.players.models import Notice, Player
from games.players.notices import notices_to, notify_all
from leagues.seasons.models import Entry, Fixture, League, LogEntry, Member, Round, Season
from leagues.seasons.times import with_start, zone_of

InSeason: TypeAlias = Season | Round | Fixture | Entry | Member


@contextmanager
def changing(subject: InSeason) -> Iterator[None]:
    """Changes to a season take turns. `subject` is read again, as it may have changed during the wait."""
    with transaction.atomic():
        try:
            Season.objects.select_for_update().get(pk=subject.season.pk)
            subject.refresh_from_db()
        except ObjectDoesNotExist as error:
            raise NotFound(_("That has just been removed by someone else.")) from error
        yield


@contextmanager
def changing_league(league: League) -> Iterator[None]:
    """As `changing`, for a league's own row and its members. A season's changes do not wait for it."""
    with transaction.atomic():
        league.refresh_from_db(from_queryset=League.objects.select_for_update(no_key=True))
        yield


def log(actor: Player | None, subject: League | InSeason, text: str, reason: str = "") -> None:
    """Here and in `tell`, the text is to have people's names marked: see `games.players.mentions`."""
    write_log(actor, subject.league, subject.get_absolute_url(), text, reason)


def write_log(actor: Player | None, league: League | None, url: str, text: str, reason: str = "") -> None:
    LogEntry.objects.create(league=league, actor=actor, reason=reason, url=url, **both_forms(text))


def tell(players: Iterable[Player | None], subject: League | InSeason, text: str, email: bool = False) -> None:
    notify_all(notices_for(players, subject, text), email)


def notices_for(players: Iterable[Player | None], subject: League | InSeason, text: str) -> list[Notice]:
    return notices_to(players, f"{subject.league.name}: {text}", subject.get_absolute_url())


def tell_fixture(fixture: Fixture, text: str, but: Player | None = None, email: bool = False) -> None:
    tell((place.player for place in fixture.places.all() if place.player != but), fixture, text, email)


def tell_fixtures(texts: Mapping[Fixture, str], start: datetime | None = None) -> None:
    """Tell and e-mail the players of many fixtures at once, with any common start in their own zones."""
    notices = []
    for fixture, text in texts.items():
        for player in (place.player for place in fixture.places.all()):
            notices += notices_for([player], fixture, with_start(text, start, zone_of(player, fixture.season)))
    notify_all(notices, email=True)


def tell_entry(entry: Entry, text: str) -> None:
    tell((member.player for member in entry.members.all()), entry, text, email=True)


def tell_season(season: Season, text: str, email: bool = False) -> None:
    tell((member.player for member in season.members.select_related("player")), season, text, email)


def tell_organisers(subject: InSeason, text: str) -> None:
    tell(subject.league.organisers.all(), subject, text, email=True)
