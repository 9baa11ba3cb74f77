"""Dealing a table's next hand from its seed."""

from games.engine.actions import LOOK
from games.engine.record import write_deal
from games.engine.shuffle import deal_for
from games.players.models import Player
from games.tables.models import By, Kind, Status, Table
from games.tables.state import Entry
from games.tables.store import Draft


def deal(draft: Draft) -> None:
    """Deal, if a deal is what the table is waiting for."""
    state = draft.state
    if state.status != Status.PLAYING or not state.game.awaits_deal:
        return
    seed = Table.objects.values_list("seed", flat=True).get(pk=state.id)
    draft.add(Entry(Kind.DEAL, data=write_deal(deal_for(state.rules, bytes.fromhex(seed), len(state.game.sheet)))))

    player_ids = [person.id for person in state.people_present]
    for player_id in Player.objects.filter(pk__in=player_ids, always_look=True).values_list("pk", flat=True):
        look_for(draft, player_id)


def look_for(draft: Draft, player_id: int) -> None:
    """Turn up the cards of someone who has asked always to see them."""
    seat = draft.state.seat_of(player_id)
    if seat is not None and draft.state.status == Status.PLAYING and LOOK in draft.state.game.legal_actions(seat):
        draft.add(Entry(Kind.ACTION, By.PERSON, seat, text=str(LOOK)))


def deal_early(draft: Draft, player_id: int) -> None:
    """Someone playing alone with bots need not wait out the pause between hands."""
    if [person.id for person in draft.state.people_present] == [player_id]:
        deal(draft)
