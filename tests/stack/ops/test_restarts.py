import time

from playwright.sync_api import expect

from tests.stack.harness.playing import act, board, play_until, wait_for_board
from tests.stack.harness.tables import logged_actions, partners_against_bots, table_id


def reach_mid_trick(visitors, site):
    """Both people's pages, and that of the one who is second or third to play: a bot comes next in the same trick."""
    visitors.outage_expected = True
    pages = partners_against_bots(visitors, site)
    to_act = play_until(pages, lambda seen: seen.playable and len(seen.trick) in (1, 2))
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    return pages, to_act


def restart(site, pages, **env):
    for page in pages:
        expect(page.locator("#offline")).to_be_visible()
    site.web.start(**env)
    for page in pages:
        expect(page.locator("#offline")).to_be_hidden()
        assert page.evaluate("window.neverReloaded")


def play_on(pages):
    play_until(pages, lambda seen: len(seen.hand) == 10)
    for page in pages:
        wait_for_board(page, lambda seen: len(seen.hand) <= 11, "every page to follow the play")


def test_a_game_survives_a_killed_server_when_a_person_was_to_act_and_when_a_bot_was(own_site, visitors):
    site = own_site("embedded")
    pages, to_act = reach_mid_trick(visitors, site)
    before = board(to_act)

    site.web.kill()
    restart(site, pages, SPADES_PACE="5")  # the bot will pause for 3.5 s

    assert board(to_act) == before
    played = f"play {before.playable[0]}"

    act(to_act, before, played)
    site.web.kill()
    killed_at = time.time()
    restart(site, pages, SPADES_PACE="0")

    for page in pages:
        wait_for_board(page, lambda seen: seen.turn > before.turn + 1, "the bot to play")
    play_on(pages)
    plays = [move for move in logged_actions(site, table_id(to_act)) if move.text.startswith("play")]
    assert [move.text for move in plays[: len(before.trick)]] == [f"play {card}" for card in before.trick]
    last_before, first_after = plays[len(before.trick) :][:2]
    assert (last_before.text, last_before.by, first_after.by) == (played, "person", "bot")
    assert last_before.at < killed_at < first_after.at
