import socket

from websockets.sync.client import connect

from spadesite.ops.network import host_names, lan_addresses
from tests.stack.harness.processes import Process
from tests.stack.harness.sites import Site, running
from tests.stack.harness.waiting import PATIENCE


def test_friends_can_use_any_of_the_machines_own_names_and_no_other(tmp_path):
    """Every request goes over loopback, and only says that it came by another name."""
    site = Site(tmp_path, {})
    site.skip_migrating()
    command = [site.script, "serve", "--host", "0.0.0.0", "--port", str(site.port)]
    with running(Process("web", command, tmp_path, site.env, site.is_healthy)):
        for host in (f"{name}:{site.port}" for name in (*lan_addresses(), *host_names())):
            assert site.get("/", Host=host)[0] == 200
            with (
                socket.create_connection(("127.0.0.1", site.port)) as line,
                connect(f"ws://{host}/ws/lobby", sock=line, origin=f"http://{host}") as lobby,
            ):
                assert "Nobody is waiting" in lobby.recv(PATIENCE)
        status, page = site.get("/", Host="elsewhere.example")
        assert (status, "add its host name to ALLOWED_HOSTS" in page) == (400, True)
        status, page = site.get("/no-such-page/")
        assert (status, "DEBUG" in page) == (404, False)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "web.log"}  # it writes nothing where it was started
