"""Dealing a table's next hand from its seed."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import LOOK
from games.engine.records.proof import ENTROPY, deal_key
from games.engine.records.record import write_deal
from games.engine.records.shuffle import deal_for
from games.live.refusals import BadRequest
from games.players.models import Player
from games.tables.models import By, Kind, Move, Status, Table
from games.tables.play.forced_moves import make_forced_bids
from games.tables.state import MoveEntry, Person
from games.tables.storage.store import Draft


def deal(draft: Draft) -> None:
    """Deal, if a deal is what the table is waiting for."""
    state = draft.state
    if state.status != Status.PLAYING or not state.game.awaits_deal:
        return
    seat_latecomers(draft)
    seed = Table.objects.values_list("seed", flat=True).get(pk=state.id)
    added = [entry.text for entry in draft.entries if entry.kind == Kind.ENTROPY and entry.text]
    key = deal_key(seed, entropy_of(state.id) + added)
    dealt = write_deal(deal_for(state.rules, key, state.game.deals_done))
    if state.game.next_dealer is not None:
        dealt["dealer"] = state.game.next_dealer  # after copied hands, the seed may name another
    draft.add(MoveEntry(Kind.DEAL, data=dealt))

    player_ids = [person.id for person in draft.state.people_present]
    for player_id in Player.objects.filter(pk__in=player_ids, always_look=True).values_list("pk", flat=True):
        look_for(draft, player_id)
    make_forced_bids(draft)


def deal_if_shuffled(draft: Draft) -> None:
    """Make the first deal, unless it has to wait for someone's randomness."""
    if draft.state.game.hand is None and not (draft.state.yet_to_shuffle and settings.SHUFFLE_WAIT_SECONDS):
        deal(draft)


def add_entropy(draft: Draft, player_id: int | None, value: object) -> None:
    """Each person has one go, before the first deal. A second tab or a late message changes nothing."""
    if not isinstance(value, str) or (value and not ENTROPY.fullmatch(value)):
        raise BadRequest(_('"entropy" must be 16 to 64 lower-case hex digits.'))
    if person := next((person for person in draft.state.yet_to_shuffle if person.id == player_id), None):
        draft.add(MoveEntry(Kind.ENTROPY, By.PERSON, person=person, text=value))
        deal_if_shuffled(draft)


def entropy_of(table_id: str) -> list[str]:
    before_the_deal = Move.objects.filter(table_id=table_id, kind=Kind.ENTROPY).exclude(text="")
    return list(before_the_deal.values_list("text", flat=True))


def look_for(draft: Draft, player_id: int) -> None:
    """Turn up the cards of someone who has asked always to see them."""
    seat = draft.state.seat_of(player_id)
    if seat is not None and draft.state.status == Status.PLAYING and LOOK in draft.state.game.legal_actions(seat):
        draft.add(MoveEntry(Kind.ACTION, By.PERSON, seat, text=str(LOOK)))
        make_forced_bids(draft)


def deal_early(draft: Draft, player_id: int) -> None:
    """Someone playing alone with bots need not wait out the pause between hands."""
    if draft.state.game.hand and [person.id for person in draft.state.people_present] == [player_id]:
        deal(draft)


def seat_latecomers(draft: Draft) -> None:
    for seat, player_id in draft.state.handovers:
        if player_id is None:
            continue
        player = Player.objects.filter(pk=player_id, is_active=True).first()
        if player and draft.state.seat_of(player_id) is None:
            draft.add(MoveEntry(Kind.SEAT, By.PERSON, seat, Person.of(player)))
        else:
            draft.add(MoveEntry(Kind.HANDOVER, By.SITE, seat, text="open"))
