"""The queue's page as fragments, for any number of players in the same few queries."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils import timezone

from games.live.fragments import Fragment, fragment
from games.players.accounts.blocks import blocked_pairs
from games.tables.models import LIVE, Seat
from games.venue import maintenance
from leagues.ranked import challenges
from leagues.ranked.matchmaker import CHALLENGE_READY_WITHIN, READY_WITHIN
from leagues.ranked.models import Cause, Dropout, Engagement, Partnership, RuleSet, Ticket
from leagues.ranked.penalties import explain, standings
from leagues.ranked.tickets import NOT_QUEUEING

_INVITATIONS_SHOWN = 5


class Offer(NamedTuple):
    id: int
    name: str
    description: str
    alone: int
    pairs: int


@fragment("ranked/idle.html")
class Idle(Fragment):
    message: str = ""


@fragment("ranked/waiting.html")
class Waiting(Fragment):
    rule_set: str
    wait: str
    at_front: bool
    partner_missing: bool
    is_held: bool = False


@fragment("ranked/ready.html")
class Ready(Fragment):
    rule_set: str
    bot: str
    seconds_left: int
    accepted: bool
    ready: int
    needed: int
    names: tuple[str, ...] = ()  # by seat, in a challenge


@fragment("ranked/seated.html")
class Seated(Fragment):
    table_id: str
    is_new: bool  # they have not been to the table yet, so the page takes them there


@fragment("ranked/elsewhere/strip.html", blanks=("wait",))
class Strip(Fragment):
    """One line at the top of any other page."""

    rule_set: str = ""
    wait: str = ""
    partner_missing: bool = False
    message: str = ""


@fragment("ranked/record.html")
class Record(Fragment):
    text: str
    banned: bool


@fragment("ranked/queues.html")
class Queues(Fragment):
    offers: tuple[Offer, ...]
    joined: int | None
    barred: bool


@fragment("ranked/bots.html")
class Bots(Fragment):
    """The button alone: redrawing the fields beside it would undo what has been chosen in them."""

    barred: bool


@fragment("ranked/pairing.html")
class Pairing(Fragment):
    partner: str
    accepted: bool
    invitations: tuple[tuple[int, str], ...]


class OpenChallenge(NamedTuple):
    id: int
    is_own: bool
    other: str
    challengers_partner: str
    rule_set: str
    minutes_left: int


@fragment("ranked/challenges.html")
class Challenges(Fragment):
    rows: tuple[OpenChallenge, ...]
    has_partner: bool
    most: int = challenges.MOST_MEETINGS
    days: int = challenges.PERIOD.days


def offers() -> tuple[Offer, ...]:
    queueing = Q(tickets__in=Ticket.objects.exclude(NOT_QUEUEING))
    counted = RuleSet.objects.filter(is_open=True).annotate(
        people=Count("tickets", filter=queueing), paired=Count("tickets__partner", filter=queueing)
    )
    return tuple(
        Offer(row.pk, row.name, row.description, row.people - row.paired, row.paired // 2)
        for row in counted.order_by("position", "pk")
    )


def pages(player_ids: Collection[int]) -> dict[int, dict[str, Fragment]]:
    held = Ticket.objects.filter(Q(player__in=player_ids) | Q(partner__in=player_ids))
    tickets = {ticket.player_id: ticket for ticket in held.select_related("rule_set", "ready_check")}
    statuses = _dropped(player_ids) | _queueing(tickets) | _seated(player_ids)
    records, pairings, on_offer = standings(player_ids), _pairings(player_ids), offers()
    open_challenges, why_held = _challenges(player_ids), maintenance.reason()

    def page(player_id: int) -> dict[str, Fragment]:
        status, record, ticket = statuses.get(player_id, Idle()), records[player_id], tickets.get(player_id)
        banned = record.banned_until is not None
        barred = banned or bool(why_held) or isinstance(status, Seated)
        return {
            "record": Record(f"{why_held} {explain(record)}".strip(), banned),
            "status": status,
            "challenges": Challenges(tuple(open_challenges[player_id]), pairings[player_id].accepted),
            "queues": Queues(on_offer, ticket.rule_set_id if ticket else None, barred),
            "bots": Bots(barred or not on_offer),
            "pairing": pairings[player_id],
        }

    return {player_id: page(player_id) for player_id in player_ids}


def elsewhere(page: dict[str, Fragment]) -> dict[str, Fragment]:
    """What the player's other pages show of it: a line while they wait, and then the same ready check."""
    match status := page["status"]:
        case Waiting():
            return {"strip": Strip(status.rule_set, status.wait, status.partner_missing), "status": Idle()}
        case Ready():
            return {"strip": Strip(status.rule_set), "status": status}
        case Idle():
            return {"strip": Strip(message=status.message), "status": Idle()}
    return {"strip": Strip(), "status": status}


