import asyncio
import re

import pytest
from channels.layers import get_channel_layer

from games.live.broadcast import broadcast, send_from_this_loop
from games.live.subscriptions import listen, stop_listening
from games.tables.seats import chat, seating
from games.tables.web.consumers import LobbyConsumer, TableConsumer
from tests.games.tables.builders import act, guest, guests, play_until, table_of
from tests.games.tables.pages import cards_in
from tests.games.tables.sockets import PATIENCE


@pytest.mark.parametrize("plays", [4, 52], ids=["first book", "last book"])
def test_the_fourth_card_of_a_trick_is_in_everyones_push(sockets, plays):
    players = guests()
    table = play_until(table_of(*players), lambda state: len(state.game.hand.plays) == plays - 1)
    pages = [sockets.at(table, player) for player in (*players, None)]

    trick = play_until(table, lambda state: len(state.game.hand.plays) == plays).game.hand.plays[-4:]

    for page in pages:
        page.receive()
        assert cards_in(page.parts["trick"]) == {card for _, card in trick}
        assert page.parts["trick"].count("played wins") == 1


def test_a_push_holds_only_what_has_changed(sockets):
    table = act(table_of(*guests()), "look")
    page = sockets.at(table)
    page.parts.clear()
    act(table, "bid 3")
    page.receive()
    assert set(page.parts) == {"turn", "scoreboard", "prompt", "seat-0", "spotlight", "news"}


def test_a_lost_push_is_made_good_by_the_pulse(sockets, monkeypatch):
    monkeypatch.setattr(TableConsumer.periodic_check, "seconds", 0.01)
    monkeypatch.setattr("games.tables.storage.store.broadcast", lambda group, message: None)
    _, bob, *_ = players = guests()
    table = table_of(*players)
    page = sockets.at(table, bob)
    act(table, "look, bid 3")
    assert "Your turn to bid" in page.receive()


def test_a_line_of_chat_whose_push_is_lost_is_found_by_the_pulse(sockets, monkeypatch):
    monkeypatch.setattr(TableConsumer.periodic_check, "seconds", 0.01)
    monkeypatch.setattr("games.tables.seats.chat.broadcast", lambda group, message: None)
    ann, bob, *_ = players = guests()
    table = table_of(*players)
    page = sockets.at(table, bob)
    chat.say(table.id, ann, "Evening", None)
    page.wait_for(lambda: "Evening" in page.html)


def test_a_message_that_names_no_group_does_not_stop_the_pushes(sockets):
    table = act(table_of(*guests()), "look")
    page = sockets.at(table)
    sockets.runner.run(get_channel_layer().group_send(f"table.{table.id}", {"type": "table.changed"}))
    act(table, "bid 3")
    assert "Bob is bidding" in page.receive()


def test_a_move_reaches_the_pages_of_its_own_process_without_a_push(sockets, monkeypatch):
    ann, bob, *_ = players = guests()
    table = act(table_of(*players), "look")
    first, second = sockets.at(table, ann), sockets.at(table, bob)
    monkeypatch.setattr("games.tables.storage.store.broadcast", lambda group, message: None)
    first.click("bid 3")
    assert "Your turn to bid" in second.receive()


def test_a_page_still_hears_its_table_after_another_has_closed(sockets):
    table = act(table_of(*guests()), "look")
    first, second = sockets.at(table), sockets.at(table)
    first.close()
    act(table, "bid 3")
    assert "Bob is bidding" in second.receive()


def test_a_burst_of_pushes_arrives_whole_and_in_order(sockets):
    async def burst():
        send_from_this_loop()
        heard = asyncio.Queue()
        await listen("burst", heard.put)
        for number in range(500):
            broadcast("burst", {"type": "count", "number": number})
        numbers = [(await asyncio.wait_for(heard.get(), PATIENCE))["number"] for _ in range(500)]
        await stop_listening("burst", heard.put)
        return numbers, get_channel_layer().groups

    assert sockets.runner.run(burst()) == (list(range(500)), {})


def test_the_spotlight_is_on_the_seat_to_act_as_each_viewer_has_it(sockets):
    players = guests()
    table = act(table_of(*players), "look, bid 3")
    spots = [re.search(r'data-on="(\w*)"', sockets.at(table, player).parts["spotlight"])[1] for player in players]
    assert spots == ["w", "s", "e", "n"]


def test_a_push_that_comes_late_does_not_turn_the_page_back(sockets, monkeypatch):
    table = act(table_of(*guests()), "0 look, 1 look, 2 look")
    page, held_back = sockets.at(table), []
    monkeypatch.setattr("games.tables.storage.store.broadcast", lambda *push: held_back.append(push))
    act(table, "bid 3, bid 3, bid 3")
    first, second, third = held_back

    broadcast(*second)
    assert "Cat is bidding" in page.receive()
    broadcast(*first)
    broadcast(*third)
    assert "Dan is bidding" in page.receive()


def test_a_move_from_a_page_that_missed_its_pushes_is_judged_on_the_real_table(sockets, monkeypatch):
    monkeypatch.setattr("games.tables.storage.store.broadcast", lambda group, message: None)
    _, bob, *_ = players = guests()
    table = table_of(*players)
    page = sockets.at(table, bob)
    state = act(table, "look, bid 3")
    page.send({"action": "bid blind-nil", "turn": state.turn})
    assert "Cat is bidding" in page.receive()


def test_the_lobby_shows_listed_tables_as_they_open_and_start(sockets, monkeypatch):
    monkeypatch.setattr(LobbyConsumer.periodic_check, "seconds", 0.01)
    lobby, host = sockets.open("/ws/lobby"), guest()
    hidden, listed = table_of(host), table_of(host, listed=True)
    lobby.wait_for(lambda: listed.id in lobby.html)
    assert hidden.id not in lobby.html

    seating.start_with_bots(listed.id, host, "easy")
    lobby.wait_for(lambda: "Nobody is waiting" in lobby.html)
