"""Whole games in one write. Unless a test commits, no signal is sent and nothing is counted by itself."""

from random import Random

from games.engine import NIL, Bid
from games.stats import queries
from games.stats.counting import count_games
from games.tables.models import By, Kind, Table
from games.tables.play.dealing import deal
from games.tables.play.ending import finish_if_decided
from games.tables.state import MoveEntry
from games.tables.storage.store import change


def played(table, hands=100, seed=0):
    """At random, though with low bids and many nils. It stops after that many more hands, or at the game's end."""

    def decide(draft):
        rng, last = Random(seed), len(draft.state.game.sheet) + hands
        while not draft.state.is_over and len(draft.state.game.sheet) < last:
            if (seat := draft.state.to_act) is None:
                deal(draft)
                continue
            legal = draft.state.game.legal_actions(seat)
            likely = [action for action in legal if action in (NIL, Bid(2), Bid(3), Bid(4))]
            by = By.BOT if draft.state.seats[seat].bot else By.PERSON
            draft.add(MoveEntry(Kind.ACTION, by, seat, text=str(rng.choice(likely or legal))))
            finish_if_decided(draft)

    return change(table.id, decide)


def count_all():
    return count_games(Table.objects.all())


def totals(player):
    return queries.totals_of(queries.games_of(player))


def earned(player):
    return {str(badge.achievement.title) for badge in queries.badges_of(queries.games_of(player)) if badge.games}
