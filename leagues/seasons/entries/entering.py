"""Getting into a season and out of it."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.mentions import marks
from games.players.models import Player
from games.players.names import name_key
from leagues.pairing.states import Change
from leagues.seasons.access import organises
from leagues.seasons.changes import changing, log, tell, tell_entry, tell_organisers
from leagues.seasons.club.membership import enrol, require_welcome
from leagues.seasons.entries.invitations import (
    decline_others,
    invite_all,
    require_invitable,
    require_no_place_waiting,
    require_not_entered,
)
from leagues.seasons.models import (
    Admission,
    Division,
    Entry,
    EntryStatus,
    Format,
    Member,
    Outcome,
    RoundStatus,
    Season,
    SeasonStatus,
)
from leagues.seasons.queries import published_fixtures
from leagues.seasons.schedule.drafting import redraft
from leagues.seasons.schedule.rounds import close_if_complete, forfeit_the_withdrawn, move_on

MOST_IN_A_DIVISION = 128


def takes_entries(season: Season) -> bool:
    return (
        season.status != SeasonStatus.FINISHED
        and not season.rounds.filter(is_knockout=True).exclude(status=RoundStatus.DRAFT).exists()
    )


def sign_up(
    player: Player, season: Season, partner: Player | None = None, team: str = "", by_link: bool = False
) -> Entry:
    """A partner is invited by name, or with None by a link that the player passes on."""
    with changing(season):
        if season.admission == Admission.INVITE and not by_link:
            raise Forbidden(_("This season is entered by invitation. Ask an organizer for the link."))
        require_welcome(player, season.league)
        if partner == player:
            raise BadRequest(_("Your partner must be someone else."))
        members = [Member(player=player), Member(invited=partner)][: season.entry_size]
        # A late entry changes everyone's schedule, so it is always the organiser's decision.
        late = season.status == SeasonStatus.RUNNING and season.format != Format.OPEN
        require_no_place_waiting(player, season)
        entry = create_entry(season, members, team, player)
        decline_others(player, season)
        log(player, entry, _("%(entry)s signed up for %(season)s.") % marks({"entry": entry, "season": season}))
        if late or season.admission == Admission.APPROVAL:
            tell_organisers(entry, _("%(entry)s asks to join %(season)s.") % marks({"entry": entry, "season": season}))
        else:
            admit(entry)
        return entry


def add_entry(
    actor: Player, season: Season, members: Sequence[Member], team: str, division: Division | None, reason: str
) -> Entry:
    """An organiser's own entry, before the start or late. It goes in even over the cap."""
    with changing(season):
        for member in members:
            require_invitable(actor, season, member)
        entry = create_entry(season, members, team, actor)
        _enter(entry, division)
        log(actor, entry, _("Entered %(entry)s in %(season)s.") % marks({"entry": entry, "season": season}), reason)
        entries_changed(season)
        return entry


def create_entry(season: Season, members: Sequence[Member], team: str, by: Player | None = None) -> Entry:
    if not takes_entries(season):
        raise Refused(_("This season takes no more entries."))
    if team and any(name_key(team) == name_key(other) for other in season.entries.values_list("team", flat=True)):
        raise Refused(_("There is already a team called %(team)s.") % {"team": team})
    entry = season.entries.create(team=team, status=EntryStatus.APPLIED)
    for member in members:
        require_not_entered(season, member)
        member.entry, member.season = entry, season
        member.save()
    enrol(season.league, (member.player for member in members))
    invite_all(season, [member for member in members if member.player is None], by)
    return entry


def create_entries(season: Season, entries: Sequence[tuple[Entry, Sequence[Member]]], by: Player | None = None) -> None:
    """Save many at once, with their members, and send the invitations. The caller has checked that they may enter."""
    for entry, members in entries:
        entry.season = season
        for member in members:
            member.entry, member.season = entry, season
    Entry.objects.bulk_create(entry for entry, _members in entries)
    saved = Member.objects.bulk_create(member for _entry, members in entries for member in members)
    enrol(season.league, (member.player for member in saved))
    invite_all(season, [member for member in saved if member.player is None], by)


def approve(actor: Player, entry: Entry, reason: str = "") -> None:
    """Approve an application, or take an entry off the waiting list whatever the cap."""
    with changing(entry):
        if entry.status not in (EntryStatus.APPLIED, EntryStatus.WAITING) or not takes_entries(entry.season):
            raise Refused(_("%(entry)s is not waiting for a place.") % {"entry": entry})
        if entry.status == EntryStatus.APPLIED:
            admit(entry)
        else:
            _enter(entry)
        text = f"{entry.marked}: {EntryStatus(entry.status).label.lower()}."
        log(actor, entry, text, reason)
        tell_entry(entry, text)
        entries_changed(entry.season)


