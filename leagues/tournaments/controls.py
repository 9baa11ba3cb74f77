"""What a host can do to a tournament. Each is logged, and none shows a card."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _, ngettext

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.models import Player
from games.tables.models import Table
from games.tables.play.ending import adjudicate
from games.tables.storage.secrecy import list_under
from games.venue import maintenance
from leagues.pairing.events import misplaced, next_meetings, settled
from leagues.pairing.states import State
from leagues.tournaments.access import listing_of, require_host
from leagues.tournaments.changes import changing, log, require_live, tell
from leagues.tournaments.entering import take_out, why_barred
from leagues.tournaments.models import Entrant, Entry, EntryStatus, Game, Outcome, Repeat, Seeding, Status, Tournament
from leagues.tournaments.queries import entrant_of, entries_of, event_of, people_in
from leagues.tournaments.running import advancing, field, minding
from leagues.tournaments.running.games import reseat, settle, tell_its_sheet
from leagues.tournaments.setup import NOW, require_room_to_run

MOST_ADDED = 60  # minutes at one time
REOPENS_WITHIN = timedelta(hours=1)


@contextmanager
def _hosting(host: Player, tournament: Tournament) -> Iterator[None]:
    with changing(tournament):
        require_host(host, tournament)
        require_live(tournament)
        yield


def start_now(host: Player, tournament: Tournament) -> None:
    """If the check-in has not opened, it opens now and lasts five minutes."""
    with _hosting(host, tournament):
        if tournament.status != Status.OPEN:
            return
        if tournament.is_in_a_hall:
            raise Refused(_("A tournament in a hall starts when its director makes the draw."))
        maintenance.refuse_if_on()
        if tournament.is_checking_in and not field.has_enough(tournament):
            raise Refused(_("Too few have checked in to make a game."))
        if not tournament.is_checking_in:
            require_room_to_run(tournament.host)
        wait = timedelta(0) if tournament.is_checking_in else NOW
        tournament.minded_at, tournament.paused_at = timezone.now(), None
        tournament.lost = tournament.minded_at + wait - tournament.starts_at
        log(host, tournament, _("Brought the start forward."))


def set_paused(host: Player, tournament: Tournament, paused: bool) -> None:
    """No game starts and no time limit or grace runs. The games in play go on."""
    with _hosting(host, tournament):
        if tournament.is_paused != paused:
            tournament.minded_at = timezone.now()
            tournament.paused_at = tournament.minded_at if paused else None
            log(host, tournament, _("Paused the tournament.") if paused else _("Resumed the tournament."))


def add_time(host: Player, tournament: Tournament, minutes: int) -> None:
    """To the wait for the start, to an arena, or to every game in play."""
    if not 1 <= minutes <= MOST_ADDED:
        raise BadRequest(_("Add from 1 to %(most)d minutes.") % {"most": MOST_ADDED})
    with _hosting(host, tournament):
        tournament.lost += timedelta(minutes=minutes)
        log(host, tournament, ngettext("Added %d minute.", "Added %d minutes.", minutes) % minutes)


def set_seeds(host: Player, tournament: Tournament, entry_ids: Sequence[int]) -> None:
    """Best first. Any who are not named, or who enter later, follow by lot."""
    with _hosting(host, tournament):
        if tournament.status != Status.OPEN:
            raise Refused(_("The draw has been made."))
        for lot, pk in enumerate(entry_ids):
            tournament.entries.filter(pk=pk).update(lot=lot)
        tournament.seeding = Seeding.HAND
        log(host, tournament, _("Set the seeds."))


def remove(host: Player, tournament: Tournament, entry_id: int, reason: str = "") -> None:
    with _hosting(host, tournament):
        if (entry := entries_of(tournament).get(entry_id)) is None:
            raise Refused(_("That entry is no longer in the tournament."))
        _refuse_during_own_rated_game(host, tournament, entry.pk)
        if entry.status != EntryStatus.REMOVED:
            take_out(tournament, entry, EntryStatus.REMOVED)
            log(host, tournament, _("Removed %(name)s.") % {"name": entry.marked}, reason)
            tell(entry.players, tournament, f"{_('The host has removed you.')} {reason}".strip())


def swap(host: Player, tournament: Tournament, entrant_id: int, player: Player | None, reason: str = "") -> None:
    """Give a place to a bot (None), or to another player. Nobody is seated unasked: a bot plays till they check in."""
    with _hosting(host, tournament):
        if (entrant := tournament.entrants.filter(pk=entrant_id).first()) is None:
            raise Refused(_("That player is no longer in the tournament."))
        if entrant.player == player:
            return
        _check_swap(tournament, entrant, player)
        was, leaver = entrant.marked, entrant.player
        entrant.player, entrant.bot_name = player, "" if player else field.free_bot_name(tournament)
        entrant.checked_in = player in (None, host)
        text = _("%(new)s takes the place of %(old)s.") % {"new": player.marked if player else _("A bot"), "old": was}
        if entrant.entry.seed:
            entrant.replaced = entrant.replaced or leaver
        entrant.save()
        reseat(entrant)
        log(host, tournament, text, reason)
        tell({*entrant.entry.players, *filter(None, [leaver])} - {player}, tournament, text)
        if player and not entrant.checked_in:
            tell([player], tournament, _("The host has given you a place. Check in to take it."))


def undone_by(tournament: Tournament, game: Game, winner: int | None) -> list[Game]:
    """The later games that would be wiped out if this side had won: in a knockout, those with the wrong pairs."""
    event = event_of(tournament)
    corrected = settled(event, game.meeting, winner)
    event = replace(event, meetings=tuple(corrected if it.key == game.key else it for it in event.meetings))
    return list(tournament.games.filter(key__in=[meeting.key for meeting in misplaced(event)]))


def correct(
    host: Player,
    tournament: Tournament,
    game_id: int,
    winner: int | None,
    points: Sequence[int] = (),
    reason: str = "",
    undoing: Collection[int] = (),
) -> None:
    """Decide a game, in play or over. `undoing` has the ids of the games that the host was told it would wipe out."""
    with changing(tournament):
        require_host(host, tournament)
        game = correctable(tournament, game_id, winner)
        undone = undone_by(tournament, game, winner)
        for each in game, *undone:
            if each.state == State.IN_PLAY:
                _refuse_during_own_rated_game(host, tournament, each.meeting.entries[0])
        check_undoing(tournament, undone, undoing)
        settle(game, Outcome.RULED, winner, points)
        entries = entries_of(tournament)
        text = " ".join([_result_in_words(game, entries), *wipe_out(undone, entries)])
        log(host, tournament, text, reason)
        concerned = {pk for each in (game, *undone) for pk in each.meeting.entries}
        tell([player for pk in concerned for player in entries[pk].players], tournament, text)
        look_again_at_the_end(tournament)


class Unconfirmed(Refused):
    """It would wipe out these `games`, and whoever asked for it was shown others, or none."""

    def __init__(self, games: Sequence[Game]) -> None:
        super().__init__(_("This would undo other games than you were shown. Check the list, and confirm again."))
        self.games = games


def check_undoing(tournament: Tournament, undone: Sequence[Game], undoing: Collection[int]) -> None:
    if undone and tournament.ended_at and timezone.now() - tournament.ended_at > REOPENS_WITHIN:
        raise Refused(_("That would need games played again, and the tournament ended over an hour ago."))
    if {game.pk for game in undone} != set(undoing):
        raise Unconfirmed(undone)


def wipe_out(games: Sequence[Game], entries: dict[int, Entry]) -> list[str]:
    """It returns a sentence for each."""
    for game in games:
        tell_its_sheet(game)
        if game.table_id:
            adjudicate(game.table_id)
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    return [_("Undid %s.") % title_of(game, entries) for game in games]


def cancel(host: Player, tournament: Tournament, reason: str = "", whole_series: bool = False) -> None:
    with _hosting(host, tournament):
        _refuse_during_own_rated_game(host, tournament)
        if whole_series:
            tournament.repeat = Repeat.NEVER
        advancing.call_off(tournament, _("It was canceled by its host."), host, reason)
    following = Tournament.objects.filter(previous=tournament, status=Status.OPEN).first()
    if whole_series and following:
        cancel(host, following, reason, whole_series)


def set_hidden(staff: Player, tournament: Tournament, hidden: bool, reason: str = "") -> None:
    if not staff.is_staff:
        raise Forbidden(_("Only the site's staff can do that."))
    with changing(tournament):
        if tournament.is_hidden != hidden:
            tournament.is_hidden = hidden
            tournament.save()
            list_under(Table.objects.filter(tournament_game__tournament=tournament), *listing_of(tournament))
            log(staff, tournament, _("Hid the tournament.") if hidden else _("Showed the tournament again."), reason)


def title_of(game: Game, entries: dict[int, Entry]) -> str:
    """With its names marked."""
    return _(" vs. ").join(side_name(side, entries) for side in game.sides)


def side_name(side: list[int], entries: dict[int, Entry]) -> str:
    return " & ".join(entries[pk].marked for pk in side)


def _result_in_words(game: Game, entries: dict[int, Entry]) -> str:
    values = {"game": title_of(game, entries), "winner": side_name(game.sides[game.winner or 0], entries)}
    return (_("Ruled %(game)s a tie.") if game.winner is None else _("Ruled %(game)s a win for %(winner)s.")) % values


def _refuse_during_own_rated_game(host: Player, tournament: Tournament, against: int | None = None) -> None:
    """For a step that would stop the game of the entry `against`, or every game. It could wipe out a host's loss."""
    own = minding.in_play(tournament).filter(table__seats__player=host).first() if tournament.rated else None
    if own and against in (None, *own.meeting.entries):
        raise Refused(_("That would stop a rated game of your own. Finish it first."))


