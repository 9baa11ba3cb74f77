"""The playout policy for cards: those to play, to pass and to keep in a draft."""

from games.bots.search.kernel.card_features import rank_features, situation, suit_features, unseen_in
from games.bots.search.kernel.compiling import compiled, lowest
from games.bots.search.kernel.game import equal_or_above, has, must_play_lowest_club, playable_suits
from games.bots.search.kernel.layout import CLUBS, DROP, KEEP, SUITS, Net, Options, State, Table
from games.bots.search.kernel.network import rate, summed


@compiled
def card_features(table: Table, state: State, card: int) -> tuple[int, ...]:
    return suit_features(table, state, card >> 6) + rank_features(table, state, card)


@compiled
def list_cards(table: Table, state: State, options: Options) -> None:
    """The legal cards that differ. Of cards with none still in play between them, only the lowest is listed."""
    if not state.shaping and must_play_lowest_club(table, state):
        options.choices[0], options.count = lowest(state.held[state.to_act, CLUBS]), 1
        return
    options.count, suits = 0, -1 if state.shaping else playable_suits(table, state)
    for suit in range(SUITS):
        own = state.held[state.to_act, suit] if has(suits, suit) else 0
        live = unseen_in(state, suit)
        if state.in_trick and state.best >> 6 == suit:
            live |= 1 << (state.best & 63)
        while own:
            bit = lowest(own)
            options.choices[options.count] = suit << 6 | bit
            options.count += 1
            divider = lowest(live & equal_or_above(bit) | 1 << 62)
            own &= equal_or_above(divider) & -4 << (bit & ~1)


@compiled
def rate_cards(table: Table, state: State, net: Net, options: Options) -> None:
    shared = summed(net, situation(table, state))
    of_suit, suit = shared, -1
    for index in range(options.count):
        card = options.choices[index]
        if card >> 6 != suit:
            suit = card >> 6
            of_suit = summed(net, (shared,) + suit_features(table, state, suit))
        options.ratings[index] = rate(net, (of_suit,) + rank_features(table, state, card))


@compiled
def rate_draw(table: Table, state: State, card: int, net: Net, options: Options) -> None:
    """A card is rated as it would lie in the hand, against an unseen one."""
    state.held[state.to_act, card >> 6] ^= 1 << (card & 63)
    options.choices[0], options.count = card, 1
    rate_cards(table, state, net, options)
    state.held[state.to_act, card >> 6] ^= 1 << (card & 63)
    options.ratings[KEEP], options.ratings[DROP] = options.ratings[0], 0.0
    options.choices[KEEP], options.choices[DROP], options.count = KEEP, DROP, 2
