"""Daily deals, played quickly."""

from datetime import timedelta

import time_machine
from django.db import transaction
from django.utils import timezone

from games.engine import Bid
from games.tables.models import By, Kind
from games.tables.play.dealing import deal
from games.tables.play.ending import finish_if_decided
from games.tables.state import MoveEntry
from games.tables.storage.store import change
from leagues.daily.closing import close_past_deals
from leagues.daily.models import HANDS, SEAT, Attempt
from leagues.daily.playing import note_results, play_today


def play(attempt, bid=3, hands=HANDS):
    """The seat bids `bid`, the others 2, and all play the first card they may. It takes one write."""

    def decide(draft):
        while len(draft.state.game.sheet) < hands:
            deal(draft)
            seat = draft.state.to_act
            legal, wanted = draft.state.game.legal_actions(seat), Bid(bid if seat == SEAT else 2)
            draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(wanted if wanted in legal else legal[0])))
        finish_if_decided(draft)

    change(attempt.table_id, decide)
    note_results(attempt.table_id)
    attempt.refresh_from_db()
    return attempt


def scored(attempt, *margins):
    """An attempt with these margins, for tests of what follows from them. Its table is resigned, not played."""
    ending = MoveEntry(Kind.END, text="resigned", data={"status": "finished", "winner": 1})
    change(attempt.table_id, lambda draft: draft.add(ending))
    attempt.margins, attempt.contracts, attempt.is_complete = margins, [[3, 3]] * len(margins), len(margins) == HANDS
    attempt.save()
    return attempt


def marks():
    """The bots' attempts that are still in play, weakest first."""
    return list(Attempt.objects.filter(player=None, margins__isnull=True))


def finished(player, margin=0):
    """Today's try, with this margin on every hand. The bots' are 10, 20, 30 and 40."""
    attempt = scored(play_today(player), *[margin] * HANDS)
    for number, mark in enumerate(marks(), 1):
        scored(mark, *[10 * number] * HANDS)
    return attempt


@transaction.atomic
def furnish_days(player):
    """They have played today's deal and yesterday's, whose date is returned."""
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        past = finished(player, 25)
    close_past_deals()
    finished(player, 25)
    return str(past.deal_id)
