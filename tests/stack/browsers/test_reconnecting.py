"""The pages' clocks are stopped, and move only when a test moves them."""

import time

import pytest
from playwright.sync_api import expect

from games.live.consumer import OVER_A_LIMIT, PING, TRY_AGAIN
from tests.stack.browsers.spies import BECOME_VISIBLE, stop_the_clock, until
from tests.stack.harness.waiting import wait_until

NOTE_SOCKETS = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        sent = [];
        heard = [];
        constructor(url) {
            super(url);
            sockets.push(this);
            this.addEventListener("message", ({ data }) => this.heard.push(data));
        }
        send(message) { this.sent.push(message); super.send(message); }
    };
"""


def visit(page, address):
    stop_the_clock(page)
    page.add_init_script(NOTE_SOCKETS)
    page.goto(address)
    until(page, "sockets.length && sockets.every((socket) => socket.heard.length)")
    return page


def run_until(page, condition, what):
    """In steps, as the network takes real time."""
    wait_until(lambda: page.clock.run_for(500) or condition(), what)


@pytest.mark.parametrize(
    ("address", "meanwhile", "part", "shown"),
    [
        (None, "say_at_their_table", "#chat-log", "Meanwhile"),
        ("/", "list_a_table", "main", "Meanwhile"),
        ("/ranked/", "invite_to_pair", "#pairing", "Meanwhile"),
    ],
    ids=["table", "lobby", "queue"],
)
def test_a_silent_line_is_noticed_within_ten_seconds_and_the_page_catches_up(
    arrive, network, others, name, address, meanwhile, part, shown
):
    page = arrive()
    visit(page, address or others.seat_with_bots(name))

    network.fall_silent()
    getattr(others, meanwhile)(name, f"Meanwhile{name[:5]}")
    page.clock.run_for(10_000)
    expect(page.locator("#offline")).to_be_visible()

    network.come_back()
    run_until(page, page.locator("#offline").is_hidden, "the banner to go")
    expect(page.locator(part)).to_contain_text(shown)


def test_a_line_is_pinged_only_when_quiet_and_kept_while_it_answers(arrive):
    page = visit(arrive(), "/how-to-play/")
    for answers in 1, 2, 3:
        page.clock.run_for(4900)
        assert page.evaluate("sockets[0].sent") == [PING] * (answers - 1)
        page.clock.run_for(100)
        until(page, f"sockets[0].heard.length > {answers}")
    assert page.evaluate("sockets.length") == 1


def test_a_page_that_wakes_or_comes_online_does_not_wait(arrive, network, others, name):
    page = visit(arrive(), "/how-to-play/")

    def wake_after_an_hour():
        page.clock.set_system_time(time.time() + 3600)
        page.evaluate(BECOME_VISIBLE)

    def return_from_another_tab():
        page.evaluate(BECOME_VISIBLE)
        page.clock.run_for(2000)

    def come_online():
        page.evaluate("dispatchEvent(new Event('online'))")

    for count, return_ in enumerate([come_online, wake_after_an_hour, return_from_another_tab], 1):
        network.fall_silent()
        network.come_back()
        others.send_notice(name, "Meanwhile")
        return_()
        expect(page.locator("#bell")).to_have_text(str(count))
        assert page.evaluate("sockets.length") == 1 + count


def test_one_handshake_fails_in_an_outage_however_long_for_firefox_would_delay_the_next(arrive, network):
    page = visit(arrive(), "/how-to-play/")

    network.go_down()
    run_until(page, lambda: len(network.refused) >= 6, "six tries")

    assert [path for path in network.refused if path.startswith("/ws/")] == ["/ws/notices"]


@pytest.mark.parametrize(("code", "most"), [(TRY_AGAIN, 20), (OVER_A_LIMIT, 3)])
def test_a_site_that_closes_every_socket_is_asked_again_calmly(arrive, code, most):
    page = arrive()
    routes = []
    page.route_web_socket("**/ws/lobby", lambda socket: routes.append(socket) or socket.close(code=code))
    stop_the_clock(page)
    page.goto("/")

    for _second in range(32):
        page.clock.run_for(1000)

    run_until(page, lambda: len(routes) > 1, "another try")
    assert len(routes) <= most
    expect(page.locator("#offline")).to_be_visible()
