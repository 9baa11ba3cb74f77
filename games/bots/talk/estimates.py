"""What a bot says of its own hand, and what it makes of what the others say."""

from games.bots.counting import Count
from games.bots.judging import expected_tricks
from games.bots.position import Position
from games.engine import Rules, Say

_MOST_ABOVE_AVERAGE = 3.0  # tricks: a stronger hand is rarer than a boast
_BOAST = 1.5  # what is believed, above the average, of a claim that cannot be true


def in_words(tricks: float, least: int = 0, doubtful: bool = False) -> Say:
    """A possible is half a trick. `least` cannot be lost; `doubtful` turns an even count's last trick into two."""
    sure, possibles = divmod(round(2 * tricks), 2)
    if doubtful and not possibles and sure > least:
        return Say(sure - 1, 2)
    return Say(sure, possibles)


def honest_estimate(position: Position, tricks: float | None = None) -> Say:
    """By the seat's own cards alone, since whoever closes allows for everything else that was said."""
    count = Count(position)
    tricks = min(expected_tricks(position, count) if tricks is None else tricks, position.tricks_left)
    solid = sum(count.above(card) <= position.deck.is_trump(card) for card in position.hand)
    estimate = in_words(tricks, count.sure_tricks(), doubtful=solid + 1.5 < tricks)
    return estimate if estimate in position.view.legal else Say(estimate.sure)


def believed(rules: Rules, said: Say, own: float) -> float:
    """The tricks that another seat's estimate is taken for, by a seat whose hand is worth `own`."""
    average = (rules.tricks_in_hand - own) / (rules.players - 1)
    if said.sure + own > rules.tricks_in_hand - 1:
        return min(said.sure, average + _BOAST)
    return min(said.sure + said.possibles / 2, average + _MOST_ABOVE_AVERAGE)
