"""A tournament's games: opening their tables, and settling their results."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import Notice
from games.players.notices import notify_all
from games.sheets.keeping import tell_followers
from games.tables.models import By, Kind, Reason
from games.tables.play.ending import adjudicate, finish
from games.tables.play.opening import open_table, set_seat
from games.tables.seats.leaving import STAND_IN
from games.tables.state import MoveEntry, Occupant, Person
from games.tables.storage.store import Draft, change, changes_table
from games.tables.terms import RATED_TOURNAMENT, TOURNAMENT
from leagues.pairing.events import Format, Meeting, settled
from leagues.pairing.states import Change, State, allows
from leagues.ratings.models import Pool, RatedGame
from leagues.tournaments.access import listing_of
from leagues.tournaments.changes import notices_for
from leagues.tournaments.models import Entrant, Entry, Game, Outcome, Tournament
from leagues.tournaments.queries import blocks_between, entries_of, event_from


def begin_games(tournament: Tournament, meetings: Sequence[Meeting]) -> None:
    """Store what has been drawn, deal each game, and call its people to their seats."""
    entries, listing = entries_of(tournament), listing_of(tournament)
    if tournament.format == Format.MIXER:
        meetings = _with_blocks_apart(meetings, entries)
    games = [Game(tournament=tournament, key=it.key, round=it.round, sides=it.sides) for it in meetings]
    summonses: list[Notice] = []
    for game, meeting in zip(games, meetings, strict=True):
        if meeting.is_over:
            _write_result(game, meeting, Outcome.BYE if meeting.is_a_bye else Outcome.FORFEIT)
        elif not tournament.is_in_a_hall:
            summonses += _open_table(tournament, game, entries, listing)
    Game.objects.bulk_create(games)
    if tournament.rated:
        pool = Pool.PEOPLE if tournament.entry_size == 1 else Pool.PAIRS
        RatedGame.objects.bulk_create(RatedGame(table_id=game.table_id, pool=pool) for game in games if game.table_id)
    notify_all(summonses, summons=True)


def settle(
    game: Game, outcome: Outcome, winner: int | None = None, points: Sequence[int] = (), absent: Collection[int] = ()
) -> None:
    """Give a game its result, and end its table if that is still in play."""
    is_from_its_table = game.table_id and outcome in (Outcome.PLAYED, Outcome.FORFEIT)
    assert allows(State(game.state), Change.FINISH if is_from_its_table else Change.RULE)
    tournament = game.tournament
    entries = tournament.entries.filter(pk__in=game.meeting.entries)
    result = settled(event_from(tournament, entries, ()), game.meeting, winner, frozenset(absent))
    if game.table_id and outcome == Outcome.FORFEIT:
        change(game.table_id, lambda draft: finish(draft, Reason.FORFEIT, result.winner))
    elif game.table_id and outcome != Outcome.PLAYED:
        is_past_the_end = outcome == Outcome.VOID and tournament.has_closed
        adjudicate(game.table_id, Reason.UNFINISHED if is_past_the_end else Reason.ADJUDICATED)
    game.points = list(points)
    _write_result(game, result._replace(winner=None) if outcome == Outcome.VOID else result, outcome)
    game.save()
    tell_its_sheet(game)


def tell_its_sheet(game: Game) -> None:
    if game.sheet_id:
        tell_followers(game.sheet_id)


def reseat(entrant: Entrant) -> None:
    """In its game in play, if any. A bot finishes the hand, so that nobody sees the cards of two seats."""
    for game in entrant.tournament.games.filter(state=State.IN_PLAY):
        if game.table_id and entrant.entry_id in game.meeting.entries:
            _reseat(game.table_id, seated_in(game, entries_of(entrant.tournament)).index(entrant), entrant)


@changes_table
def _reseat(draft: Draft, seat: int, entrant: Entrant) -> None:
    if not draft.state.is_over and draft.state.seat_of(entrant.player_id) is None:
        set_seat(draft, seat, Occupant(bot=STAND_IN), By.SITE, entrant.bot_name or draft.state.bot_names[seat])
        if entrant.player and entrant.checked_in:
            draft.add(MoveEntry(Kind.HANDOVER, By.SITE, seat, Person.of(entrant.player), "open"))


def seated_in(game: Game, entries: Mapping[int, Entry]) -> list[Entrant]:
    sides = [[entrant for pk in side for entrant in entries[pk].entrants.all()] for side in game.sides]
    return [entrant for across in zip(*sides, strict=True) for entrant in across]


def _write_result(game: Game, result: Meeting, outcome: Outcome) -> None:
    game.state, game.outcome, game.ended_at = State.FINAL, outcome, game.ended_at or timezone.now()
    game.winner, game.absent = result.winner, sorted(result.absent)


def _open_table(
    tournament: Tournament, game: Game, entries: Mapping[int, Entry], listing: tuple[bool, str]
) -> list[Notice]:
    seated, (public, event_tag) = seated_in(game, entries), listing
    people = [entrant.player if entrant.checked_in else None for entrant in seated]
    state = open_table(
        tournament.game_rules,
        [Occupant(Person.of(player)) if player else Occupant(bot=STAND_IN) for player in people],
        None,
        RATED_TOURNAMENT if tournament.rated else TOURNAMENT,
        bot_names=[entrant.bot_name for entrant in seated],
        clock=tournament.clock,
        public=public,
        rules_name=tournament.rules_name,
        event_label=tournament.name,
        event_url=tournament.get_absolute_url(),
        event_tag=event_tag,
    )
    game.table_id, game.state = state.id, State.IN_PLAY
    game.players = [[player.pk for player in people[side::2] if player] for side in (0, 1)]
    if tournament.format != Format.ARENA:
        game.deadline = tournament.own_time() + timedelta(minutes=tournament.minutes)
    summonses = notices_for(people, tournament, _("Your game has begun."), reverse("table", args=[state.id]))
    for summons in summonses:
        summons.is_read = True  # or an evening's games would pile up on the bell
    return summonses


def _with_blocks_apart(meetings: Sequence[Meeting], entries: Mapping[int, Entry]) -> list[Meeting]:
    """A mixer's table changes its partners round, where it would join two with a block between them."""
    blocked = blocks_between(entries)

    def rearranged(meeting: Meeting) -> Meeting:
        a, b, c, d = meeting.entries
        ways = ((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))
        best = min(ways, key=lambda sides: sum(frozenset(side) in blocked for side in sides))
        return meeting._replace(sides=best)

    return [meeting if meeting.is_a_bye else rearranged(meeting) for meeting in meetings]
