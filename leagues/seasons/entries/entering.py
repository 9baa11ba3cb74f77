"""Getting into a season and out of it."""

from collections.abc import Sequence

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.players.names import name_key
from leagues.seasons.changes import changing, log, tell_entry, tell_organisers
from leagues.seasons.entries.invitations import invite, require_not_entered
from leagues.seasons.models import (
    Admission,
    Division,
    Entry,
    EntryStatus,
    Format,
    Member,
    RoundStatus,
    Season,
    SeasonStatus,
)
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
            raise Forbidden(_("This season is entered by invitation. Ask an organiser for the link."))
        if partner == player:
            raise BadRequest(_("Your partner must be someone else."))
        members = [Member(player=player), Member(invited=partner)][: season.entry_size]
        # A late entry changes everyone's schedule, so it is always the organiser's decision.
        late = season.status == SeasonStatus.RUNNING and season.format != Format.OPEN
        entry = create_entry(season, members, team)
        log(player, entry, _("%(entry)s signed up for %(season)s.") % {"entry": entry, "season": season})
        if late or season.admission == Admission.APPROVAL:
            tell_organisers(entry, _("%(entry)s asks to join %(season)s.") % {"entry": entry, "season": season})
        else:
            admit(entry)
        return entry


def add_entry(
    actor: Player, season: Season, members: Sequence[Member], team: str, division: Division | None, reason: str
) -> Entry:
    """An organiser's own entry, before the start or late. It goes in even over the cap."""
    with changing(season):
        entry = create_entry(season, members, team)
        _enter(entry, division)
        log(actor, entry, _("Entered %(entry)s in %(season)s.") % {"entry": entry, "season": season}, reason)
        entries_changed(season)
        return entry


def create_entry(season: Season, members: Sequence[Member], team: str) -> Entry:
    if not takes_entries(season):
        raise Refused(_("This season takes no more entries."))
    if team and any(name_key(team) == name_key(other) for other in season.entries.values_list("team", flat=True)):
        raise Refused(_("There is already a team called %(team)s.") % {"team": team})
    entry = season.entries.create(team=team, status=EntryStatus.APPLIED)
    for member in members:
        require_not_entered(season, member)
        member.entry, member.season = entry, season
        member.save()
    for member in members:
        if member.player is None:
            invite(member)
    return entry


def approve(actor: Player, entry: Entry, reason: str = "") -> None:
    """Approve an application, or take an entry off the waiting list whatever the cap."""
    with changing(entry):
        if entry.status not in (EntryStatus.APPLIED, EntryStatus.WAITING) or not takes_entries(entry.season):
            raise Refused(_("%(entry)s is not waiting for a place.") % {"entry": entry})
        if entry.status == EntryStatus.APPLIED:
            admit(entry)
        else:
            _enter(entry)
        text = f"{entry}: {EntryStatus(entry.status).label.lower()}."
        log(actor, entry, text, reason)
        tell_entry(entry, text)
        entries_changed(entry.season)


def admit(entry: Entry) -> None:
    """Into the season, or on to the waiting list if it is full."""
    if _has_room(entry.season):
        _enter(entry)
    else:
        entry.status = EntryStatus.WAITING
        entry.save()


def move(actor: Player, entry: Entry, division: Division) -> None:
    with changing(entry):
        if entry.status != EntryStatus.ACTIVE or _has_been_paired(entry):
            raise Refused(_("An entry can change division only until its first fixture is published."))
        _enter(entry, division)
        log(actor, entry, _("Moved %(entry)s to %(division)s.") % {"entry": entry, "division": division})
        entries_changed(entry.season)


def withdraw(actor: Player | None, entry: Entry, reason: str) -> None:
    """Results so far stand, and fixtures still to be played are forfeited. A game in progress plays on."""
    with changing(entry):
        season = entry.season
        if entry.is_withdrawn or season.status == SeasonStatus.FINISHED:
            raise Refused(_("%(entry)s is no longer playing.") % {"entry": entry})
        text = _("%(entry)s is out of %(season)s.") % {"entry": entry, "season": season}
        log(actor, entry, text, reason)
        tell_entry(entry, text)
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
    while _has_room(season) and (entry := season.entries.filter(status=EntryStatus.WAITING).first()):
        _enter(entry)
        text = _("%(entry)s came off the waiting list.") % {"entry": entry}
        log(None, entry, text, _("A place came free."))
        tell_entry(entry, text)


def entries_changed(season: Season) -> None:
    if season.status == SeasonStatus.RUNNING:
        redraft(season)
        move_on(season)


def _has_room(season: Season) -> bool:
    return season.cap is None or season.entries.filter(status=EntryStatus.ACTIVE).count() < season.cap


def _has_been_paired(entry: Entry) -> bool:
    return entry.places.exclude(fixture__round__status=RoundStatus.DRAFT).exists()


def _enter(entry: Entry, division: Division | None = None) -> None:
    """A first season's divisions fill evenly. After that, newcomers start at the bottom."""
    divisions = entry.season.divisions.annotate(size=Count("entries", filter=Q(entries__status=EntryStatus.ACTIVE)))
    order = ("-level",) if entry.season.previous_id else ("size", "level")
    chosen = divisions.get(pk=division.pk) if division else divisions.order_by(*order)[0]
    if chosen.size >= MOST_IN_A_DIVISION:
        text = _("%(division)s is full: a division holds %(most)d entries.")
        raise Refused(text % {"division": chosen, "most": MOST_IN_A_DIVISION})
    entry.status, entry.division, entry.entered_at = EntryStatus.ACTIVE, chosen, timezone.now()
    entry.save()
