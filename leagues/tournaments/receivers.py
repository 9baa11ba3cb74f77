"""What tournaments do about things that happen elsewhere on the site."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, guest_claimed, player_blocked, player_erased, player_withdrawn
from games.tables.models import Table
from games.tables.signals import table_finished, void_games_requested
from games.tables.storage.secrecy import forget_rules_name
from leagues.moderation.models import Report
from leagues.moderation.signals import report_filed
from leagues.seasons.club.signals import History, league_history_requested
from leagues.seasons.forgetting import forget
from leagues.seasons.models import League
from leagues.tournaments import chat, entering
from leagues.tournaments.changes import ask_to_advance, changing, tell
from leagues.tournaments.history import history_of
from leagues.tournaments.models import LIVE, Entrant, Entry, EntryStatus, Game, Outcome, Repeat, Status, Tournament
from leagues.tournaments.running.advancing import call_off


@receiver(table_finished)
def move_on(table_id: str, **kwargs: Any) -> None:
    for tournament_id in Game.objects.filter(table=table_id).values_list("tournament", flat=True):
        ask_to_advance(tournament_id)


@receiver(void_games_requested)
def overruled_tables(**kwargs: Any) -> Q:
    overruled = Game.objects.filter(table=OuterRef("pk"), outcome__in=(Outcome.RULED, Outcome.VOID))
    return Q(Exists(overruled.exclude(outcome=Outcome.RULED, winner=OuterRef("winner"))))


@receiver(league_history_requested)
def tell_history(league: League, **kwargs: Any) -> History:
    return history_of(league)


@receiver(player_withdrawn)
def leave_tournaments(player: Player, **kwargs: Any) -> None:
    """What they host goes on if it has begun, as it needs no host. But a hall does."""
    involved = Q(host=player) | Q(pk__in=player.tournament_places.values("tournament"))
    for tournament in Tournament.objects.filter(involved, status__in=LIVE).order_by("pk"):
        with suppress(Refused):
            entering.withdraw(player, tournament)
        if tournament.host_id == player.pk:
            with changing(tournament):
                tournament.repeat, tournament.paused_at = Repeat.NEVER, None
                if tournament.status == Status.OPEN or tournament.is_in_a_hall:
                    call_off(tournament, _("It was canceled, as its host has gone."))


@receiver(player_blocked)
def part_a_pair(blocker_id: int, blocked_id: int, **kwargs: Any) -> None:
    """Before the draw. Each is then given another partner."""
    together = Entry.objects.filter(status=EntryStatus.ENTERED, entrants__player=blocker_id)
    for entry in together.filter(entrants__player=blocked_id).order_by("tournament"):
        with changing(tournament := entry.tournament):
            if Entry.objects.filter(pk=entry.pk, status=EntryStatus.ENTERED).update(team=""):
                tell(entry.players, tournament, _("Your pair has split up, so you will be given a partner."))
                entry.entrants.filter(player=blocker_id).update(entry=Entry.objects.create(tournament=tournament))


@receiver(guest_claimed)
def move_places(guest: Player, member: Player, **kwargs: Any) -> None:
    """Where the member has a place already, the guest's is given up."""
    for tournament in Tournament.objects.filter(entrants__player=guest).order_by("pk"):
        with changing(tournament):
            if not tournament.entrants.filter(player=member).exists():
                Entrant.objects.filter(tournament=tournament, player=guest).update(player=member)
                for game in tournament.games.all():
                    if any(guest.pk in side for side in game.players):
                        game.players = [[member.pk if pk == guest.pk else pk for pk in side] for side in game.players]
                        game.save()
                continue
        with suppress(Refused):
            entering.withdraw(guest, tournament)
    guest.tournament_chat.update(player=member)


@receiver(report_filed)
def show_the_staff(report: Report, reported: Player, **kwargs: Any) -> None:
    chat.keep_as_evidence(report, reported)


@receiver(player_erased)
def drop_what_is_personal(player: Player, **kwargs: Any) -> None:
    player.tournament_chat.all().delete()
    player.hosted_tournaments.update(rules_name="")
    forget_rules_name(Table.objects.filter(tournament_game__tournament__host=player))
    if player.is_guest and player.tournament_places.exists():  # the seasons see to members
        forget(player)


@receiver(data_requested)
def export_tournaments(player: Player, **kwargs: Any) -> dict[str, Any]:
    gather = kwargs.get("gather", list)
    columns = {"name": "tournament__name", "team": "entry__team", "status": "entry__status", "place": "entry__place"}
    places = player.tournament_places.values_list(*columns.values())
    return {
        "tournaments": [dict(zip(columns, row, strict=True)) for row in places],
        "tournaments_hosted": list(
            player.hosted_tournaments.order_by("starts_at").values("name", "starts_at", "status")
        ),
        "tournament_chat": gather(in_batches(player.tournament_chat.values("tournament", "text", "at"))),
    }
