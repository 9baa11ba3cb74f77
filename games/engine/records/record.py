"""The game record (docs/records.md): writing one, and playing one through the engine."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from games.engine.actions import LOOK, Action, needs_a_look, parse_action
from games.engine.cards import parse_cards
from games.engine.errors import EngineError, Malformed, quoted
from games.engine.game import Game, Standing
from games.engine.hand import Deal
from games.engine.presets import parse_rules
from games.engine.rules import Rules

FORMAT = "spades-record/1"
_LARGEST_START = 10**9


class BadRecord(EngineError):
    """A record that cannot be played through. `hand` and `action` count from 0 and name the place, if there is one."""

    def __init__(self, message: str, hand: int | None = None, action: int | None = None) -> None:
        super().__init__(message)
        self.hand = hand
        self.action = action


def write_record(rules: Rules, hands: Iterable[tuple[Deal, Iterable[tuple[int, Action]]]]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "rules": rules.options(),
        "hands": [
            {**write_deal(deal), "actions": [f"{seat} {action}" for seat, action in actions]} for deal, actions in hands
        ],
    }


def write_deal(deal: Deal) -> dict[str, Any]:
    if deal.stock:
        return {"dealer": deal.dealer, "stock": " ".join(deal.stock)}
    return {"dealer": deal.dealer, "deal": [" ".join(cards) for cards in deal.held]}


def read_deal(rules: Rules, data: object) -> Deal:
    if not isinstance(data, dict):
        raise Malformed(f"A hand must be an object, not {quoted(data)}.")
    dealer, held, stock = data.get("dealer"), data.get("deal"), data.get("stock")
    if type(dealer) is not int:
        raise Malformed(f'"dealer" must be a seat number, not {quoted(dealer)}.')
    if rules.drafts:
        if not isinstance(stock, str):
            raise Malformed('A two-player hand needs a "stock": one string of cards, top card first.')
        return Deal(dealer, stock=parse_cards(stock))
    if not isinstance(held, list) or not all(isinstance(cards, str) for cards in held):
        raise Malformed('"deal" must be a list with one string of cards for each seat.')
    return Deal(dealer, tuple(map(parse_cards, held)))


class Step(NamedTuple):
    """The game after a deal or an action of a record, and where in the record that is."""

    game: Game
    hand: int | None = None
    deal: Deal | None = None
    number: int | None = None
    seat: int | None = None
    action: Action | None = None


def replay(record: object) -> Game:
    """The game as it stands at the end of a record."""
    return deque(steps(record), maxlen=1)[0].game


def steps(record: object) -> Iterator[Step]:
    """The game before its first deal, then after each deal and each action."""
    with _place():
        if not isinstance(record, dict):
            raise Malformed(f"A record must be a JSON object, not {quoted(record)}.")
        if record.get("format") != FORMAT:
            raise Malformed(f'"format" must be "{FORMAT}", not {quoted(record.get("format"))}.')
        rules = parse_rules(record.get("rules", {}))
        game = Game.new(rules, _read_start(rules, record.get("start")))
        hands = _list_of(record, "hands")
    yield Step(game)

    for hand_number, hand in enumerate(hands):
        with _place(hand_number):
            deal = read_deal(rules, hand)
            game = game.deal(deal)
            actions = _list_of(hand, "actions") if "actions" in hand else []
        yield Step(game, hand_number, deal)
        for number, text in enumerate(actions):
            with _place(hand_number, number):
                seat, action = _read_action(rules, text)
                game = _act(game, seat, action)
            yield Step(game, hand_number, None, number, seat, action)


@contextmanager
def _place(hand: int | None = None, action: int | None = None) -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        raise BadRecord(str(error), hand, action) from error


def _list_of(data: dict[str, Any], key: str) -> list[Any]:
    value = data.get(key)
    if not isinstance(value, list):
        raise Malformed(f'"{key}" must be a list, not {quoted(value)}.')
    return value


def _read_start(rules: Rules, data: object) -> Standing | None:
    if data is None:
        return None
    if not isinstance(data, dict):
        raise Malformed(f'"start" must be an object with "totals" and "bags", not {quoted(data)}.')

    def numbers(key: str, lowest: int, kind: str) -> tuple[int, ...]:
        values = data.get(key, [0] * rules.sides)
        if not (
            isinstance(values, list)
            and len(values) == rules.sides
            and all(type(value) is int and lowest <= value <= _LARGEST_START for value in values)
        ):
            raise Malformed(f'"start" must give "{key}" as {rules.sides} {kind}, one a side, not {quoted(values)}.')
        return tuple(values)

    return Standing(numbers("totals", -_LARGEST_START, "whole numbers"), numbers("bags", 0, "counts"))


def _read_action(rules: Rules, text: object) -> tuple[int, Action]:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s+(.*)", text, re.DOTALL) if isinstance(text, str) else None
    if not match:
        raise Malformed(f'An action is a seat and what it does, such as "0 play QS", not {quoted(text)}.')
    seat = int(match[1])
    if seat >= rules.players:
        raise Malformed(f"There is no seat {seat}: the seats are 0 to {rules.players - 1}.")
    return seat, parse_action(match[2])


def _act(game: Game, seat: int, action: Action) -> Game:
    # A record may leave out the look before an ordinary bid, an estimate or a misdeal.
    if needs_a_look(action) and game.hand and seat in game.hand.face_down:
        game = game.act(seat, LOOK)
    return game.act(seat, action)
