"""Taking a move back, for someone who is playing alone with bots. It reaches as far as the hand's deal."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.engine import LOOK, Bid, Game, Phase, parse_action
from games.engine.records.record import read_deal
from games.engine.records.snapshot import dump_game
from games.engine.turns import legal_actions
from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.models import By, Kind, Move, Status
from games.tables.play.forced_moves import make_forced_bids
from games.tables.play.hints import allows_hints
from games.tables.play.moves import Stale, playing_seat
from games.tables.state import MoveEntry, TableState
from games.tables.storage.log import standing
from games.tables.storage.store import Draft, changes_table


def allows_undo(state: TableState, seat: int) -> bool:
    """Someone who has been promised a seat is waiting for the hand to end."""
    return allows_hints(state, seat) and not any(taker for _seat, taker in state.handovers)


def can_undo(state: TableState, seat: int) -> bool:
    """Whether the seat has made a choice in this hand. Pages ask at every move, so this does not read the log."""
    hand, rules = state.game.hand, state.rules
    if hand is None or state.status != Status.PLAYING or state.seats[seat].bot or not allows_undo(state, seat):
        return False
    cards = (*hand.plays, *hand.passes, *hand.discards)
    if any(card.seat == seat for card in cards) or hand.thrown_in_by == seat or (hand.said and hand.said[seat]):
        return True
    if (bid := hand.bids[seat]) is None:
        return False
    order = rules.clockwise_after(hand.dealer)
    heard = tuple(made if order.index(other) < order.index(seat) else None for other, made in enumerate(hand.bids))
    return bid.blind or len(legal_actions(rules, replace(hand, phase=Phase.BIDDING, to_act=seat, bids=heard), seat)) > 1


@changes_table
def undo(draft: Draft, player: Player, turn: int) -> None:
    """Take back the player's last move as they saw it at `turn`, and every move since."""
    state = draft.state
    seat = playing_seat(state, player)
    if not allows_undo(state, seat):
        raise Forbidden(_("A move can be taken back only in a casual game in which every other player is a bot."))
    log = _since_the_deal(state)
    _check_moment(state, log, seat, turn)
    number, game = _last_choice(state.game, log, seat)
    draft.add(MoveEntry(Kind.UNDO, By.PERSON, seat, data={"from": number, "game": dump_game(game)}))
    if LOOK in game.legal_actions(seat):  # a blind bid turned the cards up, and they cannot be unseen
        draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(LOOK)))
        make_forced_bids(draft)


def _since_the_deal(state: TableState) -> list[Move]:
    log = Move.objects.filter(table_id=state.id, number__lte=state.version)
    deal = log.filter(kind=Kind.DEAL).order_by("-number").values("number")[:1]
    return list(log.filter(number__gte=deal, kind__in=(Kind.DEAL, Kind.ACTION, Kind.UNDO)))


def _check_moment(state: TableState, log: list[Move], seat: int, turn: int) -> None:
    """The bots may have played on since the tap. But after a move or an undo of one's own, it would mean another."""
    turns = [move for move in log[1:] if move.text != str(LOOK)]
    missed = state.turn - turn
    if not 0 <= missed <= len(turns):
        raise Stale
    if any(move.seat == seat and move.by != By.SITE for move in turns[len(turns) - missed :]):
        raise Stale


def _last_choice(now: Game, log: list[Move], seat: int) -> tuple[int, Game]:
    """The entry's number, and the game before it. A move that the site made would only be made again."""
    found = None
    if log:
        deal, *actions = standing(log)
        game = _before_the_deal(now).deal(read_deal(now.rules, deal.data))
        for move in actions:
            assert move.seat is not None
            action = parse_action(move.text)
            is_own = move.seat == seat and move.by != By.SITE and action != LOOK
            if is_own and not (isinstance(action, Bid) and game.legal_actions(seat) == (action,)):
                found = move.number, game
            game = game.act(move.seat, action)
    if found is None:
        raise Refused(_("You have no move to take back in this hand."))
    return found


def _before_the_deal(game: Game) -> Game:
    assert game.hand is not None
    sheet = game.sheet[:-1] if game.hand.phase is Phase.FINISHED else game.sheet
    return replace(game, hand=None, sheet=sheet, misdeals=game.misdeals - (game.hand.phase is Phase.THROWN_IN))
