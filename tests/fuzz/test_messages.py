"""Whatever a socket is sent, it carries on, and answers in text that can be sent."""

import json

import pytest
from hypothesis import given, strategies as st

from games.tables.models import Table
from games.tables.storage.log import rebuild
from tests.fuzz.mutations import mutated, runs, spliced, values, words
from tests.games.tables.builders import client_for, guest, latest, member, table_of

VALID = [
    {"action": "look", "HEADERS": {}},
    {"action": "bid 3", "turn": "1"},
    {"action": "play QS", "turn": 1},
    {"say": "Good luck"},
    {"phrase": "hello"},
    {"entropy": "0123456789abcdef"},
]
valid = st.sampled_from(VALID)
messages = st.one_of(
    valid.flatmap(mutated),
    st.dictionaries(st.sampled_from(["action", "turn", "say", "phrase", "entropy", "type"]), values, max_size=3),
    valid.map(json.dumps).flatmap(lambda text: spliced(text, words)),
    st.sampled_from([b"", b"\xff", "[" * 4000, '{"turn": ' + "9" * 4000 + "}", '{"say":' * 500 + "1" + "}" * 500]),
)


@pytest.mark.parametrize(
    ("path", "shuffling", "count"),
    [
        ("tables/{}", False, 120),
        ("tables/{}", True, 40),
        ("ranked", False, 10),
        ("lobby", False, 10),
        ("notices", False, 10),
    ],
)
def test_a_socket_outlives_any_message(sockets, queue, settings, path, shuffling, count):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"messages": "999999/hour", "chat": "999999/hour"}
    settings.SHUFFLE_WAIT_SECONDS = 3600 if shuffling else 0
    table = table_of(mia := member(), guest(), "easy", "easy")
    socket = sockets.open(f"/ws/{path.format(table.id)}", client_for(mia))

    @runs(count)
    @given(messages)
    def send(message):
        socket.send(message)
        socket.send("x" * 5555)  # the answer to this shows that the other has been dealt with
        while "too long" not in socket.notice():
            pass
        if len(message) > 4096:
            socket.notice()
        while socket.received:
            assert "<xmp>" not in socket.received.pop().encode().decode()

    send()
    assert rebuild(Table.objects.get(pk=table.id)).game == latest(table).game
