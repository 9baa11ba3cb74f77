"""Places that wait for a person: inviting them, and their accepting."""

from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.mail import send_emails
from games.players.mentions import marks, unmarked
from games.players.models import Notice, Player
from games.players.notices import notify_all
from leagues.pairing.states import State
from leagues.seasons.changes import changing, log, tell
from leagues.seasons.club.membership import enrol, require_welcome, was_removed
from leagues.seasons.club.outreach import blockers_of, count_invitations, require_reachable
from leagues.seasons.models import EntryStatus, Member, Outcome, RoundStatus, Season, SeasonStatus
from leagues.seasons.models.seasons import new_token


def invitation_path(member: Member) -> str:
    return reverse("league-invitation", args=[member.token])


def invite(member: Member, by: Player | None = None) -> None:
    invite_all(member.season, [member], by)


def invite_all(season: Season, members: Sequence[Member], by: Player | None = None) -> None:
    """Nothing is sent to someone who has blocked `by`, who cannot tell."""
    count_invitations(by, season.league, sum(bool(it.invited or it.email) for it in members))
    blockers = dict(blockers_of(by).values_list("pk", Lower("email")))
    members = [
        it for it in members if it.invited_id not in blockers and not (it.email and it.email in blockers.values())
    ]
    text = _("You are invited to play in %(league)s, %(season)s.") % {"league": season.league, "season": season}
    notify_all(
        [Notice(player=it.invited, text=text, url=invitation_path(it)) for it in members if it.invited], email=True
    )
    text = f"{text} {_('Take your place here:')}"
    written_to = [it for it in members if it.email and not it.invited]
    send_emails([(it.email, text, invitation_path(it)) for it in written_to] + _to_pass_on(season, written_to))


def _to_pass_on(season: Season, written_to: Sequence[Member]) -> list[tuple[str, str, str]]:
    """A roster's player with no address of their own gets their link through their partner."""
    addresses = {it.entry_id: it.email for it in written_to}
    unreachable = season.members.filter(player=None, invited=None, email="").exclude(roster_name="")
    text = _("%(name)s is your partner in %(league)s, %(season)s. Pass on this link, which takes their place:")
    return [
        (addresses[it.entry_id], text % {"name": it, "league": season.league, "season": season}, invitation_path(it))
        for it in (unreachable if addresses else [])
        if it.entry_id in addresses
    ]


def require_invitable(actor: Player, season: Season, member: Member) -> None:
    """For a place that an organiser gives to someone by their username."""
    if person := member.player or member.invited:
        require_reachable(actor, person)
        if was_removed(person, season.league):
            raise Refused(_("%(name)s was removed from the league. Add them back first.") % {"name": person})


def open_invitations(season: Season) -> QuerySet[Member]:
    """Those that can be sent. A place that is offered by a link alone has nobody to write to."""
    waiting = season.members.filter(player=None).exclude(entry__status=EntryStatus.WITHDRAWN)
    return waiting.exclude(invited=None, email="").select_related("invited")


def organisers_invitations(season: Season) -> QuerySet[Member]:
    """Those to an entry that nobody has joined, which no player can have made."""
    return open_invitations(season).exclude(entry__members__player__isnull=False)


def resend_invitations(actor: Player, season: Season) -> None:
    with changing(season):
        members = list(open_invitations(season))
        if not members or season.status == SeasonStatus.FINISHED:
            raise Refused(_("There are no open invitations to send."))
        invite_all(season, members, actor)
        text = _("Sent the open invitations to %(season)s again: %(count)d.")
        log(actor, season, text % {"season": season, "count": len(members)})


def accept(player: Player, member: Member) -> None:
    with changing(member):
        if member.player == player:
            return
        if member.player or member.entry.is_withdrawn or member.season.status == SeasonStatus.FINISHED:
            raise Refused(_("This invitation is no longer open."))
        if member.invited not in (None, player):
            raise Forbidden(_("This invitation is for %(name)s.") % {"name": member.invited})
        if member.season.members.filter(player=player).exists():
            raise Refused(_("You already have a place in this season."))
        if not member.email and _on_the_roster(player, member.season).exists():
            raise Refused(_on_the_roster_already())
        require_welcome(player, member.league)
        member.player = player
        member.save()
        enrol(member.league, [player])
        decline_others(player, member.season)
        values = marks({"name": member, "entry": member.entry, "season": member.season})
        log(player, member, _("%(name)s accepted the invitation to play as %(entry)s in %(season)s.") % values)
        tell(_partners(member), member, _("%(name)s has accepted, and is your partner in %(season)s.") % values)


