"""How attempts compare: matchpoints for a day, and streaks."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.players.models import Player
from leagues.daily.models import HANDS, Attempt, DailyDeal, today
from leagues.pairing.matchpoints import matchpoints


class Score(NamedTuple):
    """Percentages of the matchpoints. They say nothing of any card. None is for a hand that was given up."""

    by_hand: tuple[float | None, ...]

    @property
    def percentage(self) -> float:
        return round(sum(filter(None, self.by_hand)) / HANDS, 6)  # rounded, so that equal scores tie


class Finisher(NamedTuple):
    attempt_id: int
    player_id: int | None
    bot: str
    is_member: bool
    margins: list[int]
    score: Score


def counted(deal: DailyDeal) -> QuerySet[Attempt]:
    """The first tries that have ended, guests' and the bots' too. A banned player's is left out."""
    ended = Q(shares__isnull=False) if deal.closed_at else Q(margins__isnull=False)
    return deal.attempts.filter(ended, Q(player=None) | Q(player__ban_reason=""), is_ranked=True)


def field_of(deal: DailyDeal) -> list[Finisher]:
    """In one query. Until the deal closes, each new result moves the others' scores."""
    columns = "pk", "player", "bot", "player__is_active", "player__is_guest", "margins", "shares"
    rows = list(counted(deal).values_list(*columns))
    so_far = {} if deal.closed_at else _scores({pk: margins for pk, *_who, margins, _shares in rows})
    return [
        Finisher(pk, player_id, bot, bool(is_active and not is_guest), margins, so_far.get(pk) or Score(tuple(shares)))
        for pk, player_id, bot, is_active, is_guest, margins, shares in rows
    ]


def score_against(attempt: Attempt, field: Sequence[Finisher]) -> Score:
    """For an unranked attempt too, which moves nobody else's score."""
    if entry := next((entry for entry in field if entry.attempt_id == attempt.pk), None):
        return entry.score
    return _scores({entry.attempt_id: entry.margins for entry in field} | {attempt.pk: attempt.margins})[attempt.pk]


def streak_of(player: Player) -> int:
    """Days in a row with every hand played. Today's need not have been played yet."""
    days = set(player.daily_attempts.filter(is_ranked=True, is_complete=True).values_list("deal", flat=True))
    latest = today() if today() in days else today() - timedelta(days=1)
    return len(list(takewhile(days.__contains__, (latest - timedelta(days=back) for back in range(len(days))))))


def _scores(margins: Mapping[int, Sequence[int]]) -> dict[int, Score]:
    """By attempt. Each hand is compared among those who played it."""
    hands = [matchpoints({pk: [own[at]] for pk, own in margins.items() if at < len(own)}) for at in range(HANDS)]
    return {pk: Score(tuple(hand[pk][0].percentage if pk in hand else None for hand in hands)) for pk in margins}
