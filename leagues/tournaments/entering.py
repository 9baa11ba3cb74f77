"""What a player does about their own place: entering, finding a partner, checking in, and going."""

from contextlib import suppress

from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, NotFound, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.mentions import marks
from games.players.models import Player
from games.tables.play.ending import adjudicate
from games.tables.seats.leaving import leave
from leagues.pairing.events import takes_late_entry
from leagues.seasons.access import is_member
from leagues.seasons.models.seasons import new_token
from leagues.tournaments.changes import changing, log, require_live, tell
from leagues.tournaments.models import Admission, Entrant, Entry, EntryStatus, Outcome, Status, Tournament
from leagues.tournaments.queries import entrant_of, event_of, unfinished
from leagues.tournaments.running import field, minding
from leagues.tournaments.running.games import reseat, settle


def why_barred(tournament: Tournament, player: Player | None) -> str | None:
    """Why this person, or a visitor who would be a guest, can have no place. A block is never owned up to."""
    if (player is None or player.is_guest) and (tournament.members_only or tournament.admission == Admission.LEAGUE):
        return _("This tournament is for registered members.")
    if player is None:
        return None
    if tournament.league and tournament.admission == Admission.LEAGUE and not is_member(player, tournament.league):
        return _("This tournament is for the members of %(league)s.") % {"league": tournament.league}
    if not player.is_active or tournament.host.blocks.filter(blocked=player).exists():
        return _("You cannot enter this tournament.")
    return None


def why_closed(tournament: Tournament, places: int = 1) -> str | None:
    if tournament.status not in (Status.OPEN, Status.RUNNING):
        return _("This tournament is over.")
    if tournament.is_in_a_hall:
        return _("This tournament is played with real cards. To enter, see its director.")
    if tournament.status == Status.RUNNING and not takes_late_entry(event_of(tournament)):
        return _("It is too late to join this tournament.")
    free = 2 * tournament.size - field.places_taken(tournament)
    if places > free:
        return _("There is one place left, so you can only enter alone.") if free > 0 else _("This tournament is full.")
    return None


def enter(player: Player, tournament: Tournament, with_partner: bool = False, team: str = "") -> Entry:
    """`with_partner` holds a place for whoever follows the entry's invitation. Entering twice enters once."""
    with_partner = with_partner and tournament.entry_size == 2
    with changing(tournament):
        if entrant := entrant_of(tournament, player):
            _refuse_if_removed(entrant)
            return entrant.entry
        _require_room(tournament, player, 1 + with_partner)
        invitation = new_token() if with_partner else ""
        entry = Entry.objects.create(tournament=tournament, team=team if with_partner else "", invitation=invitation)
        _add(tournament, entry, player)
        return entry


def invited_to(tournament: Tournament, invitation: str) -> Entry:
    entry = tournament.entries.filter(invitation=invitation).first() if invitation else None
    if entry is None:
        raise NotFound(_("This invitation has been used or withdrawn. You can still enter by yourself."))
    return entry


def accept(player: Player, tournament: Tournament, invitation: str) -> Entry:
    """Someone who had entered alone moves over."""
    with changing(tournament):
        entry, own = invited_to(tournament, invitation), entrant_of(tournament, player)
        _require_room(tournament, player, 0)
        if own and own.entry == entry:
            raise Refused(_("This link is for your partner. Send it to them."))
        if own and (own.entry.status != EntryStatus.ENTERED or own.entry.entrants.count() > 1):
            raise Refused(_("You are in this tournament already, with someone else."))
        (partner,) = entry.players
        if blocked_pairs([player.pk, partner.pk]):
            raise Forbidden(_("You cannot take up this invitation."))
        if own:
            own.entry.delete()
        entry.invitation = ""
        entry.save()
        _add(tournament, entry, player)
        tell([partner], tournament, _("Your partner is %(name)s.") % {"name": player.marked})
        return entry


def bring_partner(player: Player, tournament: Tournament) -> None:
    """For someone who entered alone."""
    with changing(tournament):
        entry = _own(tournament, player).entry
        if (
            entry.status == EntryStatus.ENTERED
            and not entry.invitation
            and entry.entrants.count() < tournament.entry_size
        ):
            if why_closed(tournament):
                raise Refused(_("There is no place left for a partner, so you will be given one."))
            entry.invitation = new_token()
            entry.save()


