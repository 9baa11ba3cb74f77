import pytest
from django.urls import reverse

from games.bots.levels import prepare
from games.bots.search import loading
from games.tables.seats import leaving
from games.tables.terms import DUPLICATE, FIXTURE, OPEN_PLAY, RANKED
from games.tables.wording.cards import action_name
from tests.games.tables.builders import act, client_for, guest, guests, latest, play_to_the_lead, table_of

pytestmark = pytest.mark.django_db

BOTS = ["easy"] * 3


@pytest.fixture(autouse=True)
def _no_kernel(monkeypatch):
    monkeypatch.setattr(loading, "is_ready", lambda: False)


def hinted(player, table):
    """Whether the page has the button, and the answer to pressing it."""
    client, url = client_for(player), reverse("table-hint", args=[table.id])
    return url in client.get(reverse("table", args=[table.id])).text, client.post(url).text


def test_a_hint_names_a_legal_card_and_the_bot_that_chose_it_and_plays_nothing():
    me = guest()
    state = play_to_the_lead(table_of(me, *BOTS))
    offered, answer = hinted(me, state)
    assert offered
    assert "Medium bot" in answer
    assert any(action_name(action) in answer for action in state.game.legal_actions(0))
    assert latest(state).version == state.version


def test_the_experts_hint_says_why_not_the_natural_alternative(monkeypatch):
    prepare("expert")
    monkeypatch.setattr(loading, "is_ready", lambda: True)
    me = guest()
    _offered, answer = hinted(me, table_of(me, *BOTS, bidding="whiz", blind_nil=0))
    assert "Why not nil? You hold" in answer
    assert "A nil here fails" in answer


def test_there_is_no_hint_out_of_turn_or_for_a_spectator():
    me = guest()
    table = table_of(me, *BOTS)
    assert hinted(guest("Sam"), table) == hinted(None, table) == (False, "")
    assert hinted(me, act(table, "look, bid 3")) == (False, "")


@pytest.mark.parametrize("terms", [RANKED, OPEN_PLAY, FIXTURE, DUPLICATE])
def test_there_is_no_hint_in_a_game_that_counts(terms):
    me = guest()
    assert hinted(me, table_of(me, *BOTS, terms=terms)) == (False, "")


def test_there_is_no_hint_against_a_person_even_while_a_bot_holds_their_seat():
    ann, bob = guests(2)
    table = table_of(ann, bob, "easy", "easy")
    assert hinted(ann, table) == (False, "")
    assert hinted(ann, leaving.leave(table.id, bob)) == (False, "")
