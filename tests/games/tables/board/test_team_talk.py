"""Team bidding and misdeals, as the table's page shows and tells them."""

import pytest

from games.engine.records.proof import verify
from games.engine.records.record import replay
from games.replays import viewer
from games.replays.timeline import moments_of_table
from games.tables.board.page import changes, fragments
from games.tables.board.table_view import table_view
from games.tables.models import Table
from games.tables.storage.audit import audit
from games.tables.storage.log import record_of
from tests.games.engine.positions import after, after_hand, dealt, looked, new_game
from tests.games.tables.builders import act, guests, play_to_end, run_due, table_of, unsaved
from tests.games.tables.pages import ANN, news_between, words_in

TEAM = {"bidding": "team", "min_team_bid": 4}
MISDEALT = "00b1" * 16  # the first to bid has no spade


def shown(game, part):
    return words_in(str(fragments(table_view(unsaved(game), ANN))[part]))


def bubbles(game):
    page = fragments(table_view(unsaved(game), ANN))
    return [page[f"seat_plate_{seat}"].talk.text for seat in range(4)]


def test_an_estimate_stays_by_the_seat_until_its_side_has_bid_and_a_bid_until_the_first_card():
    spoken = after(looked(**TEAM), "say 3+1, say 0+2")
    assert bubbles(spoken) == ["I've got 3 and a possible", "", "I've got 2 possibles", ""]
    bid = after(spoken, "bid 6, bid nil, say 5+0, bid 5")
    assert bubbles(bid) == ["We'll go 6", "I'm going nil", "", "We'll go 5"]

    views = [table_view(unsaved(game), ANN) for game in (bid, after(bid, "play 2C"))]
    assert [changes(*views)[f"seat_plate_{seat}"].talk.text for seat in range(4)] == [""] * 4


def test_a_screen_reader_hears_the_talk_in_order_however_much_of_it_comes_at_once():
    game = looked(**TEAM)
    assert news_between(game, after(game, "say 3+1, say 0+0, bid 4, bid nil, say 5+0, bid 5")) == [
        "You say, “I've got 3 and a possible.”",
        "Cat says, “I've got nothing.”",
        "You say, “We'll go 4.”",
        "Bob says, “I'm going nil.”",
        "Dan says, “I've got 5.”",
        "Dan says, “We'll go 5.”",
    ]


@pytest.mark.parametrize(
    ("talk", "recap"),
    [("say 3+1, say 2+1", "Together: 5 and 2 possibles."), ("say 4+0, bid nil", "You have 4, and Cat is going nil.")],
)
def test_whoever_bids_for_the_side_is_reminded_of_what_was_said(talk, recap):
    assert recap in shown(after(looked(**TEAM), talk), "panel")


def test_a_misdeal_is_told_with_its_cards_and_the_next_deal_keeps_the_hands_number():
    game = looked(misdeal="no-trumps")
    thrown_in = after(game, "bid 1, misdeal")
    assert "Bob calls a misdeal" in shown(thrown_in, "panel")
    assert news_between(game, thrown_in)[-1].startswith("Bob calls a misdeal, showing the ace of diamonds, the king")
    assert news_between(thrown_in, dealt(game=thrown_in)) == ["Hand 1 is dealt."]


def test_the_scoreboard_has_the_target_and_sets_only_where_they_count():
    def scoreboard(**options):
        return shown(dealt(game=after_hand(new_game(**options), "5 1 5 1", "4 3 3 3")), "scoreboard")

    assert "to 350" in scoreboard(target=350)
    assert "sets" not in scoreboard()
    assert "sets: 1 of 2" in scoreboard(max_sets=2)
    assert "sets in a row: 1 of 3" in scoreboard(sets_in_a_row=3)


def test_a_game_with_a_misdeal_gets_new_cards_and_verifies_audits_and_replays(db):
    table = table_of(*guests(), seed=MISDEALT, misdeal="no-trumps", blind_nil=0, max_hands=1, **TEAM)
    first = table.game.hand
    act(table, "misdeal")
    second = run_due(table).game.hand
    assert second.dealer == (first.dealer + 1) % 4
    assert second.held != first.held
    ended = play_to_end(table)

    stored = Table.objects.get(pk=table.id)
    record = record_of(stored)
    assert (verify(record), replay(record), audit(table.id)) == (len(ended.game.sheet) + 1, ended.game, [])
    captions = [viewer.fragments(moment, 0, True)["prompt"].text for moment in moments_of_table(stored)[:7]]
    assert [caption.split(maxsplit=1)[1] for caption in captions] == [
        *("deals", "calls a misdeal", "deals", "bids nil"),
        *("has nothing", "bids 4 for the side", "bids nil"),
    ]
