"""Making leagues and seasons, and starting each season from the last."""

from collections.abc import Iterable, Sequence
from copy import copy
from datetime import date
from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.engine import Rules
from games.live import limits
from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.tables.models import Table
from games.tables.storage.secrecy import list_replays
from leagues.seasons.access import members_of
from leagues.seasons.changes import changing, log, tell, tell_season
from leagues.seasons.club.membership import readmit
from leagues.seasons.club.outreach import blockers_of
from leagues.seasons.club.running import require_may_start
from leagues.seasons.entries.entering import MOST_IN_A_DIVISION, create_entries, entries_changed, fill_from_waiting_list
from leagues.seasons.models import Announcement, Division, Entry, EntryStatus, League, Member, Season, SeasonStatus
from leagues.seasons.models.seasons import FOR_INDIVIDUALS, new_token
from leagues.seasons.schedule.honours import next_divisions
from leagues.seasons.standings import standings

FROZEN = ("format", "rules", "clock", "round_count", "knockout", "duplicate_hands")


@transaction.atomic
def start_league(actor: Player, league: League, organisers: Iterable[Player] = ()) -> None:
    """Whoever starts it organises it, unless staff name others."""
    Player.objects.select_for_update(no_key=True).get(pk=actor.pk)  # or two at once could pass the limit
    require_may_start(actor)
    if not actor.is_staff:
        limits.spend("leagues", actor.pk)
        league.started_by_member, organisers = True, ()
    save_league(actor, league, list(organisers) or [actor])


@transaction.atomic
def save_league(actor: Player, league: League, organisers: Iterable[Player] | None = None) -> None:
    """With no `organisers`, they stay as they are."""
    text = _("Changed the league's settings.") if league.pk else _("Created the league.")
    if not league.slug:
        base = slugify(league.name)[:60] or "league"
        slugs = (base if number == 1 else f"{base}-{number}" for number in count(1))
        league.slug = next(slug for slug in slugs if not League.objects.filter(slug=slug).exists())
    if league.pk:
        stored = League.objects.select_for_update(no_key=True).get(pk=league.pk)
        league.is_public &= not stored.is_hidden
    league.save(update_fields=["name", "description", "is_public"] if league.pk else None)
    list_replays(Table.objects.filter(event_tag=league.slug), league.is_public)
    log(actor, league, text)
    if organisers is not None:
        new = set(organisers) - set(league.organisers.all())
        league.organisers.set(organisers)
        readmit(league, new)
        tell(new - {actor}, league, _("You are now an organizer."), email=True)


@transaction.atomic
def announce(actor: Player, league: League, text: str) -> None:
    league.announcements.create(author=actor, text=text)
    log(actor, league, _("Made an announcement."))
    tell(members_of(league).exclude(pk=actor.pk).exclude(pk__in=blockers_of(actor)), league, text)


@transaction.atomic
def remove_announcement(actor: Player, announcement: Announcement) -> None:
    Announcement.objects.filter(pk=announcement.pk).delete()
    log(actor, announcement.league, _("Removed an announcement."))


def format_fault(format_: str, rules: Rules, duplicate: bool) -> str | None:
    """Why a season cannot be played this way, or None if it can."""
    pairs = (rules.players, rules.team_size) == (4, 2)
    if not pairs and rules.team_size > 1:
        return _("A league takes rules for four players, or rules without partners. These have larger teams or tables.")
    if not pairs and rules.players > 2 and format_ not in FOR_INDIVIDUALS:
        return _("Rules without partners need an individual format: rotating partners or open play.")
    if duplicate and not (pairs and format_ not in FOR_INDIVIDUALS):
        return _("Duplicate is for fixed pairs, in a round robin or a Swiss.")
    return None


@transaction.atomic
def create_season(actor: Player, season: Season, divisions: Sequence[str]) -> None:
    _check(season)
    season.save()
    _set_divisions(season, divisions)
    log(actor, season, _("Created %(season)s.") % {"season": season})


def change_season(actor: Player, edited: Season, divisions: Sequence[str]) -> None:
    stored = copy(edited)
    with changing(stored):
        _check(edited)
        if stored.status != SeasonStatus.ENTERING:
            moved = len(divisions) != stored.divisions.count()
            if moved or any(getattr(edited, name) != getattr(stored, name) for name in FROZEN):
                raise Refused(_("The format, the rules and the number of divisions are frozen once a season starts."))
        elif edited.entry_size != stored.entry_size and stored.entries.exists():
            raise Refused(_("The season has entries, so it cannot change between pairs and individuals."))
        edited.status = stored.status
        edited.save()
        _set_divisions(edited, divisions)
        fill_from_waiting_list(edited)
        if (edited.starts_on, edited.ends_on) != (stored.starts_on, stored.ends_on):
            entries_changed(edited)
        log(actor, edited, _("Changed the settings of %(season)s.") % {"season": edited})


def next_season(actor: Player, last: Season, name: str, starts_on: date, ends_on: date) -> Season:
    """The same settings and entries, with the best of each division promoted and the worst relegated."""
    with changing(last):
        if last.status != SeasonStatus.FINISHED:
            raise Refused(_("The next season starts from this one's final standings, so this one has to finish first."))
        if Season.objects.filter(previous=last).exists():
            raise Refused(_("The next season has already been made."))
        season = Season.objects.get(pk=last.pk)
        season.pk, season._state.adding, season.invite_token = None, True, new_token()
        season.previous, season.status = last, SeasonStatus.ENTERING
        season.ranked_on, season.ranked_finally, season.ended_early = None, False, False
        season.name, season.starts_on, season.ends_on = name, starts_on, ends_on

        tables = standings(last)
        create_season(actor, season, [division.name for division in tables])
        divisions = dict(zip(tables, season.divisions.all(), strict=True))
        played = Player.objects.filter(league_places__season=last, deleted_at=None)
        gone = set(played.exclude(pk__in=members_of(last.league)))
        earned = next_divisions(last, tables).items()
        staying = [(old, to) for old, to in earned if not all(it.player in gone for it in old.members.all())]
        create_entries(season, [_copy_of(old, divisions[to], gone) for old, to in staying], actor)
        text = _("You are entered in %(season)s. Withdraw if you cannot play.") % {"season": season}
        tell_season(season, text, email=True)
        return season


def _copy_of(old: Entry, division: Division, gone: set[Player]) -> tuple[Entry, list[Member]]:
    """The place of someone who has left the league is open."""
    kept = ("player", "invited", "roster_name", "email")
    members = [
        Member() if it.player in gone else Member(**{name: getattr(it, name) for name in kept})
        for it in old.members.all()
    ]
    return Entry(team=old.team, status=EntryStatus.ACTIVE, division=division), members


def _check(season: Season) -> None:
    if fault := format_fault(season.format, season.game_rules, bool(season.duplicate_hands)):
        raise BadRequest(fault)
    if season.ends_on < season.starts_on:
        raise BadRequest(_("The last day cannot be before the first."))


def _set_divisions(season: Season, names: Sequence[str]) -> None:
    for level, name in enumerate(names, 1):
        lowest, _created = season.divisions.update_or_create(level=level, defaults={"name": name})
    moved = season.entries.filter(division__level__gt=len(names)).update(division=lowest)
    if moved and (size := lowest.entries.filter(status=EntryStatus.ACTIVE).count()) > MOST_IN_A_DIVISION:
        text = _("That would put %(count)d entries in %(division)s, and a division holds %(most)d.")
        raise Refused(text % {"count": size, "division": lowest, "most": MOST_IN_A_DIVISION})
    season.divisions.filter(level__gt=len(names)).delete()