def correctable(tournament: Tournament, game_id: int, winner: int | None) -> Game:
    game = tournament.games.exclude(outcome=Outcome.BYE).filter(pk=game_id).first()
    if game is None or tournament.status == Status.CANCELLED:
        raise Refused(_("That game is no longer part of the tournament."))
    if winner not in (0, 1) and (winner is not None or tournament.is_knockout):
        raise BadRequest(_("Choose which side won."))
    return game


def look_again_at_the_end(tournament: Tournament) -> None:
    if tournament.status != Status.FINISHED:
        return
    event = event_of(tournament)
    if event.busy or (tournament.is_knockout and next_meetings(event)):
        tournament.status, tournament.ended_at, tournament.minded_at = Status.RUNNING, None, timezone.now()
        tournament.rated = False  # its people may have gone, and must lose nothing by it
        tournament.entries.update(place=None)
        tell(people_in(tournament), tournament, _("A result was corrected, so play goes on."))
    else:
        advancing.give_places(tournament, event)


def _check_swap(tournament: Tournament, entrant: Entrant, player: Player | None) -> None:
    if tournament.is_in_a_hall:
        raise Refused(_("In a hall an entry is only names. Change the name."))
    if tournament.rated and entrant.entry.status != EntryStatus.ENTERED:
        raise Refused(_("In a rated tournament a place can change hands only before the draw."))
    if tournament.is_knockout and entrant.entry.seed and entrant.entry_id not in event_of(tournament).to_play:
        raise Refused(_("That pair has no more games."))
    if player is None:
        if tournament.status == Status.OPEN or entrant.entry.status == EntryStatus.ENTERED:
            raise Refused(_("A bot can take someone's place only after the draw."))
        return
    values = {"name": player.name}
    if entrant_of(tournament, player):
        raise Refused(_("%(name)s is in this tournament already.") % values)
    company = [tournament.host_id, *(other.pk for other in entrant.entry.players if other != entrant.player)]
    if why_barred(tournament, player) or any(player.pk in pair for pair in blocked_pairs([player.pk, *company])):
        raise Refused(_("%(name)s cannot be given that place.") % values)
