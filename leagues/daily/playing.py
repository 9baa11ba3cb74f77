"""Sitting down to a daily deal, and noting how it went."""

from math import inf

from django.db import transaction
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.bots.steady.copies import keep_copy
from games.live.refusals import Refused
from games.players.models import Player
from games.tables.automatic import shelf_of_bots
from games.tables.models import LIVE, Kind, Move, Reason, Status, Table, new_table_id
from games.tables.play.ending import adjudicate, finish
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person
from games.tables.storage.store import change, states_of
from games.tables.terms import DAILY, PAST_DAILY
from leagues.daily.models import COMPANY, HANDS, RULES, SEAT, Attempt, DailyDeal, today


@transaction.atomic
def play_today(player: Player) -> Attempt:
    """Their one try: a new one, or the one that they have begun or finished."""
    deals = DailyDeal.objects.select_for_update(no_key=True)
    deal, is_new = deals.get_or_create(day=today(), defaults={"bots": lambda: keep_copy(shelf_of_bots())})
    if attempt := deal.attempts.filter(player=player, is_ranked=True).first():
        return attempt
    attempt = _begin(deal, player)
    for level in LEVELS if is_new else ():
        _begin(deal, level)
    return attempt


def require_closed(deal: DailyDeal) -> None:
    if deal.closed_at is None:
        raise Refused(_("That deal has not closed yet, so it cannot be played unranked."))


def play_past(player: Player, deal: DailyDeal) -> Attempt:
    """Unranked, as often as they like. One that they have begun is taken up again."""
    require_closed(deal)
    return deal.attempts.filter(player=player, table__status__in=LIVE).first() or _begin(deal, player)


def settle_two_tries(one: Attempt, other: Attempt) -> Attempt:
    """One person has both. Returns the try that does not count: the one in which they moved later.

    Neither may go on with cards that the other has shown.
    """
    own = Move.objects.filter(Q(kind=Kind.ACTION, seat=SEAT) | Q(kind=Kind.END)).values_list("pk", flat=True)
    moves = {attempt: list(own.filter(table=attempt.table_id)) for attempt in (one, other)}
    kept, dropped = sorted(moves, key=lambda attempt: min(moves[attempt], default=inf))
    adjudicate(dropped.table_id, Reason.UNFINISHED)
    if len(moves[dropped]) > len(moves[kept]):
        change(kept.table_id, lambda draft: finish(draft, Reason.RESIGNED, 1 - RULES.side_of(SEAT)))
    return dropped


def note_results(table_id: str | None = None) -> None:
    """Of one table, or of all that have ended unnoticed. It is safe to call twice."""
    ended = Attempt.objects.filter(margins__isnull=True).exclude(table__status__in=LIVE)
    ended = ended.filter(table=table_id) if table_id else ended
    for table in states_of(Table.objects.filter(daily_attempt__in=ended)):
        sheet, side = table.game.sheet, RULES.side_of(SEAT)
        Attempt.objects.filter(table=table.id).update(
            margins=[hand.sides[side].points - hand.sides[1 - side].points for hand in sheet],
            contracts=[[bid.tricks, hand.tricks[SEAT]] for hand in sheet if (bid := hand.bids[SEAT])],
            is_complete=len(sheet) == HANDS,
            **({"is_ranked": False} if table.status == Status.ABORTED else {}),
        )


@transaction.atomic
def _begin(deal: DailyDeal, who: Player | str) -> Attempt:
    player, level = (who, "") if isinstance(who, Player) else (None, who)
    person, is_open = Person.of(player) if player else None, deal.closed_at is None
    attempt = Attempt(deal=deal, player=player, bot=level, table_id=new_table_id(), is_ranked=is_open)
    seats = [Occupant(person, level) if seat == SEAT else Occupant(bot=COMPANY) for seat in range(RULES.players)]
    open_table(
        RULES,
        seats,
        person,
        DAILY if is_open else PAST_DAILY,
        id=attempt.table_id,
        seed=deal.seed,
        secrets_held=is_open,
        rules_name=_("Daily deal, %(day)s") % {"day": date_format(deal.day, "M j")},
        event_label=_("The daily deal of %(day)s") % {"day": date_format(deal.day, "F j, Y")},
        event_url=attempt.get_absolute_url(),
    )
    attempt.save()
    return attempt