def invitation_for(player: Player, season: Season) -> Member | None:
    """One that is surely theirs: by their name, or to an address that they have confirmed."""
    confirmed = EmailAddress.objects.filter(user=player, verified=True).values(lower=Lower("email"))
    return open_invitations(season).filter(Q(invited=player) | Q(email__in=confirmed)).first()


def require_no_place_waiting(player: Player, season: Season) -> None:
    """Only an organiser's invitation holds someone back, or one player could keep another out by inviting them."""
    if _on_the_roster(player, season).exists():
        raise Refused(_on_the_roster_already())
    if organisers_invitations(season).filter(invited=player).exists():
        raise Refused(_("An organizer has already entered you. Take your place from the season's page."))


def decline_others(player: Player, season: Season) -> None:
    """Someone who has taken one place is no longer named in another."""
    for member in open_invitations(season).filter(invited=player):
        member.invited, member.token = None, new_token()
        member.save()
        text = _("%(name)s has another place in %(season)s, so the one in %(entry)s is open again.")
        text %= marks({"name": player, "season": season, "entry": member.entry})
        log(player, member, text)
        tell(_partners(member) or season.league.organisers.all(), member, text, email=True)


def replace_member(actor: Player, member: Member, newcomer: Member, reason: str) -> None:
    """Give a place to someone else for the rest of the season, or invite the same person afresh."""
    with changing(member):
        if member.season.status == SeasonStatus.FINISHED or member.entry.is_withdrawn:
            raise Refused(_("%(entry)s is no longer playing.") % {"entry": member.entry})
        require_not_entered(member.season, newcomer, but=member)
        require_invitable(actor, member.season, newcomer)
        text = _("%(new)s is invited to take the place of %(old)s.") % marks({"new": newcomer, "old": member})
        leaver, letters = member.player or member.invited, []
        if (leaver, member.email) != (newcomer.invited, newcomer.email):
            tell([leaver, *_partners(member)], member, text, email=True)
            if member.email and not leaver:
                letters.append((member.email, f"{member.league}: {unmarked(text)}", ""))
        if leaver or member.roster_name:
            _leave_past_games_theirs(member)
        member.places.update(checked_in_at=None)
        member.player, member.token = None, newcomer.token
        member.invited, member.roster_name, member.email = newcomer.invited, newcomer.roster_name, newcomer.email
        member.save()
        invite(member, actor)
        send_emails(letters)
        log(actor, member, text, reason)


def require_not_entered(season: Season, member: Member, but: Member | None = None) -> None:
    """By their account or their address, whichever the other place was given to."""
    others = season.members.exclude(pk=but.pk) if but else season.members.all()
    person = member.player or member.invited
    address = (person.email if person else member.email).lower()
    same = Q(player=person) if person else Q(player__email__iexact=address)
    theirs = Q(invited=person) if person else Q(invited__email__iexact=address)
    same |= Q(email=address) & ~Q(email="") | Q(pk__in=organisers_invitations(season).filter(theirs))
    if (person or address) and others.filter(same).exists():
        raise Refused(_("%(name)s already has a place in this season.") % {"name": member})


def _leave_past_games_theirs(member: Member) -> None:
    published = member.places.filter(former_name="").exclude(fixture__round__status=RoundStatus.DRAFT)
    past = [place.pk for place in published.select_related("fixture") if place.fixture.state is not State.DUE]
    places = member.places.filter(pk__in=past)
    places.filter(substitute=None).exclude(fixture__outcome=Outcome.PENDING, fixture__table=None).update(
        substitute=member.player
    )
    places.update(former_name=member.name, former_player=member.player or member.invited)


def _partners(member: Member) -> list[Player]:
    return [other.player for other in member.entry.members.exclude(pk=member.pk) if other.player]


def _on_the_roster(player: Player, season: Season) -> QuerySet[Member]:
    return open_invitations(season).filter(email__in=player.addresses())


def _on_the_roster_already() -> str:
    return _("You are on this season's roster. Take your place by the link in your e-mail, or ask an organizer for it.")
