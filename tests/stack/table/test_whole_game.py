from playwright.sync_api import expect

from games.engine.records.record import replay
from tests.stack.harness.playing import board, play_to_the_end, wait_for_board
from tests.stack.harness.tables import partners_against_bots, table_id


def test_two_people_and_two_bots_finish_a_game_and_meet_again_at_the_rematch(site, visitors):
    ann, bob = partners_against_bots(visitors, site, max_hands=2)
    first_table = table_id(ann)

    play_to_the_end([ann, bob])

    record = site.python(f"""
        from games.tables.storage.log import record_of
        result = record_of(Table.objects.get(pk={first_table!r}))
    """)
    game = replay(record)
    headline = {0: "You win!", 1: " win", None: "A tie"}[game.outcome.winner]
    for page in ann, bob:
        assert board(page).totals == list(game.standing.totals)
        expect(page.locator("#result")).to_contain_text(headline)
        assert ("You" in page.locator("#result").inner_text()) == (game.outcome.winner == 0)

    for page, button in (ann, "Play again with Bob"), (bob, "Join the rematch"):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url(lambda url: first_table not in url)

    assert table_id(ann) == table_id(bob)
    for page in ann, bob:
        assert wait_for_board(page, lambda seen: "look" in seen.actions, "a new deal").totals == [0, 0]
