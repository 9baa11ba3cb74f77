"""The other people at a table. These run in the site's own shell."""

from unittest.mock import patch

from games.engine.actions import Bid
from games.tables.models import Seat
from games.tables.play.dealing import deal
from games.tables.seats import chat
from games.tables.storage.store import change, load
from tests.games.tables import builders


def seat_among_people(preset, players):
    """A table's id, and the session key of its dealer, who is the last to bid and is now to do so."""
    people = builders.guests(players)
    table = change(builders.table_of(*people, preset=preset).id, deal)
    dealer = table.game.hand.dealer
    builders.play_until(table, lambda state: state.to_act == dealer and Bid(3) in state.game.legal_actions(dealer))
    return table.id, builders.client_for(people[dealer]).session.session_key


def play_to_the_dealers_card(table_id):
    builders.play_until(
        load(table_id), lambda state: state.to_act == state.game.hand.dealer and state.game.hand.phase == "playing"
    )


def everyone_says(table_id, text):
    """The odd seats answer with a reaction."""
    with patch("games.live.limits.spend"):
        for seat in Seat.objects.filter(table=table_id):
            chat.say(table_id, seat.player, text, "laugh" if seat.number % 2 else None)
