"""The medium bot's card: what it wants from this trick, most pressing first."""

from games.bots.counting import Count
from games.bots.nils import cover, duck, hunt
from games.bots.outlook import bag_cost, bags_are_free, bags_to_spare, boston_is_on, loses_if_made, wins_if_made
from games.bots.position import Position
from games.bots.taking import dodge, take, throw
from games.engine import Card

_SET_MARGIN = 2  # with no more unbid tricks than this, a set is worth the risk of bags
_LAST_CHANCES = 3  # tricks


def choose_card(position: Position) -> Card:
    cards = position.legal_cards
    if len(cards) == 1:
        return cards[0]
    count = Count(position)
    if _boston_comes_first(position):
        return take(position, count, cards)
    if position.on_nil(position.seat):
        return duck(position, count)

    covered = [seat for seat in position.partners if position.on_nil(seat)]
    for partner in covered:
        cards = cover(position, count, cards, partner)

    for opponent in _nils_to_hunt(position):
        if low_cards := hunt(position, count, cards, opponent):
            saving = covered or _contract_is_open(position)
            return throw(position, count, low_cards) if saving else dodge(position, count, low_cards)

    if _wants_tricks(position, count):
        return take(position, count, cards)
    if covered and position.winning:
        # High cards are kept for the cover, not thrown away to save a bag.
        return throw(position, count, position.losers(cards) or cards)
    return dodge(position, count, cards)


def _boston_comes_first(position: Position) -> bool:
    """To take one or to stop one. A side gives up its nil for that only at the last, and if the Boston is dearer."""
    if not boston_is_on(position):
        return False
    rules = position.rules
    if any(map(position.on_nil, (position.seat, *position.partners))):
        is_theirs = any(position.view.tricks[seat] for seat in position.opponents)
        is_dearer = rules.boston_wins or rules.boston > 2 * rules.nil
        return is_theirs and is_dearer and position.tricks_left <= _LAST_CHANCES
    return not any(map(position.on_nil, position.opponents)) or position.tricks_left <= _LAST_CHANCES


def _nils_to_hunt(position: Position) -> list[int]:
    """The opponents on nil, starting with one who is winning the trick."""
    nils = [seat for seat in position.opponents if position.on_nil(seat)]
    if not nils or (_contract_is_open(position) and wins_if_made(position)):
        return []
    holding = [seat for seat in nils if position.winning and position.winning.seat == seat]
    # A mere hope of forcing a nil is not worth a trick that the contract cannot spare.
    # A seat with no partner can spare none.
    short = not position.partners or 2 * position.needs(position.side) > position.tricks_left
    pressed = _contract_is_open(position) and short
    return holding or ([] if pressed else nils)


def _contract_is_open(position: Position) -> bool:
    return 0 < position.needs(position.side) <= position.tricks_left


def _wants_tricks(position: Position, count: Count) -> bool:
    needs = position.needs(position.side)
    if not position.helps_contract(position.seat) and _contract_is_open(position):
        return False  # a failed nil would only be taking tricks that its partner needs
    if needs > position.tricks_left:
        # A side that is set takes no bags, so it sets whom it can, and otherwise leaves the bags to the others.
        rivals_are_open = any(0 < position.needs(side) <= position.tricks_left for side in position.rival_sides)
        return rivals_are_open or bag_cost(position.rules) <= 0
    if needs > count.sure_tricks() or (needs and wins_if_made(position)):
        return True
    if not position.helps_contract(position.seat) and position.rules.failed_nil_tricks == "ignored":
        return True
    return bags_are_free(position) or _set_is_on(position)


def _set_is_on(position: Position) -> bool:
    needs = [need for side in position.rival_sides if 0 < (need := position.needs(side)) <= position.tricks_left]
    if not needs:
        return False
    if loses_if_made(position):
        return True
    unbid = position.tricks_left - sum(needs) - position.needs(position.side)
    # The more rivals there are, the less it is worth to set one of them.
    margin = _SET_MARGIN + 1 - len(position.rival_sides)
    return unbid <= min(margin, bags_to_spare(position))
