"""What other people do meanwhile. These run in the site's own shell."""

from games.players.models import Player
from games.players.notices import notify
from games.tables.seats import chat
from leagues.ranked import partners, queueing
from leagues.ranked.models import RuleSet
from tests.games.tables.builders import client_for, guest, member, table_of


def register(name):
    """A new member's session key."""
    return client_for(member(name)).session.session_key


def seat_with_bots(name):
    """The address of a game of one hand."""
    return f"/tables/{table_of(_named(name), 'easy', 'easy', 'easy', max_hands=1).id}/"


def say_at_their_table(name, text):
    chat.say(_named(name).seats.get().table_id, _named(name), text)


def list_a_table(_name, host):
    table_of(guest(host), listed=True)


def invite_to_pair(name, inviter):
    partners.invite(member(inviter), name)


def send_notice(name, text):
    notify(_named(name), text)


def ask_for_bots(name):
    """This gives their partner a ready check."""
    queueing.play_bots(_named(name), RuleSet.objects.first().pk, "easy")


def _named(name):
    return Player.objects.get(username=name)