def go_alone(player: Player, tournament: Tournament) -> None:
    """Stop waiting for a partner, and be given one."""
    with changing(tournament):
        Entry.objects.filter(pk=_own(tournament, player).entry_id).exclude(invitation="").update(invitation="", team="")


def check_in(player: Player, tournament: Tournament) -> None:
    with changing(tournament):
        entrant = _own(tournament, player)
        if entrant.checked_in:
            return
        if tournament.status == Status.OPEN and not tournament.is_checking_in:
            raise Refused(_("The check-in opens 15 minutes before the start."))
        entrant.checked_in = True
        entrant.save()
        reseat(entrant)  # if the host gave them the place during play


def withdraw(player: Player, tournament: Tournament) -> None:
    """Before the draw a partner stays, to be given another. After it the pair goes, and forfeits a game in play."""
    with changing(tournament):
        require_live(tournament)
        entrant = _own(tournament, player)
        entry, partners = entrant.entry, [other for other in entrant.entry.players if other != player]
        if entry.status == EntryStatus.ENTERED:
            entrant.delete()
            Entry.objects.filter(pk=entry.pk).update(team="")
            tournament.entries.filter(entrants=None).delete()
            tell(
                partners,
                tournament,
                _("%(name)s has withdrawn, so you will be given a partner.") % marks({"name": player}),
            )
        elif entry.status == EntryStatus.PLAYING:
            take_out(tournament, entry, EntryStatus.WITHDRAWN)
            log(player, tournament, _("Withdrew %(name)s.") % {"name": entry.marked})
            tell(partners, tournament, _("%(name)s has withdrawn your pair.") % {"name": player.marked})


def rejoin(player: Player, tournament: Tournament) -> None:
    """In a knockout it saves only the games that have not yet been forfeited."""
    with changing(tournament):
        require_live(tournament)
        entry = _own(tournament, player).entry
        if not all(person.is_active for person in entry.players):
            raise Refused(_("Your partner can no longer play. Ask the host for another."))
        if Entry.objects.filter(pk=entry.pk, status=EntryStatus.WITHDRAWN).update(status=EntryStatus.PLAYING):
            log(player, tournament, _("%(name)s rejoined.") % {"name": entry.marked})


def take_out(tournament: Tournament, entry: Entry, status: EntryStatus) -> None:
    """A mixer's game goes on with a bot, for the partner's sake. But no rating moves at a host's word."""
    Entry.objects.filter(pk=entry.pk).update(status=status, invitation="")
    minding.collect_results(tournament)
    for game in unfinished(tournament):
        if entry.pk not in game.meeting.entries:
            continue
        if game.table_id and tournament.rated and status == EntryStatus.REMOVED:
            adjudicate(game.table_id)
        elif game.table_id and tournament.entry_size == 1:
            for player in entry.players:
                with suppress(Refused):  # they may have been waiting for the seat
                    leave(game.table_id, player)
            continue
        settle(game, Outcome.FORFEIT, absent=[entry.pk])


def _add(tournament: Tournament, entry: Entry, player: Player) -> None:
    is_here = tournament.is_checking_in or tournament.status == Status.RUNNING
    Entrant.objects.create(tournament=tournament, entry=entry, player=player, checked_in=is_here)


def _require_room(tournament: Tournament, player: Player, places: int) -> None:
    if reason := why_barred(tournament, player):
        raise Forbidden(reason)
    if reason := why_closed(tournament, places):
        raise Refused(reason)


def _own(tournament: Tournament, player: Player) -> Entrant:
    if (entrant := entrant_of(tournament, player)) is None:
        raise Forbidden(_("You are not in this tournament."))
    _refuse_if_removed(entrant)
    return entrant


def _refuse_if_removed(entrant: Entrant) -> None:
    if entrant.entry.status == EntryStatus.REMOVED:
        raise Forbidden(_("The host has removed you from this tournament."))
