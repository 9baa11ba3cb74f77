import pytest

from tests.stack.browsers.drivers import firefox, webkit
from tests.stack.browsers.spies import NOTE_SOUNDS
from tests.stack.harness.playing import act, board, play_to_the_end, play_until, wait_for_board
from tests.stack.harness.screens import out_of_reach
from tests.stack.harness.waiting import wait_until

NOTE_ERRORS = """() => {
    window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => errors.push(`${event.message ?? event.reason ?? event.violatedDirective}`));
}"""


def shows(page, selector):
    return page.evaluate("(selector) => document.querySelector(selector)?.checkVisibility()", selector)


def click(page, selector):
    wait_until(lambda: shows(page, selector), selector)
    page.click(selector)


def hear_the_queue_chime(page, network, others, name):
    others.invite_to_pair(name, f"{name}-partner")
    page.goto(f"{network.url}/ranked/")
    page.evaluate(NOTE_SOUNDS)
    click(page, "[name=inviter]")
    wait_until(lambda: shows(page, "[formaction*=split]"), "the pair")
    others.ask_for_bots(f"{name}-partner")
    assert wait_until(lambda: page.evaluate("() => window.sounds"), "the chime") == ["running", "running"]
    click(page, "#decline")
    wait_until(lambda: not shows(page, "#decline"), "the ready check to go")


def lose_the_connection(page, network):
    """A move is made as the line dies, and so is never sent."""
    before = board(page)
    network.fall_silent()
    page.evaluate("() => document.querySelector('#hand [name=action]').click()")
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: shows(page, "#offline"), "the banner")
    wait_until(lambda: any("/ws/" in path for path in network.refused), "a try that fails")
    network.come_back()
    wait_until(lambda: not shows(page, "#offline"), "the banner to go")
    assert board(page) == before


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_is_played_through_a_dropped_connection(engine, network, others, name, tmp_path):
    with engine(tmp_path) as page:
        page.goto(f"{network.url}/how-to-play/")
        page.evaluate("(key) => void (document.cookie = `sessionid=${key}; path=/`)", others.register(name))
        hear_the_queue_chime(page, network, others, name)

        page.goto(network.url + others.seat_with_bots(name))
        page.evaluate(NOTE_ERRORS)
        wait_for_board(page, lambda seen: "bid blind-nil" in seen.actions, "their turn, when the buttons stop moving")
        click(page, "#look")
        bidding = wait_for_board(page, lambda seen: "bid 3" in seen.actions, "the bids")
        assert out_of_reach(page) == []
        act(page, bidding)
        play_until([page], lambda seen: seen.playable and len(seen.hand) == 11)
        lose_the_connection(page, network)
        play_to_the_end([page])

        assert shows(page, "#result")
        assert page.evaluate("() => errors") == []
