"""Places that wait for a person: inviting them, and their accepting."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.mail import send_emails
from games.players.models import Notice, Player
from games.players.notices import notify_all
from leagues.seasons.changes import changing, log
from leagues.seasons.models import EntryStatus, Member, Outcome, Season, SeasonStatus
from leagues.seasons.models.seasons import new_token


def invitation_path(member: Member) -> str:
    return reverse("league-invitation", args=[member.token])


def invite(member: Member) -> None:
    invite_all(member.season, [member])


def invite_all(season: Season, members: Sequence[Member]) -> None:
    text = _("You are invited to play in %(league)s, %(season)s.") % {"league": season.league, "season": season}
    notify_all(
        [Notice(player=it.invited, text=text, url=invitation_path(it)) for it in members if it.invited], email=True
    )
    text = f"{text} {_('Take your place here:')}"
    send_emails([(it.email, text, invitation_path(it)) for it in members if it.email and not it.invited])


def open_invitations(season: Season) -> QuerySet[Member]:
    """Those that can be sent. A place that is offered by a link alone has nobody to write to."""
    waiting = season.members.filter(player=None).exclude(entry__status=EntryStatus.WITHDRAWN)
    return waiting.exclude(invited=None, email="").select_related("invited")


def resend_invitations(actor: Player, season: Season) -> None:
    with changing(season):
        members = list(open_invitations(season))
        if not members or season.status == SeasonStatus.FINISHED:
            raise Refused(_("There are no open invitations to send."))
        invite_all(season, members)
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
        member.player = player
        member.save()
        text = _("Accepted the invitation to play as %(entry)s in %(season)s.")
        log(player, member, text % {"entry": member.entry, "season": member.season})


def replace_member(actor: Player, member: Member, newcomer: Member, reason: str) -> None:
    """Give a place to someone else for the rest of the season, or invite the same person afresh."""
    with changing(member):
        if member.season.status == SeasonStatus.FINISHED or member.entry.is_withdrawn:
            raise Refused(_("%(entry)s is no longer playing.") % {"entry": member.entry})
        require_not_entered(member.season, newcomer, but=member)
        text = _("%(new)s is invited to take the place of %(old)s.") % {"new": newcomer, "old": member}
        if member.player:  # games already begun stay theirs
            begun = member.places.filter(~Q(fixture__outcome="") | Q(fixture__table__isnull=False), substitute=None)
            begun.exclude(fixture__outcome=Outcome.BYE).update(substitute=member.player)
        member.places.update(checked_in_at=None)
        member.player, member.token = None, new_token()
        member.invited, member.roster_name, member.email = newcomer.invited, newcomer.roster_name, newcomer.email
        member.save()
        invite(member)
        log(actor, member, text, reason)


def require_not_entered(season: Season, member: Member, but: Member | None = None) -> None:
    """An invitation that is still open holds nobody back, or one player could keep another out by inviting them."""
    others = season.members.exclude(pk=but.pk) if but else season.members.all()
    person = member.player or member.invited
    if (person and others.filter(player=person).exists()) or (
        member.email and others.filter(email=member.email).exists()
    ):
        raise Refused(_("%(name)s already has a place in this season.") % {"name": member})
