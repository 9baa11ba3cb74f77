"""Sitting down to a daily deal, and noting how it went."""

from datetime import date

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.live.refusals import NotFound
from games.players.models import Player
from games.tables.models import LIVE, Table
from games.tables.play.opening import open_table
from games.tables.seats.leaving import take_back
from games.tables.state import Occupant, Person
from games.tables.storage.store import states_of
from games.tables.terms import DAILY, PAST_DAILY
from leagues.daily.models import COMPANY, HANDS, RULES, SEAT, Attempt, DailyDeal, today


@transaction.atomic
def play_today(player: Player) -> Attempt:
    """Their one try: a new one, or the one that they have begun or finished."""
    deal, is_new = DailyDeal.objects.select_for_update(no_key=True).get_or_create(day=today())
    if attempt := deal.attempts.filter(player=player, is_ranked=True).first():
        return _resumed(attempt, player)
    attempt = _begin(deal, player)
    for level in LEVELS if is_new else ():
        _begin(deal, level)
    return attempt


@transaction.atomic
def play_past(player: Player, day: date) -> Attempt:
    """Unranked, as often as they like. One that they have begun is taken up again, even from the day itself."""
    if (deal := DailyDeal.objects.select_for_update(no_key=True).filter(day=day).first()) is None:
        raise NotFound(_("There is no deal for that day."))
    if attempt := deal.attempts.filter(player=player, table__status__in=LIVE).first():
        return _resumed(attempt, player)
    if deal.closed_at is None:
        raise NotFound(_("That deal has not closed yet."))
    return _begin(deal, player)


def note_results(table_id: str | None = None) -> None:
    """Of one table, or of all that have ended unnoticed. It is safe to call twice."""
    ended = Attempt.objects.filter(margins__isnull=True).exclude(table__status__in=LIVE)
    ended = ended.filter(table=table_id) if table_id else ended
    for table in states_of(Table.objects.filter(daily_attempt__in=ended)):
        margins = [hand.sides[0].points - hand.sides[1].points for hand in table.game.sheet]
        Attempt.objects.filter(table=table.id).update(margins=margins, is_complete=len(margins) == HANDS)


def _resumed(attempt: Attempt, player: Player) -> Attempt:
    if attempt.table.seats.filter(player=player).exists():
        take_back(attempt.table_id, player)
    return attempt


def _begin(deal: DailyDeal, who: Player | str) -> Attempt:
    player, level = (who, "") if isinstance(who, Player) else (None, who)
    person, is_open = Person.of(player) if player else None, deal.closed_at is None
    seats = [Occupant(person, level) if seat == SEAT else Occupant(bot=COMPANY) for seat in range(RULES.players)]
    table = open_table(
        RULES,
        seats,
        person,
        DAILY if is_open else PAST_DAILY,
        seed=deal.seed,
        secrets_held=is_open,
        rules_name=_("The daily deal"),
        event_label=_("The daily deal of %(day)s") % {"day": date_format(deal.day)},
        event_url=deal.get_absolute_url(),
    )
    return deal.attempts.create(player=player, bot=level, table_id=table.id, is_ranked=is_open)
