"""What staff can do. Each function checks who asks, logs the reason, tells the player and closes the report."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts import bans
from games.players.models import Player
from games.players.notices import notify
from games.tables.models import Table
from leagues.moderation.models import Decision, Measure, Report
from leagues.ratings.models import RatedGame
from leagues.ratings.voiding import mark_void

_REPEATS_WITHIN = timedelta(days=1)


@transaction.atomic
def warn(staff: Player, player: Player, reason: str, report: Report | None = None) -> None:
    player = _locked(player)
    _log(staff, Measure.WARN, reason, report, player=player)
    notify(player, _("A warning from the staff: %(reason)s") % {"reason": reason}, email=True)


@transaction.atomic
def ban(staff: Player, player: Player, reason: str, length: timedelta | None, report: Report | None = None) -> None:
    """With no `length` it is for good. It replaces any ban already in force."""
    player = _locked(player)
    if player.pk == staff.pk:
        raise Forbidden(_("You cannot ban yourself."))
    if player.is_superuser:
        raise Forbidden(_("A superuser cannot be banned."))
    until = None if length is None else timezone.now() + length
    _log(staff, Measure.BAN, reason, report, player=player, until=until)
    bans.shut_out(player, reason, until)
    notify(player, bans.ban_sentence(player), email=True)


@transaction.atomic
def unban(staff: Player, player: Player, reason: str, report: Report | None = None) -> None:
    player = _locked(player)
    _log(staff, Measure.UNBAN, reason, report, player=player)
    if not bans.let_back(Player.objects.filter(pk=player.pk)):
        raise Refused(_("%(name)s is not banned.") % {"name": player.name})
    notify(player, _("The staff have lifted your ban: %(reason)s") % {"reason": reason}, email=True)


@transaction.atomic
def void(staff: Player, table: Table, reason: str, report: Report | None = None) -> None:
    Table.objects.select_for_update(no_key=True).get(pk=table.pk)  # two staff may press at once
    if (game := RatedGame.objects.filter(table=table, table__ended_at__isnull=False).first()) is None:
        raise Refused(_("Only a rated game that has finished can be voided."))
    if game.void:
        raise Refused(_("That game has been voided already."))
    _log(staff, Measure.VOID, reason, report, table=table)
    mark_void(table.pk)
    text = _("The staff have voided one of your games, so it no longer counts for ratings: %(reason)s")
    for player in Player.objects.filter(seats__table=table):
        notify(player, text % {"reason": reason}, table.get_absolute_url())


@transaction.atomic
def dismiss(staff: Player, report: Report, reason: str) -> None:
    if Report.objects.select_for_update(no_key=True).get(pk=report.pk).closed_at:
        raise Refused(_("That report is closed already."))
    _log(staff, Measure.DISMISS, reason, report)


def _locked(player: Player) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.deleted_at:
        raise Refused(_("That account has been deleted."))
    return player


def _log(
    staff: Player,
    measure: Measure,
    reason: str,
    report: Report | None,
    player: Player | None = None,
    table: Table | None = None,
    until: datetime | None = None,
) -> None:
    if not (staff.is_staff and staff.is_active):
        raise Forbidden(_("Only staff can do that."))
    if not reason.strip():
        raise BadRequest(_("Give a reason."))
    decision = Decision(
        staff=staff, measure=measure, reason=reason, report=report, player=player, table=table, until=until
    )
    if player:
        _refuse_a_repeat(player, decision)
    if report:
        if player and not report.players.contains(player):
            raise BadRequest(_("That report is not about this player."))
        if table and not report.tables.contains(table):
            raise BadRequest(_("That report is not about this game."))
        _close(report, upheld=measure != Measure.DISMISS)
    decision.save()


def _refuse_a_repeat(player: Player, decision: Decision) -> None:
    """A double click, or a form sent again, counts once. The caller holds the player's lock."""
    last = player.decisions.filter(at__gt=decision.at - _REPEATS_WITHIN).first()
    if last and _gist(last) == _gist(decision):
        text = _("That was done already, and %(name)s has been told. To do it again, give a new reason.")
        raise Refused(text % {"name": player.name})


def _gist(decision: Decision) -> tuple[object, ...]:
    minutes = decision.until and round((decision.until - decision.at) / timedelta(minutes=1))
    return decision.measure, decision.reason, decision.report_id, minutes


def _close(report: Report, upheld: bool) -> None:
    """The reporter hears the outcome, but not the measure or the reason."""
    was_open = Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now())
    report.kept_lines.all().delete()
    if was_open and report.reporter:
        acted = _("The staff have acted on your report. Thank you.")
        notify(report.reporter, acted if upheld else _("The staff have looked at your report, and took no action."))
