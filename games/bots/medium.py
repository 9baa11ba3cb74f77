"""The medium bot: a club player, who counts the cards and plays to the score."""

from random import Random

from games.bots.bidding import choose_bid
from games.bots.blind import blind_bid_or_look
from games.bots.passing import choose_draw, choose_pass
from games.bots.playing import choose_card
from games.bots.position import Position
from games.bots.talk.contracts import choose_for_team
from games.bots.talk.misdeals import calls_misdeal
from games.engine import MISDEAL, Action, Pass, Phase, Play, SeatView


def medium_bot(view: SeatView, rng: Random) -> Action:
    position = Position(view)
    if view.hand is None:
        return blind_bid_or_look(position)
    if view.top_card:
        return choose_draw(position, view.top_card)
    if view.phase is Phase.BIDDING:
        if calls_misdeal(position):
            return MISDEAL
        return choose_for_team(position) if view.rules.bids_as_team else choose_bid(position)
    if view.phase is Phase.PASSING:
        return Pass(choose_pass(position))
    return Play(choose_card(position))