def admit(entry: Entry) -> None:
    """Into the season, or on to the waiting list if it is full."""
    if places_left(entry.season) != 0:
        _enter(entry)
    else:
        entry.status = EntryStatus.WAITING
        entry.save()


def move(actor: Player, entry: Entry, division: Division) -> None:
    with changing(entry):
        if entry.status != EntryStatus.ACTIVE or _has_been_paired(entry):
            raise Refused(_("An entry can change division only until its first match is published."))
        _enter(entry, division)
        log(actor, entry, _("Moved %(entry)s to %(division)s.") % marks({"entry": entry, "division": division}))
        entries_changed(entry.season)


def withdraw(actor: Player | None, entry: Entry, reason: str) -> None:
    """Results so far stand, and fixtures still to be played are forfeited. A game that has begun stays."""
    with changing(entry):
        season = entry.season
        if entry.is_withdrawn or season.status == SeasonStatus.FINISHED:
            raise Refused(_("%(entry)s is no longer playing.") % {"entry": entry})
        text = _("%(entry)s is out of %(season)s.") % marks({"entry": entry, "season": season})
        log(actor, entry, text, reason)
        tell_entry(entry, text)
        if not organises(actor, season.league):
            tell_organisers(entry, text)
        for fixture in published_fixtures().filter(places__entry=entry, outcome=Outcome.PENDING).distinct():
            if not fixture.allows(Change.WITHDRAW):  # the others hear of their forfeit
                tell((place.player for place in fixture.places.all() if place.entry != entry), fixture, text)
        held_a_place = entry.status == EntryStatus.ACTIVE
        if _has_been_paired(entry):
            entry.status = EntryStatus.WITHDRAWN
            entry.save()
        else:
            Entry.objects.filter(pk=entry.pk).delete()
        if not held_a_place:
            return
        fill_from_waiting_list(season)
        entries_changed(season)
        for round_ in season.rounds.filter(status=RoundStatus.OPEN):
            forfeit_the_withdrawn(round_)
            close_if_complete(round_)


def fill_from_waiting_list(season: Season) -> None:
    if season.status != SeasonStatus.ENTERING:
        return
    waiting = season.entries.filter(status=EntryStatus.WAITING)[: places_left(season)]
    for entry, division in zip(waiting, divisions_for(season, len(waiting)), strict=False):  # the rest wait on
        _enter(entry, division)
        text = _("%(entry)s came off the waiting list.") % marks({"entry": entry})
        log(None, entry, text, _("A place came free."))
        tell_entry(entry, text)


def entries_changed(season: Season) -> None:
    if season.status == SeasonStatus.RUNNING:
        redraft(season)
        move_on(season)


def places_left(season: Season) -> int | None:
    """Under the cap, if there is one."""
    return None if season.cap is None else max(season.cap - season.entries.filter(status=EntryStatus.ACTIVE).count(), 0)


def divisions_for(season: Season, newcomers: int, asked: Division | None = None) -> list[Division]:
    """Where each goes in turn, for as many as there is room for."""
    sizes = _sizes_of_open_divisions(season, asked)
    chosen: list[Division] = []
    while len(chosen) < newcomers and sizes[smallest := min(sizes, key=sizes.__getitem__)] < MOST_IN_A_DIVISION:
        sizes[smallest] += 1
        chosen.append(smallest)
    return chosen


def _sizes_of_open_divisions(season: Season, asked: Division | None) -> dict[Division, int]:
    """A first season's divisions fill evenly. After that, newcomers start at the bottom."""
    sizes = Counter(season.entries.filter(status=EntryStatus.ACTIVE).values_list("division", flat=True))
    divisions = [season.divisions.get(pk=asked.pk)] if asked else list(season.divisions.all())
    return {division: sizes[division.pk] for division in (divisions[-1:] if season.previous_id else divisions)}


def _has_been_paired(entry: Entry) -> bool:
    return entry.places.exclude(fixture__round__status=RoundStatus.DRAFT).exists()


def _enter(entry: Entry, division: Division | None = None) -> None:
    if not (room := divisions_for(entry.season, 1, division)):
        text = _("%(division)s is full: a division holds %(most)d entries.")
        raise Refused(text % {"division": division or entry.season.divisions.last(), "most": MOST_IN_A_DIVISION})
    entry.status, entry.division, entry.entered_at = EntryStatus.ACTIVE, room[0], timezone.now()
    entry.save()
