import socket
from random import Random

import pytest
from twisted.internet.protocol import Protocol
from twisted.internet.testing import MemoryReactor

from spadesite.middleware.tuning import EagerConnection


@pytest.fixture
def ends():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname(), 5) as client:
        ours, address = server.accept()
        with ours:
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
            yield EagerConnection(ours, Protocol(), address, None, 0, MemoryReactor()), client


def test_a_message_goes_without_the_loop(ends):
    connection, client = ends
    connection.write(b"play QS")
    assert client.recv(100) == b"play QS"
    assert not connection.reactor.getWriters()


def test_a_slow_reader_gets_everything_in_order_though_room_appears_while_some_is_waiting(ends):
    connection, client = ends
    pieces, received = [Random(size).randbytes(size) for size in (10, 3_000_000, 10, 70_000, 10)], bytearray()
    for piece in pieces:
        connection.write(piece)
        received += client.recv(30_000) if len(piece) > 100_000 else b""
    assert connection.reactor.getWriters() == [connection]
    while len(received) < sum(map(len, pieces)):
        connection.doWrite()
        received += client.recv(1_000_000)
    assert received == b"".join(pieces)
    assert not connection.reactor.getWriters()
