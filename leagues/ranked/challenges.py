"""A rated game between two pairs who chose each other. Once it is taken up, it is an ordinary ready check."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.friends.friendships import taking_turns
from games.friends.invitations import require_friend
from games.live.refusals import BadRequest, NotFound, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.mentions import unmarked
from games.players.models import Player, member_named
from games.players.notices import notices_to, notify_all
from games.tables.models import Seat, Status
from games.venue import maintenance
from leagues.ranked import partners
from leagues.ranked.models import Challenge, Engagement, Partnership, ReadyCheck, Ticket
from leagues.ranked.queueing import issue_tickets, open_rule_set, party_free_to_play
from leagues.ranked.tickets import queue_lock

LASTS = timedelta(minutes=30)
MOST_MEETINGS, PERIOD = 3, timedelta(days=7)  # of any two players as opponents, whoever their partners were
_A_MINUTE = timedelta(minutes=1)  # a time to wait is rounded down


class Allowance(NamedTuple):
    """Of the two opponents who have least of it left."""

    used: int
    renews_at: datetime | None  # if it is all used


def standing() -> QuerySet[Challenge]:
    return Challenge.objects.filter(created_at__gt=timezone.now() - LASTS, rule_set__is_open=True)


def challenge(player: Player, opponent: Player, rule_set_id: int, partner_name: str = "") -> None:
    """This replaces the player's earlier challenge. One who has no partner names one, who is then invited."""
    with taking_turns(player.pk, opponent.pk) as members, queue_lock():
        require_friend(player, opponent, members)
        rule_set, party = open_rule_set(rule_set_id), party_free_to_play(player)
        if opponent in party or member_named(partner_name) == opponent:
            raise BadRequest(_("%(name)s cannot be both your partner and your opponent.") % {"name": opponent.name})
        _require_allowance(party, [opponent])
        if len(party) == 1:
            if partner_name:
                partners.invite(player, partner_name)
            elif not Partnership.objects.filter(player=player).exists():
                raise BadRequest(_("A rated game is pair against pair. Name your partner."))
        if standing().filter(challenger=player, opponent=opponent, rule_set=rule_set).exists():
            return
        Challenge.objects.filter(challenger=player).delete()
        Challenge.objects.create(challenger=player, opponent=opponent, rule_set=rule_set)
        text = _("%(name)s challenges you and a partner to a rated game.")
        # Withdrawing and asking again must not be a way to ring someone's bell over and over.
        earlier = opponent.notices.filter(is_read=False, created_at__gt=timezone.now() - LASTS)
        if not earlier.filter(text=unmarked(text % {"name": player.marked})).exists():
            partners.tell(opponent, text, about=player)


def accept(player: Player, challenge_id: int) -> None:
    """Call the other three to a ready check, which takes any of the four out of the queue."""
    with queue_lock():
        found = standing().filter(pk=challenge_id, opponent=player).select_related("challenger", "rule_set").first()
        if found is None:
            in_its_check = Ticket.objects.filter(player=player, ready_check__is_challenge=True)
            if in_its_check.exists() or Engagement.objects.filter(player=player).exists():
                return  # a second click, or the challenge that crossed it was accepted first
            raise NotFound(_("That challenge is no longer open."))
        theirs, ours = _pairs(found.challenger, player)
        check = ReadyCheck.objects.create(rule_set=found.rule_set, is_challenge=True)
        for side, pair in enumerate((theirs, ours)):
            issue_tickets(pair, found.rule_set)
            for seat, member in zip((side, side + 2), pair, strict=True):
                Ticket.objects.filter(player=member).update(ready_check=check, seat=seat, accepted=member == player)
        Challenge.objects.filter(challenger__in=[*theirs, *ours]).delete()
        summonses = notices_to([*theirs, ours[1]], _("Your challenge game is ready."), reverse("ranked"))
        for summons in summonses:
            summons.is_read = True  # it is of no use a minute later
        notify_all(summonses, summons=True)


def end(player: Player, challenge_id: int) -> None:
    """Withdraw or decline it. Only a challenger is told."""
    with queue_lock():
        own = Challenge.objects.filter(Q(challenger=player) | Q(opponent=player), pk=challenge_id)
        if found := own.select_related("challenger").first():
            found.delete()
            if found.challenger != player:
                partners.tell(found.challenger, _("%(name)s declined your challenge."), about=player)


def lapse() -> None:
    if maintenance.is_on():  # none can be accepted, so each has its whole time afterward
        with queue_lock():
            Challenge.objects.update(created_at=timezone.now())
    old = Challenge.objects.filter(created_at__lte=timezone.now() - LASTS)
    if old.exists():
        with queue_lock():
            for found in old.select_related("challenger", "opponent"):
                found.delete()
                partners.tell(found.challenger, _("Your challenge to %(name)s has lapsed."), about=found.opponent)


def allowance(one_side: Sequence[Player], other_side: Sequence[Player]) -> Allowance:
    """A game that was aborted uses none of it."""
    seats = Seat.objects.filter(
        player__in=[*one_side, *other_side],
        table__challenge_game__isnull=False,
        table__created_at__gt=timezone.now() - PERIOD,
    ).exclude(table__status=Status.ABORTED)
    rows = list(seats.order_by("-table__created_at").values_list("table_id", "table__created_at", "player_id", "side"))
    side_of = {(table_id, player_id): side for table_id, _at, player_id, side in rows}
    met: Counter[tuple[Player, Player]] = Counter()
    for table_id, at in {table_id: at for table_id, at, _player_id, _side in rows}.items():
        for one, other in product(one_side, other_side):
            met[one, other] += {side_of.get((table_id, one.pk)), side_of.get((table_id, other.pk))} == {0, 1}
            if met[one, other] == MOST_MEETINGS:
                return Allowance(MOST_MEETINGS, at + PERIOD)
    return Allowance(max(met.values(), default=0), None)


def _require_allowance(one_side: Sequence[Player], other_side: Sequence[Player]) -> None:
    if renews_at := allowance(one_side, other_side).renews_at:
        text = _(
            "Two of you have already been opponents in %(most)d rated challenges in %(days)d days, which is the limit. "
            "Play a casual game, or try again in %(time)s."
        )
        raise Refused(text % {"most": MOST_MEETINGS, "days": PERIOD.days, "time": timeuntil(renews_at + _A_MINUTE)})


def _pairs(challenger: Player, player: Player) -> tuple[list[Player], list[Player]]:
    """The challenger's and the player's, if the four may play now."""
    ours = party_free_to_play(player)
    if challenger in ours:
        raise Refused(_("%(name)s cannot be both your partner and your opponent.") % {"name": challenger.name})
    if len(ours) == 1:
        raise Refused(_("A rated game is pair against pair. Invite a partner below, and accept once they have."))
    # The same words for a ban, a game under way and someone else's block, none of which is the player's to know.
    not_now = Refused(_("The four of you cannot play just now. The challenge stays open."))
    try:
        theirs = party_free_to_play(challenger)
    except Refused:
        raise not_now from None
    if len(theirs) == 1:
        raise Refused(_("%(name)s has no partner yet. Accept once they have.") % {"name": challenger.name})
    for other in theirs:
        partners.require_no_block(player, other)
    four = [member.pk for member in (*theirs, *ours)]
    if blocked_pairs(four) or Ticket.objects.filter(player__in=four).exclude(ready_check=None).exists():
        raise not_now
    _require_allowance(theirs, ours)
    return theirs, ours
