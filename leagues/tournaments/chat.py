"""A tournament's chat. Its hosts and whoever could enter it speak, and whoever can see the tournament listens."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live import limits
from games.live.refusals import BadRequest, Forbidden
from games.players.models import Block, Player
from games.tables.models import LIVE, Mute
from games.tables.seats.chat import LINES_SHOWN, mute, tidy
from leagues.moderation.models import KeptLine, Report
from leagues.tournaments.access import hosts
from leagues.tournaments.entering import why_barred
from leagues.tournaments.models import EntryStatus, Message, Tournament


def say(tournament: Tournament, player: Player | None, text: object) -> None:
    is_removed = tournament.entrants.filter(player=player, entry__status=EntryStatus.REMOVED).exists()
    if not (
        player
        and player.is_active
        and (hosts(player, tournament) or not (is_removed or why_barred(tournament, player)))
    ):
        raise Forbidden(_("Only those who could play in this tournament can chat here."))
    if not player.show_chat:
        raise Forbidden(_("You have turned chat off, in Settings."))
    if tournament.rated and tournament.games.filter(table__status__in=LIVE, table__seats__player=player).exists():
        raise Forbidden(_("This tournament is rated, so you can chat again when your game is over."))
    line = tidy(text)
    limits.spend("chat", player.pk)
    Message.objects.create(tournament=tournament, player=player, text=line)


def latest(tournament: Tournament) -> list[Message]:
    """What someone said goes while they are banned."""
    lines = tournament.chat.filter(player__is_active=True).select_related("player")
    return list(lines.order_by("-pk")[:LINES_SHOWN])[::-1]


def silenced(listeners: Collection[int], speakers: Collection[int]) -> dict[int, frozenset[int]]:
    """Whom each listener has muted or blocked, in one query for them all."""
    mutes = Mute.objects.filter(player__in=listeners, muted__in=speakers).values_list("player", "muted")
    blocks = Block.objects.filter(blocker__in=listeners, blocked__in=speakers).values_list("blocker", "blocked")
    found: dict[int, frozenset[int]] = defaultdict(frozenset)
    for listener, speaker in mutes.union(blocks):
        found[listener] |= {speaker}
    return dict(found)


def speakers(tournament: Tournament, listener: Player) -> QuerySet[Player]:
    spoke = Player.objects.filter(pk__in=tournament.chat.values("player"), is_active=True)
    return spoke.exclude(pk=listener.pk).order_by("pk")


def set_muted(tournament: Tournament, player: Player, other_id: int, muted: bool) -> None:
    if (other := speakers(tournament, player).filter(pk=other_id).first()) is None:
        raise BadRequest(_("There is nobody else by that name here."))
    mute(player, other, muted)


def keep_as_evidence(report: Report, reported: Player) -> None:
    """A report has no tournament to point to, so the staff are given the last things that its subject said."""
    lines = reported.tournament_chat.order_by("-pk")[:LINES_SHOWN]
    KeptLine.objects.bulk_create(KeptLine(report=report, player=reported, text=it.text, at=it.at) for it in lines)
