"""Writing the ledger: each game once, in an order that a replay keeps."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from games.tables.models import LIVE, Status
from games.tables.seats import departures
from games.tables.seats.departures import Departure
from games.tables.state import TableState
from games.tables.storage.store import load
from leagues.ratings import scale
from leagues.ratings.games import announce
from leagues.ratings.models import Ledger, LedgerEntry, Outcome, Pool, RatedGame, Rating
from leagues.ratings.outcomes import MOST_SPARED, SPARED_WITHIN, Part, outcome_of, skills_after
from leagues.ratings.tally import tally

logger = logging.getLogger(__name__)


def ratings_of(player_ids: Iterable[int], pool: str) -> dict[int, float]:
    ratings = dict.fromkeys(player_ids, scale.START)
    return ratings | dict(Rating.objects.filter(pool=pool, player__in=ratings).values_list("player", "rating"))


def lock(pool: str) -> Ledger:
    """Wait for the pool's other writers, and keep them out until the transaction ends."""
    return Ledger.objects.select_for_update().get_or_create(pool=pool)[0]


def rate_game(table_id: str) -> None:
    """Do nothing unless this is a rated game that has ended and is not yet in the ledger."""
    pending = RatedGame.objects.filter(pk=table_id, pending=True)
    if (game := pending.exclude(table__status__in=LIVE).select_related("table").first()) is None:
        return
    if game.table.status == Status.ABORTED:
        pending.update(pending=False)
        return
    state, leavers = load(table_id), departures.leavers(game.table)  # slow, so before the lock

    with transaction.atomic():
        ledger = lock(game.pool)
        ledger.last_number += 1
        game.bots = _bot_ratings(state)
        if pending.update(pending=False, rated_at=timezone.now(), number=ledger.last_number, bots=game.bots):
            ledger.save()
            _enter(game, state, leavers)


def rate_ended_games() -> None:
    """Catch up with whatever the signal missed, oldest first."""
    ended = RatedGame.objects.filter(pending=True).exclude(table__status__in=LIVE)
    for table_id in list(ended.order_by("table__ended_at", "pk").values_list("pk", flat=True)):
        try:
            rate_game(table_id)
        except Exception:  # one bad game must not hold up all that follow it
            logger.exception("Cannot rate table %s", table_id)


def work_out(entries: Sequence[LedgerEntry], bots: list[list[int]], winner: int | None) -> None:
    """Fill in one game's skills after it, from those before."""
    parts = [Part(entry.side, entry.outcome, entry.before) for entry in entries]
    for entry, skill in zip(entries, skills_after(parts, bots, winner), strict=True):
        entry.rating_after, entry.doubt_after = skill


def _bot_ratings(state: TableState) -> list[list[int]]:
    """A bot that is only holding a seat plays under its owner's rating."""
    sides = ([state.seats[seat] for seat in state.rules.seats_of(side)] for side in range(state.rules.sides))
    return [[scale.BOT_RATINGS[seat.bot] for seat in side if not seat.person] for side in sides]


def _enter(game: RatedGame, state: TableState, leavers: Mapping[int, Departure]) -> None:
    rules, ended_at = state.rules, state.ended_at or timezone.now()
    people = {seat: occupant.person.id for seat, occupant in enumerate(state.seats) if occupant.person}
    may_be_spared = [seat for seat, player in people.items() if leavers and _may_be_spared(player, game)]
    ratings, entries = [], []
    for seat, player in people.items():
        rating, _created = Rating.objects.get_or_create(
            player_id=player, pool=game.pool, defaults={"played_at": ended_at}
        )
        ratings.append(rating)
        partner = next((people[other] for other in rules.partners_of(seat) if other in people), None)
        who = {"player_id": player, "partner_id": partner, "seat": seat, "side": rules.side_of(seat)}
        before = {"rating_before": rating.rating, "doubt_before": rating.doubt}
        outcome = outcome_of(seat, rules, state.winner, leavers, may_be_spared)
        entries.append(LedgerEntry(game=game, outcome=outcome, **who, **before, **tally(state.game, seat)._asdict()))
    work_out(entries, game.bots, state.winner)
    LedgerEntry.objects.bulk_create(entries)
    for rating, entry in zip(ratings, entries, strict=True):
        rating.rating, rating.doubt = entry.after
        rating.games += 1
        rating.played_at = max(rating.played_at, ended_at)
        rating.save()
    announce(game, entries)


def _may_be_spared(player_id: int, game: RatedGame) -> bool:
    """Someone who chose their partner answers for them."""
    since = (game.table.ended_at or timezone.now()) - SPARED_WITHIN
    lately = LedgerEntry.objects.filter(player=player_id, outcome=Outcome.SPARED, game__table__ended_at__gt=since)
    return game.pool == Pool.PEOPLE and lately.filter(game__void=False).count() < MOST_SPARED
