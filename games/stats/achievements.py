"""What a player can be proud of, and how one game shows it. No storage."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine import Game, HandScore, Item, Rules
from games.engine.scoring import SideScore, is_blind_contract
from games.stats.counts import Counts, added, count_hand


class OwnHand(NamedTuple):
    """A hand, for someone who played it."""

    rules: Rules
    score: HandScore
    seat: int
    counts: Counts

    @property
    def side(self) -> int:
        return self.rules.side_of(self.seat)

    @property
    def ours(self) -> SideScore:
        return self.score.sides[self.side]

    @property
    def theirs(self) -> list[SideScore]:
        return [score for side, score in enumerate(self.score.sides) if side != self.side]

    @property
    def lead(self) -> int:
        """Over the best of the other sides, once it is scored."""
        return self.ours.total - max(score.total for score in self.theirs)

    @property
    def bid_blind(self) -> bool:
        return bool((bid := self.score.bids[self.seat]) and bid.blind)

    @property
    def made_ten(self) -> bool:
        return bool(self.counts.contracts_made) and self.ours.contract >= 10


class OwnGame(NamedTuple):
    """A game, for someone who was at it when it ended. `hands` are those that they played themselves."""

    hands: Sequence[OwnHand]
    counts: Counts
    is_whole: bool  # they played every hand, and the cards ended it
    won: bool  # a whole game
    against_experts: bool

    def won_in(self, least_hands: int) -> bool:
        return self.won and len(self.hands) >= least_hands


def own_game(game: Game, seat: int, played: Collection[int], opponents: Collection[str] = ()) -> OwnGame:
    """`played` are places on the score sheet. `opponents` has each one's bot level, which is empty for a person."""
    rules = game.rules
    scores = [score for place, score in enumerate(game.sheet) if place in played]
    hands = [OwnHand(rules, score, seat, count_hand(rules, score, seat)) for score in scores]
    is_whole = game.outcome is not None and len(hands) == len(game.sheet)
    won = is_whole and game.outcome is not None and game.outcome.winner == rules.side_of(seat)
    return OwnGame(hands, added(hand.counts for hand in hands), is_whole, won, set(opponents) == {"expert"})


class Achievement(NamedTuple):
    title: Any
    takes: Any
    is_earned: Callable[[OwnGame], object]


def earned_in(game: OwnGame) -> Iterator[str]:
    return (name for name, achievement in ACHIEVEMENTS.items() if achievement.is_earned(game))


def _in_a_hand(test: Callable[[OwnHand], object]) -> Callable[[OwnGame], bool]:
    return lambda game: any(map(test, game.hands))


def _has(score: SideScore, item: Item) -> int:
    return sum(line.item is item for line in score.lines)


def _exact_all_game(game: OwnGame) -> bool:
    counts = [hand.counts for hand in game.hands if hand.counts.bids or hand.counts.nils]
    is_exact = all(it.tricks_taken == it.tricks_bid and it.nils_made == it.nils for it in counts)
    return game.is_whole and len(counts) >= 4 and is_exact


# The names are stored. After a change here, `spadesite recount` applies it to old games.
ACHIEVEMENTS = {
    "win": Achievement(_("Winner"), _("Play a game from first hand to last, and win it."), lambda game: game.won),
    "nil": Achievement(_("Nothing to it"), _("Make a nil."), lambda game: game.counts.nils_made),
    "blind-nil": Achievement(
        _("Eyes closed"), _("Make a blind nil."), _in_a_hand(lambda hand: hand.counts.nils_made and hand.bid_blind)
    ),
    "three-nils": Achievement(_("Ghost"), _("Make three nils in one game."), lambda game: game.counts.nils_made >= 3),
    "double-nil": Achievement(
        _("Double nil"),
        _("Make a nil in the same hand as your partner."),
        _in_a_hand(lambda hand: hand.counts.nils_made and _has(hand.ours, Item.NIL_MADE) > 1),
    ),
    "cover": Achievement(_("Bodyguard"), _("Cover your partner's nil."), lambda game: game.counts.nils_covered),
    "nil-set": Achievement(_("Nil buster"), _("Set an opponent's nil."), lambda game: game.counts.nils_set),
    "double-set": Achievement(
        _("Double trouble"),
        _("Set a side's nil and its contract in one hand."),
        _in_a_hand(lambda hand: any(score.was_set and _has(score, Item.NIL_FAILED) for score in hand.theirs)),
    ),
    "three-sets": Achievement(
        _("Set, set, set"),
        _("Set an opponent's contract in three hands of one game."),
        lambda game: sum(any(score.was_set for score in hand.theirs) for hand in game.hands) >= 3,
    ),
    "bagged": Achievement(
        _("Sandbagged"),
        _("Make your contract in a hand that costs an opponent the bag penalty."),
        _in_a_hand(lambda hand: hand.counts.contracts_made and any(_has(it, Item.BAG_PENALTY) for it in hand.theirs)),
    ),
    "ten": Achievement(
        _("Double digits"), _("Make a contract of ten or more."), _in_a_hand(lambda hand: hand.made_ten)
    ),
    "ten-for-200": Achievement(
        _("Ten for 200"),
        _("Make a contract of ten or more where the rules pay a bonus for it."),
        _in_a_hand(lambda hand: hand.made_ten and hand.rules.ten_for_200),
    ),
    "blind-contract": Achievement(
        _("Blind faith"),
        _("Make a blind contract, such as blind six."),
        _in_a_hand(
            lambda hand: hand.counts.contracts_made and is_blind_contract(hand.rules, hand.score.bids, hand.side)
        ),
    ),
    "boston": Achievement(
        _("Boston"), _("Take every book of a hand with your side."), lambda game: game.counts.bostons
    ),
    "exact": Achievement(
        _("On the nose"), _("Take exactly your bid all through a game with four bids or more."), _exact_all_game
    ),
    "no-bags": Achievement(
        _("Traveling light"),
        _("Win a game of four hands or more without a bag."),
        lambda game: game.won_in(4) and not game.counts.bags,
    ),
    "never-set": Achievement(
        _("Good as your word"),
        _("Win a game of six hands or more without being set."),
        lambda game: game.won_in(6) and game.counts.contracts_made == game.counts.contracts,
    ),
    "wire-to-wire": Achievement(
        _("Wire to wire"),
        _("Win a game of four hands or more, leading after every one."),
        lambda game: game.won_in(4) and all(hand.lead > 0 for hand in game.hands),
    ),
    "comeback": Achievement(
        _("Comeback"),
        _("Win a game after trailing by 150 points or more."),
        lambda game: game.won and any(hand.lead <= -150 for hand in game.hands[:-1]),
    ),
    "photo-finish": Achievement(
        _("Photo finish"),
        _("Win a game of four hands or more by ten points or fewer."),
        lambda game: game.won_in(4) and 0 < game.hands[-1].lead <= 10,
    ),
    "experts": Achievement(
        _("Giant killer"),
        _("Win a game of four hands or more against expert bots."),
        lambda game: game.won_in(4) and game.against_experts,
    ),
}
