"""Builders that set up a table from a few words. Keyword arguments that are not named are options of the rules."""

from dataclasses import replace

from games.engine.actions import LOOK, Play, parse_action, parse_bid
from games.engine.cards import parse_cards as cards
from games.engine.game import Game, Standing
from games.engine.hand import Deal, Hand, Phase, SeatCard
from games.engine.presets import parse_rules

__all__ = ["after", "after_hand", "cards", "dealt", "legal", "legal_cards", "looked", "new_game", "position"]


def new_game(totals=None, bags=None, **options):
    rules = parse_rules(options)
    zeros = (0,) * rules.sides
    return Game.new(rules, Standing(tuple(totals or zeros), tuple(bags or zeros)))


def dealt(*holdings, game=None, **options):
    """A fresh deal in which seat 0 acts first (or the next deal of `game`).

    Each seat gets the cards named for it, then the rest of the pack in order. With none named, four players hold a
    suit each: seat 0 the clubs, 1 the diamonds, 2 the hearts and 3 the spades. For two players, `holdings` is the top
    of the stock.
    """
    game = game or new_game(**options)
    rules = game.rules
    dealer = rules.players - 1 if game.next_dealer is None else game.next_dealer
    named = [cards(holding) for holding in holdings] + [()] * (rules.players - len(holdings))
    rest = list(rules.pack)
    for holding in named:
        for card in holding:
            rest.remove(card)
    if rules.drafts:
        return game.deal(Deal(dealer, stock=(*named[0], *rest)))
    held = [(*holding, *(rest.pop(0) for _ in range(rules.tricks_in_hand - len(holding)))) for holding in named]
    return game.deal(Deal(dealer, tuple(held)))


def looked(*holdings, **options):
    """As `dealt`, once everyone has looked."""
    game = dealt(*holdings, **options)
    for seat in game.hand.face_down:
        game = game.act(seat, LOOK)
    return game


def position(hand, led="", others=(), broken=False, **options):
    """The play of a hand, cut down to the cards that matter.

    The seats from 0 have played `led`, the next seat is to play from `hand`, and those after it hold `others`.
    """
    game = new_game(**options)
    players, trick = game.rules.players, cards(led)
    held = [()] * players
    for step, holding in enumerate((hand, *others)):
        held[(len(trick) + step) % players] = game.rules.ranking.sorted(cards(holding))
    in_play = Hand(
        dealer=players - 1,
        phase=Phase.PLAYING,
        to_act=len(trick),
        held=tuple(held),
        face_down=frozenset(),
        bids=(parse_bid("1"),) * players,
        tricks=(0,) * players,
        plays=tuple(SeatCard(*play) for play in enumerate(trick)),
        broken=broken,
    )
    return replace(game, hand=in_play)


def after(game, actions):
    """The game after actions such as "bid 3, 2 look, bid nil". One with no seat is by the seat to act."""
    for text in actions.split(","):
        first, _, rest = text.strip().partition(" ")
        seat, action = (int(first), rest) if first.isdigit() else (game.to_act, text)
        game = game.act(seat, parse_action(action))
    return game


def after_hand(game, bids, tricks):
    """The game with one more hand scored, from each seat's bid ("-" for none) and tricks: "3 nil 2 4", "4 0 3 6"."""
    made = tuple(None if call == "-" else parse_bid(call) for call in bids.split())
    return game.scored(made, tuple(map(int, tricks.split())))


def legal(game, seat=None):
    """The actions open to a seat, by default the one to act, in notation."""
    return [str(action) for action in game.legal_actions(game.to_act if seat is None else seat)]


def legal_cards(game):
    return tuple(action.card for action in game.legal_actions(game.to_act) if isinstance(action, Play))
