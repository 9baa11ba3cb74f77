from itertools import islice

import pytest

from games.engine.records.snapshot import dump_game
from games.tables.models import Table
from tests.games.engine.unseen import rearrange_unseen
from tests.games.tables.builders import SEED, act, client_for, guests, steps, table_of
from tests.games.tables.pages import actions_in, cards_in, table_page, without_tokens

pytestmark = pytest.mark.django_db


def test_through_a_whole_hand_a_socket_is_sent_only_its_own_cards_and_choices(sockets):
    players = guests()
    table = table_of(*players, fixed_hands=1)
    pages = {seat: sockets.at(table, player) for seat, player in [*enumerate(players), (None, None)]}

    for state in steps(table):
        hand = state.game.hand
        for seat, page in pages.items():
            own = set() if seat is None or seat in hand.face_down else set(hand.held[seat])
            legal = set() if seat is None else set(map(str, state.game.legal_actions(seat)))
            sent = "".join(page.catch_up().received)
            page.received.clear()
            assert cards_in(sent) <= own | {card for _, card in hand.plays}
            assert cards_in(page.parts["hand"]) == own
            assert set(actions_in(page.html)) == legal
            assert SEED not in sent


@pytest.mark.parametrize(
    ("options", "opening", "stride"),
    [
        ({"preset": "classic"}, "1 look", 13),
        ({"preset": "deuces-high", "nil_pass": 2}, "look, bid nil, look, bid 3, look, bid 3, look, bid 3", 1),
        ({"preset": "two-player"}, "keep", 9),
    ],
    ids=["classic", "passing", "drafting"],
)
def test_rearranging_the_cards_that_a_viewer_cannot_see_leaves_their_whole_page_unchanged(options, opening, stride):
    players = guests(2 if options["preset"] == "two-player" else 4)
    table = act(table_of(*players, **options), opening)
    clients = {seat: client_for(player) for seat, player in [*enumerate(players), (None, None)]}

    def page_showing(game, client):
        Table.objects.update(snapshot=dump_game(game))
        return without_tokens(table_page(client, table))

    for state in islice(steps(table), 0, 4 * stride, stride):
        for seat, client in clients.items():
            rearranged = rearrange_unseen(state.game, seat, state.version)
            assert rearranged != state.game
            assert page_showing(rearranged, client) == page_showing(state.game, client)


def test_neither_the_table_page_nor_the_home_page_holds_the_seed_or_may_be_cached():
    ann, *_ = players = guests()
    table = act(table_of(*players), "look")
    for url in ("/", f"/tables/{table.id}/"):
        response = client_for(ann).get(url)
        assert table.id in response.text
        assert SEED not in response.text
        assert "no-store" in response["Cache-Control"]
