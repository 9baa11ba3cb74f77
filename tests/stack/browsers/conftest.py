import secrets

import pytest

from tests.stack.browsers.network import network_to


@pytest.fixture
def others(embedded):
    return embedded.console.within("tests.stack.browsers.others")


@pytest.fixture
def name():
    return f"m{secrets.token_hex(4)}"


@pytest.fixture
def network(embedded):
    with network_to(embedded) as network:
        yield network


@pytest.fixture
def arrive(network, visitors, others, name):
    """Opens Chromium, as the member `name`, on the far side of the network."""

    def arrive(**options):
        visitors.outage_expected = True
        cookie = {"name": "sessionid", "value": others.register(name), "url": network.url}
        return visitors.arrive(network, storage_state={"cookies": [cookie]}, reduced_motion="reduce", **options)

    return arrive
