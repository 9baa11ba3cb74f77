"""A closed deal, hand by hand: the cards, what the field bid and scored, and the best line."""

from collections import Counter
from typing import NamedTuple

from django.urls import reverse

from games.engine import Cards, Game, seat_view
from games.engine.records.proof import deal_key
from games.engine.records.shuffle import deal_for
from games.tables.wording.rules import BOT_LEVELS
from leagues.daily.models import HANDS, RULES, SEAT, Attempt, DailyDeal
from leagues.daily.playing import require_closed
from leagues.daily.scores import counted

_MOMENTS_A_HAND = 1 + RULES.players + len(RULES.pack)  # of a replay: the deal, the bids and the cards


class Outcome(NamedTuple):
    margin: int
    bid: int  # 0 is nil
    books: int


class Row(NamedTuple):
    outcome: Outcome
    tables: int
    is_own: bool


class HandReport(NamedTuple):
    cards: Cards
    rows: list[Row]  # best first
    best_by: str
    best_url: str


def hand_reports(deal: DailyDeal, own: Attempt | None) -> list[HandReport]:
    require_closed(deal)
    field = list(counted(deal).select_related("player"))
    reports = []
    for number in range(HANDS):
        outcomes = {attempt: outcome for attempt in field if (outcome := _outcome(attempt, number))}
        if not outcomes:
            break
        best = max(outcomes, key=lambda attempt: (outcomes[attempt].margin, not attempt.bot))
        rows = [
            Row(outcome, tables, outcome == _outcome(own, number))
            for outcome, tables in sorted(Counter(outcomes.values()).items(), reverse=True)
        ]
        name = best.player.name if best.player else str(BOT_LEVELS[best.bot])
        url = f"{reverse('replay', args=[best.table_id])}?at={number * _MOMENTS_A_HAND}"
        reports.append(HandReport(_cards(deal, number), rows, name, url))
    return reports


def _outcome(attempt: Attempt | None, number: int) -> Outcome | None:
    if attempt is None or number >= len(attempt.margins or ()):
        return None
    return Outcome(attempt.margins[number], *attempt.contracts[number])


def _cards(deal: DailyDeal, number: int) -> Cards:
    return seat_view(Game.new(RULES).deal(deal_for(RULES, deal_key(deal.seed, []), number)), SEAT).hand or ()
