"""The network between a browser and a site, which can fail."""

import socket
from contextlib import contextmanager, suppress
from itertools import count
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Network(ThreadingTCPServer):
    """A proxy on loopback. Visit its `url` in place of the site's. It balances between the site and `other_ports`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site, other_ports=()):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site_ports = [site.port, *other_ports]
        self.turns = count()
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.relays = set()
        self.is_down = False
        self.refused = []  # the path of each request made while it was down

    def connect(self):
        """To each web process in turn, or to the next if that one's port is closed."""
        first = next(self.turns) % len(self.site_ports)
        for port in self.site_ports[first:] + self.site_ports[:first]:
            with suppress(ConnectionRefusedError):
                return socket.create_connection(("127.0.0.1", port))
        raise ConnectionRefusedError

    def fall_silent(self):
        """Like `go_down`, but the browser is not told: what is open just carries nothing more, for ever."""
        self.is_down = True
        for relay in list(self.relays):
            relay.is_silent = True

    def go_down(self):
        """Ends every connection, and refuses new ones until `come_back`."""
        self.is_down = True
        for relay in list(self.relays):
            with suppress(OSError):
                relay.request.shutdown(socket.SHUT_RDWR)

    def come_back(self):
        self.is_down = False


class _Relay(BaseRequestHandler):
    is_silent = False

    def handle(self):
        self.server.relays.add(self)
        with suppress(OSError):
            if not self.server.is_down:
                self._carry()
            elif request := self.request.recv(65536):
                self.server.refused.append(request.split()[1].decode())
        self.server.relays.discard(self)

    def _carry(self):
        with self.server.connect() as site:
            other_end = {site: self.request, self.request: site}
            for end in other_end:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while True:
                end = select(other_end, [], [])[0][0]
                data = end.recv(65536)
                if self.is_silent:
                    break
                if not data:
                    return
                other_end[end].sendall(data)
        while self.request.recv(65536):
            pass


@contextmanager
def network_to(site, other_ports=()):
    with Network(site, other_ports) as network:
        Thread(target=network.serve_forever, args=[0.02]).start()
        try:
            yield network
        finally:
            network.shutdown()
            network.go_down()
