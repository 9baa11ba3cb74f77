"""The rules of Spades as immutable values and pure functions: no Django, no clock, no randomness."""

from games.engine.actions import (
    BLIND_SIX,
    LOOK,
    MISDEAL,
    NIL,
    Action,
    Bid,
    Draw,
    Look,
    Misdeal,
    Pass,
    Play,
    Say,
    parse_action,
)
from games.engine.bidding import contract_of
from games.engine.cards import SPADES, SUITS, Card, Cards, Suit
from games.engine.deck import DECKS
from games.engine.errors import EngineError, IllegalAction, Malformed, RefusedRules
from games.engine.game import Game, Standing
from games.engine.hand import Deal, Hand, Phase, SeatCards, with_item
from games.engine.presets import PRESETS, nearest_preset, parse_new_rules, parse_rules
from games.engine.rules import Option, Rules, outdated_options
from games.engine.scoring import HandScore, Item
from games.engine.tricks import PlayRule, trick_winner
from games.engine.view import SeatView, seat_view
