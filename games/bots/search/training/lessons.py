"""The tables that the nets practise at."""

from games.bots.search.encoding import fresh_state, table_for, whole_pack
from games.bots.search.kernel.game import place_bid
from games.bots.search.kernel.layout import DRAFTING, Array, State, Table
from games.bots.search.nets import family_of
from games.engine import PRESETS, Rules

_HOUSE_RULES = (
    *[Rules()] * 16,
    Rules(nil_pass=1, blind_nil_pass=1, blind_nil=200),
    Rules(nil_pass=2, blind_nil_pass=4, blind_nil=200),
    Rules(nil=50, spades_lead="any", failed_nil_tricks="help"),
    Rules(bidding="team"),
    Rules(players=6, team_size=3),
    Rules(players=6, nil_pass=1, blind_nil_pass=2, blind_nil=200),
    *[PRESETS["eight-player"], PRESETS["five-player"]],
)


def curriculum(family: str) -> list[tuple[Table, State, Array, Array]]:
    """The tables to practise at: classic most, and some with free bags, no bids, or a blind bid."""
    lessons = []
    for rules in (rules for rules in (*PRESETS.values(), *_HOUSE_RULES) if family_of(rules) == family):
        cards, holders = whole_pack(rules)
        for number in range(40):
            free_bags = {0: 1, 1: 2, 2: -1, 3: -1}.get(number % 20, 0)
            table = table_for(rules, dealer=0, bids_itself=rules.first_hand_bids_itself and free_bags != 0)
            table["free_bags"] |= free_bags
            state = fresh_state(table)
            state["shaping"] = DRAFTING if rules.players == 2 else 0
            if number >= (24 if rules.blind_nil_pass else 36 if rules.blind_six else 39):
                _bid_blind(rules, table, state, number % min(rules.players, 2) + 1)
            lessons.append((table, state, cards, holders))
    return lessons


def _bid_blind(rules: Rules, table: Table, state: State, seat: int) -> None:
    if rules.blind_nil or rules.blind_six:
        place_bid(table, state, seat, 0 if rules.blind_nil else rules.blind_from, True)
