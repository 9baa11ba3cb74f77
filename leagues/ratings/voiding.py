"""Taking void games out of the ledger, so that every rating is as if they had never been played.

A void game that still has entries is work that is due. The replay goes in short steps, between which games are rated as
usual: they join the end of the ledger, where it meets them. Ratings change, and the void entries go, in its last step.
"""

from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Count, Exists, Max, Min, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.broker import send_if_possible
from games.live.refusals import NotFound
from leagues.ratings import ledger
from leagues.ratings.models import LedgerEntry, LedgerReplay, Pool, RatedGame, Rating
from leagues.ratings.scale import Skill

_BATCH = 250
_SKILL_COLUMNS = ["rating_before", "doubt_before", "rating_after", "doubt_after"]


def mark_void(table_id: str) -> None:
    """The ratings follow, in a task. A game still in play will never be rated."""
    if not RatedGame.objects.filter(pk=table_id).update(void=True, pending=False):
        raise NotFound(_("That is not a rated game."))
    transaction.on_commit(ask_for_replay)


def void_game(table_id: str) -> None:
    """Void a game and replay the ledger here and now, which can take minutes."""
    mark_void(table_id)
    replay_to_the_end()


def replay_to_the_end() -> None:
    while still_counted().exists():
        replay_a_step()


def still_counted() -> QuerySet[RatedGame]:
    """The void games that the ratings still include."""
    return RatedGame.objects.filter(Exists(LedgerEntry.objects.filter(game=OuterRef("pk"))), void=True)


def ask_for_replay() -> None:
    """If the request is lost, `rate_ended_games` makes it again."""
    send_if_possible("leagues.ratings.tasks.replay_ledger", (), None)


def replay_a_step() -> bool:
    """In each pool that needs one. False if there was nothing to do, or another worker did it first."""
    replays = [replay for pool in Pool if (replay := _replay_due(pool))]
    return sum(map(_step, replays)) > 0


@transaction.atomic
def _replay_due(pool: str) -> LedgerReplay | None:
    """A game that is voided behind a replay waits for the next one."""
    ledger.lock(pool)
    if (first := still_counted().filter(pool=pool).aggregate(first=Min("number"))["first"]) is None:
        return None
    return LedgerReplay.objects.get_or_create(pool=pool, defaults={"reached": first - 1})[0]


def _step(replay: LedgerReplay) -> bool:
    """Nothing is locked while it reads and works out: on SQLite that would hold up every move on the site."""
    unchanged = LedgerReplay.objects.filter(pk=replay.pk, reached=replay.reached)
    changed = _advance(replay)
    with transaction.atomic():
        ledger.lock(replay.pool)
        if not unchanged.update(reached=replay.reached, voided=replay.voided, skills=replay.skills):
            return False
        # An upsert, because bulk_update builds a CASE for every row and is many times slower.
        LedgerEntry.objects.bulk_create(
            changed, update_conflicts=True, unique_fields=["id"], update_fields=_SKILL_COLUMNS
        )
        if not _games_ahead(replay).exists():
            _finish(replay)
    return True


def _games_ahead(replay: LedgerReplay) -> QuerySet[RatedGame]:
    return RatedGame.objects.filter(pool=replay.pool, number__gt=replay.reached).order_by("number")


def _advance(replay: LedgerReplay) -> list[LedgerEntry]:
    """Take it through a batch of games, saving nothing. Returns the entries that change."""
    skills = {player_id: Skill(*skill) for player_id, *skill in replay.skills}
    games = list(_games_ahead(replay).values_list("pk", "number", "void", "bots", "table__winner")[:_BATCH])
    rows = LedgerEntry.objects.filter(game__in=[game[0] for game in games]).order_by("game_id", "seat")
    by_game = {game_id: list(entries) for game_id, entries in groupby(rows, attrgetter("game_id"))}
    changed = []
    for game_id, number, is_void, bots, winner in games:
        replay.reached, entries = number or 0, by_game.get(game_id, [])
        if is_void and entries:
            replay.voided.append(game_id)
            for entry in entries:
                skills.setdefault(entry.player_id, entry.before)
        elif any(entry.player_id in skills for entry in entries):
            for entry in entries:
                entry.rating_before, entry.doubt_before = skills.get(entry.player_id, entry.before)
            ledger.work_out(entries, bots, winner)
            skills.update((entry.player_id, entry.after) for entry in entries)
            changed += entries
    replay.skills = [[player_id, *skill] for player_id, skill in skills.items()]
    return changed


def _finish(replay: LedgerReplay) -> None:
    now = timezone.now()
    ratings = [
        Rating(player_id=player_id, pool=replay.pool, rating=rating, doubt=doubt, played_at=now)
        for player_id, rating, doubt in replay.skills
    ]
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["player", "pool"], update_fields=["rating", "doubt"]
    )
    void_entries = LedgerEntry.objects.filter(game__in=replay.voided)
    player_ids = set(void_entries.values_list("player", flat=True))
    void_entries.delete()
    for player_id in player_ids:
        _recount(replay.pool, player_id)
    replay.delete()


def _recount(pool: str, player_id: int) -> None:
    entries = LedgerEntry.objects.filter(player=player_id, game__pool=pool)
    totals = entries.aggregate(games=Count("pk"), played_at=Max("game__table__ended_at"))
    rating = Rating.objects.filter(player=player_id, pool=pool)
    if totals["games"]:
        rating.update(**totals)
    else:
        rating.delete()
