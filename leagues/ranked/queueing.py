"""What a player can do to get a ranked game: join the queue, leave it, answer a ready check, or play bots."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.core.cache import cache
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine import parse_rules
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.models import Player
from games.tables.choosing import usual
from games.tables.models import Status
from games.tables.state import Occupant, Person, TableState
from games.tables.storage.store import load
from games.tables.terms import CASUAL
from games.venue import maintenance
from leagues.ranked.models import Cause, ChallengeGame, Dropout, Engagement, ReadyCheck, RuleSet, Ticket
from leagues.ranked.partners import partner_of, tell
from leagues.ranked.penalties import explain, settle_ended, standings
from leagues.ranked.tickets import call_off, drop, note_waits, queue_lock
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import Pool
from leagues.ratings.scale import BOT_RATINGS

_NOTE_EVERY = timedelta(seconds=3)
_QUIET_SECONDS = 15  # joining and leaving again and again must not flood a partner's notices


def bot_levels() -> dict[str, int]:
    """The levels that can be played rated, with their ratings."""
    return {level: round(BOT_RATINGS[level]) for level in LEVELS if level in BOT_RATINGS}


def join(player: Player, rule_set_id: int) -> None:
    """Queue, together with the player's partner if they have one."""
    with queue_lock():
        rule_set, party = open_rule_set(rule_set_id), party_free_to_play(player)
        if Ticket.objects.filter(player=player, rule_set=rule_set).exists():
            return
        issue_tickets(party, rule_set)
    _call_partner(party, _("%(name)s has joined the rated queue for you both. Open it now to keep your place."))


def cancel(player: Player) -> None:
    """Leave the queue, which also declines a ready check."""
    with queue_lock():
        drop([player.pk], None, Cause.PARTNER_LEFT)


def accept(player: Player) -> TableState | None:
    """Answer a ready check. The last to do so starts the game."""
    with queue_lock():
        check = ReadyCheck.objects.filter(tickets__player=player).select_related("rule_set").first()
        if check is None:
            if Engagement.objects.filter(player=player).exists():
                return None  # a second click
            raise Refused(_("That ready check is over."))
        maintenance.refuse_if_on()
        check.tickets.filter(player=player).update(accepted=True)
        tickets = list(check.tickets.select_related("player"))
        if not all(ticket.accepted for ticket in tickets):
            return None
        if blocked_pairs(ticket.player_id for ticket in tickets):  # made since the match
            call_off([check.pk])
            return None
        pool = Pool.BOTS if check.bot else Pool.PAIRS if tickets[0].partner_id else Pool.PEOPLE
        state = _start(pool, check.rule_set, {ticket.seat or 0: ticket.player for ticket in tickets}, check.bot)
        if check.is_challenge:
            ChallengeGame.objects.create(table_id=state.id)
        elif not check.bot:
            note_waits(tickets, check.opened_at, got_a_game=True)
        check.tickets.all().delete()
        check.delete()
        return state


def play_bots(player: Player, rule_set_id: int, level: str) -> TableState | None:
    """Start a rated game with bots. A partner gets a ready check first, as they would be blamed for not coming."""
    if level not in bot_levels():
        raise BadRequest(_("There is no such bot. The levels are %(levels)s.") % {"levels": ", ".join(bot_levels())})
    with queue_lock():
        rule_set, party = open_rule_set(rule_set_id), party_free_to_play(player)
        if len(party) == 1:
            _clear(party)
            return _start(Pool.BOTS, rule_set, {0: player}, level)
        issue_tickets(party, rule_set)
        check = ReadyCheck.objects.create(rule_set=rule_set, bot=level)
        for seat, member in zip((0, 2), party, strict=True):
            Ticket.objects.filter(player=member).update(ready_check=check, seat=seat, accepted=member == player)
    _call_partner(party, _("%(name)s wants to start a rated game with you against bots. Answer now."))
    return None


def pass_the_time(player: Player) -> TableState:
    """The player's usual game with bots, which leaves their ticket alone. One that they left unfinished goes on."""
    game = usual.usual_game(player)
    with queue_lock():  # or two presses would deal two games
        unhurried = player.seats.filter(bot="", table__status=Status.PLAYING, table__kind=CASUAL.kind, table__clock=0)
        for table_id in unhurried.order_by("-table__created_at").values_list("table_id", flat=True)[:1]:
            state = load(table_id)
            if state.rules == game.rules and sum(seat.person is not None for seat in state.seats) == 1:
                return state
        return usual.play_bots(player, game)


def note_presence(player_ids: Collection[int]) -> None:
    """Record that these players have a page open that would show a ready check."""
    now = timezone.now()
    stale = Ticket.objects.filter(Q(seen_at=None) | Q(seen_at__lt=now - _NOTE_EVERY), player__in=player_ids)
    if stale.exists():
        with queue_lock():
            stale.update(seen_at=now)


def open_rule_set(rule_set_id: int) -> RuleSet:
    if (rule_set := RuleSet.objects.filter(pk=rule_set_id, is_open=True).first()) is None:
        raise NotFound(Cause.CLOSED.label)
    return rule_set


def party_free_to_play(player: Player) -> list[Player]:
    """The player, and then their partner if they have one."""
    if not Player.objects.filter(pk=player.pk, is_active=True, is_guest=False).exists():
        raise Forbidden(_("Rated games are for registered players."))
    maintenance.refuse_if_on()
    partner = partner_of(player)
    party = [player, partner] if partner else [player]
    ids = [member.pk for member in party]
    settle_ended(ids)
    engaged = set(Engagement.objects.filter(player__in=ids).values_list("player_id", flat=True))
    records = standings(ids)
    if player.pk in engaged:
        raise Refused(_("You are already in a rated game. Finish it first."))
    if records[player.pk].banned_until:
        raise Forbidden(explain(records[player.pk]))
    if partner:
        if partner.pk in engaged:
            raise Refused(_("%(name)s is still in a rated game.") % {"name": partner.name})
        if records[partner.pk].banned_until:
            raise Forbidden(_("%(name)s is barred from rated play for now.") % {"name": partner.name})
    return party


def _clear(party: list[Player]) -> None:
    drop([member.pk for member in party], None, None)
    Dropout.objects.filter(player__in=party).delete()


def issue_tickets(party: list[Player], rule_set: RuleSet) -> None:
    _clear(party)
    now = timezone.now()
    player, partner = party[0], party[1] if len(party) == 2 else None
    Ticket.objects.create(player=player, partner=partner, rule_set=rule_set, queued_at=now, seen_at=now)
    if partner:  # not seen yet: the pair is matched only once both pages are open
        Ticket.objects.create(player=partner, partner=player, rule_set=rule_set, queued_at=now)


def _call_partner(party: list[Player], text: str) -> None:
    player, *partners = party
    for partner in partners:
        if cache.add(f"ranked-call:{player.pk}:{partner.pk}", True, _QUIET_SECONDS):
            tell(partner, text, about=player)


def _start(pool: Pool, rule_set: RuleSet, people: Mapping[int, Player], bot: str) -> TableState:
    seats = [Occupant(Person.of(people[seat])) if seat in people else Occupant(bot=bot) for seat in range(4)]
    state = open_rated_table(pool, parse_rules(rule_set.rules), seats)
    try:
        Engagement.objects.bulk_create(Engagement(player=player, table_id=state.id) for player in people.values())
    except IntegrityError as error:  # the table is rolled back with the rest
        raise Refused(_("One of the players is already in a rated game.")) from error
    return state
