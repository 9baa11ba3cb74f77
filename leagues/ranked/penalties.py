"""Recording who left a rated game, and telling them where they stand."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _, ngettext

from games.players.notices import notify
from games.tables.models import LIVE, Reason, Table
from games.tables.seats.departures import leavers
from leagues.ranked.bans import HORIZON, MEMORY, Lapse, Standing, standing
from leagues.ranked.models import Engagement, Offence
from leagues.ranked.tickets import queue_lock


def settle(table_id: str) -> None:
    """Record the leavers of a rated game that has ended, and free its players to queue. Safe to call twice."""
    if (table := Table.objects.filter(pk=table_id, rated=True).exclude(status__in=LIVE).first()) is None:
        return
    seats = table.seats.filter(number__in=leavers(table), player__is_active=True).select_related("player")
    facts = {"before_cards": table.reason == Reason.UNBEGUN, "at": table.ended_at}
    with queue_lock():
        for player in [seat.player for seat in seats if seat.player]:
            _offence, is_new = Offence.objects.get_or_create(player=player, table=table, defaults=facts)
            if is_new and (text := explain(standings([player.pk])[player.pk])):
                notify(player, text, reverse("ranked"))
        Engagement.objects.filter(table=table).delete()


def settle_ended(player_ids: Collection[int] | None = None) -> None:
    """Catch up with the games, of these players or of all, whose `table_finished` was lost."""
    ended = Engagement.objects.exclude(table__status__in=LIVE)
    if player_ids is not None:
        ended = ended.filter(player__in=player_ids)
    for table_id in set(ended.values_list("table_id", flat=True)):
        settle(table_id)


def standings(player_ids: Collection[int]) -> dict[int, Standing]:
    now = timezone.now()
    offences = Offence.objects.filter(player__in=player_ids, at__gt=now - HORIZON)
    offences = offences.exclude(table__rated_game__void=True)
    lapses = defaultdict(list)
    for player_id, at, before_cards in offences.values_list("player_id", "at", "before_cards"):
        lapses[player_id].append(Lapse(at, before_cards))
    return {player_id: standing(lapses[player_id], now) for player_id in player_ids}


def explain(found: Standing) -> str:
    """The warning or the ban in words, or nothing for a clean record."""
    if not found.games_left:
        return ""
    why = ngettext(
        "You left %(count)d rated game in %(days)d days.",
        "You left %(count)d rated games in %(days)d days.",
        found.games_left,
    ) % {"count": found.games_left, "days": MEMORY.days}
    if found.banned_until is None:
        return _("Warning: %(why)s Leaving more will bar you from rated play, for longer each time.") % {"why": why}
    # Rounded up, so that whoever comes back at the minute named gets in.
    until = date_format(timezone.localtime(found.banned_until + timedelta(minutes=1)), "F j, g:i A T")
    return _("%(why)s You cannot play rated until %(until)s.") % {"why": why, "until": until}