def _dropped(player_ids: Collection[int]) -> dict[int, Fragment]:
    causes = Dropout.objects.filter(player__in=player_ids).values_list("pk", "cause")
    return {player_id: Idle(str(Cause(cause).label)) for player_id, cause in causes}


def _queueing(tickets: dict[int, Ticket]) -> dict[int, Fragment]:
    now = timezone.now()
    called = Ticket.objects.filter(ready_check__in={ticket.ready_check_id for ticket in tickets.values()} - {None})
    answers = defaultdict(list)
    for check_id, name, accepted in called.order_by("seat").values_list("ready_check", "player__username", "accepted"):
        answers[check_id].append((name, accepted))

    def status(ticket: Ticket) -> Fragment:
        if check := ticket.ready_check:
            ends_at = check.opened_at + (CHALLENGE_READY_WITHIN if check.is_challenge else READY_WITHIN)
            left = max(0, math.ceil((ends_at - now).total_seconds()))
            ready, needed = sum(accepted for _name, accepted in answers[check.pk]), 2 if check.bot else 4
            names = tuple(name for name, _accepted in answers[check.pk] if check.is_challenge)
            return Ready(ticket.rule_set.name, check.bot, left, ticket.accepted, ready, needed, names)
        minutes, seconds = divmod(max(0, int((now - ticket.queued_at).total_seconds())), 60)
        partner = tickets.get(ticket.partner_id or 0)
        missing = partner is not None and partner.seen_at is None
        return Waiting(ticket.rule_set.name, f"{minutes}:{seconds:02}", ticket.at_front, missing, maintenance.is_on())

    return {player_id: status(ticket) for player_id, ticket in tickets.items()}


def _seated(player_ids: Collection[int]) -> dict[int, Fragment]:
    engaged = dict(Engagement.objects.filter(player__in=player_ids, table__status__in=LIVE).values_list("pk", "table"))
    unvisited = set(Seat.objects.filter(table__in=engaged.values(), seen_at=None).values_list("player_id", flat=True))
    return {player_id: Seated(table_id, player_id in unvisited) for player_id, table_id in engaged.items()}


def _challenges(player_ids: Collection[int]) -> defaultdict[int, list[OpenChallenge]]:
    partner = Partnership.objects.filter(player=OuterRef("challenger"), accepted=True).values("partner__username")
    rows = challenges.standing().filter(Q(challenger__in=player_ids) | Q(opponent__in=player_ids))
    rows = rows.select_related("challenger", "opponent", "rule_set").order_by("pk")
    found, now = defaultdict(list), timezone.now()
    for row in rows.annotate(partner=Subquery(partner)):
        left = math.ceil((row.created_at + challenges.LASTS - now).total_seconds() / 60)
        facts = row.partner or "", row.rule_set.name, left
        found[row.challenger_id].append(OpenChallenge(row.pk, True, row.opponent.name, *facts))
        found[row.opponent_id].append(OpenChallenge(row.pk, False, row.challenger.name, *facts))
    return found


def _pairings(player_ids: Collection[int]) -> dict[int, Pairing]:
    rows = Partnership.objects.filter(Q(player__in=player_ids) | Q(partner__in=player_ids)).order_by("-created_at")
    wishes = list(rows.values_list("pk", "partner_id", "player__username", "partner__username", "accepted"))
    blocks = blocked_pairs({player_id for wish in wishes for player_id in wish[:2]})
    own, invitations = {}, defaultdict(list)
    for player_id, partner_id, name, partner, accepted in wishes:
        own[player_id] = partner, accepted
        if not accepted and frozenset((player_id, partner_id)) not in blocks:
            invitations[partner_id].append((player_id, name))
    return {pk: Pairing(*own.get(pk, ("", False)), tuple(invitations[pk][:_INVITATIONS_SHOWN])) for pk in player_ids}
