"""A game as compact JSON, and back. It is written and read on every move, so it holds nothing that can be derived."""

from dataclasses import replace
from functools import lru_cache
from sys import intern
from typing import Any

from games.engine.actions import parse_bid, parse_estimate
from games.engine.game import Game, Standing
from games.engine.hand import Bids, Estimates, Hand, Phase, SeatCard, SeatCards
from games.engine.rules import Rules

_NO_BID = "-"


def dump_game(game: Game) -> dict[str, Any]:
    return {
        "start": [list(game.start.totals), list(game.start.bags)],
        "sheet": [f"{_dump_bids(score.bids)}/{' '.join(map(str, score.tricks))}" for score in game.sheet],
        "hand": game.hand and _dump_hand(game.hand),
        **({"misdeals": game.misdeals} if game.misdeals else {}),
    }


def load_game(rules: Rules, data: dict[str, Any]) -> Game:
    game = _scored_game(rules, Standing(*map(tuple, data["start"])), tuple(data["sheet"]))
    return replace(game, hand=data["hand"] and _load_hand(data["hand"]), misdeals=data.get("misdeals", 0))


@lru_cache(maxsize=2048)
def _scored_game(rules: Rules, start: Standing, sheet: tuple[str, ...]) -> Game:
    game = Game.new(rules, start)
    for row in sheet:
        bids, tricks = row.split("/")
        game = game.scored(_load_bids(bids), tuple(map(int, tricks.split())))
    return game


def _dump_hand(hand: Hand) -> dict[str, Any]:
    return {
        "dealer": hand.dealer,
        "phase": hand.phase.value,
        "to_act": hand.to_act,
        "held": [" ".join(cards) for cards in hand.held],
        "face_down": sorted(hand.face_down),
        "bids": _dump_bids(hand.bids),
        "tricks": list(hand.tricks),
        "bids_itself": hand.bids_itself,
        "stock": " ".join(hand.stock),
        "discards": _dump_seat_cards(hand.discards),
        "passes": _dump_seat_cards(hand.passes),
        "plays": _dump_seat_cards(hand.plays),
        "broken": hand.broken,
        **({"said": _dump_bids(hand.said)} if hand.said else {}),
        **({} if hand.thrown_in_by is None else {"thrown_in_by": hand.thrown_in_by}),
    }


def _load_hand(data: dict[str, Any]) -> Hand:
    return Hand(
        dealer=data["dealer"],
        phase=Phase(data["phase"]),
        to_act=data["to_act"],
        held=tuple(tuple(map(intern, cards.split())) for cards in data["held"]),
        face_down=frozenset(data["face_down"]),
        bids=_load_bids(data["bids"]),
        tricks=tuple(data["tricks"]),
        bids_itself=data["bids_itself"],
        stock=tuple(data["stock"].split()),
        discards=_load_seat_cards(data["discards"]),
        passes=_load_seat_cards(data["passes"]),
        plays=_load_seat_cards(data["plays"]),
        broken=data["broken"],
        said=tuple(None if call == _NO_BID else parse_estimate(call) for call in data.get("said", "").split()),
        thrown_in_by=data.get("thrown_in_by"),
    )


def _dump_bids(bids: Bids | Estimates) -> str:
    return " ".join(bid.call if bid else _NO_BID for bid in bids)


def _load_bids(text: str) -> Bids:
    return tuple(None if call == _NO_BID else parse_bid(call) for call in text.split())


def _dump_seat_cards(items: SeatCards) -> str:
    return " ".join(f"{seat}{card}" for seat, card in items)


def _load_seat_cards(text: str) -> SeatCards:
    return tuple(map(_load_seat_card, text.split()))


@lru_cache(maxsize=512)
def _load_seat_card(word: str) -> SeatCard:
    return SeatCard(int(word[0]), word[1:])
