import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from django.utils import timezone

from games.engine.actions import parse_bid
from games.engine.presets import PRESETS
from games.engine.scoring import Item
from games.engine.view import seat_view
from games.tables.board.news import NewsKind, news
from games.tables.board.table_view import table_view
from games.tables.models import Move
from games.tables.seats.presence import CONNECTED_WITHIN, note_presence
from games.tables.state import Occupant, Person
from games.tables.web.consumers import TableConsumer
from games.tables.wording.cards import card_name
from tests.games.engine.positions import after, dealt, looked, new_game, position
from tests.games.engine.random_play import walk
from tests.games.tables.builders import act, guests, table_of, unsaved
from tests.games.tables.pages import news_between, words_in


def callouts(game, actions):
    """Those after each action, by its number from 1."""
    games = [game]
    for action in actions.split(","):
        games.append(after(games[-1], action))
    return {
        number: said
        for number, pair in enumerate(pairwise(games), 1)
        if (said := news_between(*pair, NewsKind.CALLOUT))
    }


def plays(cards):
    return ",".join(f"play {card}" for card in cards.split())


def a_suit_each(bids, **options):
    """Dan, in seat 3, holds the spades."""
    return after(looked(**options), ",".join(f"bid {bid}" for bid in bids.split()))


def dan_wins(tricks):
    ranks = "23456789TJQKA"[:tricks]
    return plays(" ".join(f"{r}C {r}D {r}H {r}S" if r == "2" else f"{r}S {r}C {r}D {r}H" for r in ranks))


def test_spades_are_broken_once_as_the_spade_is_played():
    assert callouts(a_suit_each("1 1 1 9"), dan_wins(3)) == {4: ["Spades are broken."]}
    assert callouts(a_suit_each("1 1 1 9", spades_lead="any"), dan_wins(3)) == {}


def test_a_nil_is_lost_once_at_the_end_of_its_first_trick():
    game = a_suit_each("1 9 1 nil", spades_lead="any")
    assert callouts(game, dan_wins(3)) == {4: ["Dan's nil is lost."]}
    assert "Your nil is lost." in news_between(game, after(game, dan_wins(1)), viewer=4)


def test_a_set_is_told_once_when_too_few_tricks_are_left():
    said = callouts(a_suit_each("6 1 5 9", spades_lead="any"), dan_wins(5))
    assert said == {12: ["Set: You & Cat can no longer make 11."]}


def test_bags_are_counted_down_to_the_penalty_and_no_further():
    assert callouts(a_suit_each("1 1 1 1", spades_lead="any", bags=(0, 6)), dan_wins(8)) == {
        16: ["Bob & Dan: 2 more bags cost 100 points."],
        20: ["Bob & Dan: 1 more bag costs 100 points."],
        24: ["10 bags: Bob & Dan will lose 100 points."],
    }


def test_a_deal_warns_only_a_side_that_is_near_a_penalty():
    game = new_game(bags=(9, 7))
    assert news_between(game, dealt(game=game)) == ["Hand 1 is dealt.", "You & Cat: 1 more bag costs 100 points."]
    game = new_game(bags=(9, 7), bag_penalty=0)
    assert news_between(game, dealt(game=game)) == ["Hand 1 is dealt."]


def test_a_page_that_skipped_versions_is_told_everything_in_order():
    game = after(looked(), "bid 2, bid 1")
    assert news_between(game, after(game, f"bid 1, bid nil, {dan_wins(1)}, play 3S")) == [
        "Cat bids 1.",
        "Dan bids nil.",
        "You play the 2 of clubs.",
        "Bob plays the 2 of diamonds.",
        "Cat plays the 2 of hearts.",
        "Dan plays the 2 of spades.",
        "Dan takes the book.",
        "Dan plays the 3 of spades.",
        "Spades are broken.",
        "Dan's nil is lost.",
    ]


def test_passed_cards_are_called_out_as_they_arrive_and_named_only_to_the_two():
    game = a_suit_each("nil 3 4 3", nil_pass=2)
    assert callouts(game, "pass AC, pass KC, pass 2H, pass 3H") == {
        2: ["You pass Cat the ace of clubs and the king of clubs."],
        4: ["Cat passes you the 2 of hearts and the 3 of hearts."],
    }
    swapped = after(game, "pass AC, pass KC, pass 2H, pass 3H")
    for viewer in 2, None:
        assert news_between(game, swapped, viewer=viewer) == ["Ann passes to Cat.", "Cat passes to Ann."]


def test_a_hand_that_is_played_out_at_once_is_summed_up():
    game = position("AS KS", others=["2H 3H", "4H 5H", "6H 7H"])
    game = replace(game, hand=replace(game.hand, tricks=(2, 3, 3, 3), bids=(parse_bid("3"),) * 4))
    assert news_between(game, after(game, plays("AS 2H 4H 6H KS 3H 5H 7H"))) == [
        "Ann takes the last 2 books.",
        "You & Cat: 61 this hand, 61 in all.",
        "Bob & Dan: 60 this hand, 60 in all.",
    ]


@pytest.mark.parametrize("stride", [1, 7])
@pytest.mark.parametrize("preset", ["blind-nil-200", "jjdd", "jjd", "solo", "two-player", "six-player"])
def test_the_news_names_only_played_or_own_cards_and_agrees_with_the_score(preset, stride):
    rules = replace(PRESETS[preset], blind_behind=0)
    games = [step.game for step in walk(rules, seed=3, hands=2)]
    any_card = re.compile("|".join(map(card_name, rules.pack)))
    ends = [number for number, game in enumerate(games) if game.awaits_deal or game.outcome]
    seen = sorted({*range(0, len(games), stride), *ends, *(end + 1 for end in ends[:-1])})
    said = []
    for before, now in pairwise(games[number] for number in seen):
        said += (lines := news_between(before, now))
        fresh = now.hand.plays[len(before.hand.plays) :]
        own = seat_view(now, 0)
        known = [*(card for _seat, card in fresh), *own.discarded[-1:], *own.received, *own.passed]
        known += filter(None, [own.top_card])
        assert not Counter(any_card.findall(" ".join(lines))) - Counter(map(card_name, known))

    items = Counter(line.item for hand in games[-1].sheet for side in hand.sides for line in side.lines)
    assert sum(text.startswith("Set:") for text in said) == items[Item.CONTRACT_SET]
    assert sum(text.endswith("nil is lost.") for text in said) == items[Item.NIL_FAILED]
    assert sum(text.endswith("in all.") for text in said) == rules.sides * len(games[-1].sheet)


def test_a_name_in_the_news_stays_text():
    game, hostile = looked(), Occupant(Person(9, "<i>%(bid)s", True))
    views = (table_view(unsaved(each, hostile), None) for each in (game, after(game, "bid 3")))
    assert ">&lt;i&gt;%(bid)s bids 3.<" in str(news(*views))


def test_a_socket_tells_what_happens_after_it_opens_and_nothing_before(sockets):
    table = act(table_of(*guests()), "look, bid 3")
    page = sockets.at(table)
    assert "news" not in page.parts
    act(table, "look, bid 2")
    assert words_in(page.catch_up().parts["news"]) == "Bob bids 2."


def test_the_pulse_shows_who_has_no_page_open_and_when_they_are_back(sockets, monkeypatch):
    monkeypatch.setattr(TableConsumer.periodic_check, "seconds", 0.01)
    ann, bob = guests(2)
    table = table_of(ann, bob, "easy", "easy")
    assert note_presence([], [table.id]) == {}  # they have only just sat down
    Move.objects.update(at=timezone.now() - CONNECTED_WITHIN)
    page = sockets.at(table, ann)
    page.wait_for(lambda: "Away" in page.parts["seat-1"])
    assert words_in(page.parts["news"]) == "Bob is away."

    sockets.at(table, bob)
    page.wait_for(lambda: "Away" not in page.html)
    assert words_in(page.parts["news"]) == "Bob is back."


def test_each_drafter_hears_only_their_own_top_card_and_discard(db):
    people = guests(2)
    before = table_of(*people, preset="two-player")
    drafter, other = (people[seat].pk for seat in (before.to_act, 1 - before.to_act))
    top, _second, next_top = (card_name(card) for card in before.game.hand.stock[:3])
    after = act(before, "drop")

    def heard(player_id):
        return [line.text for line in news(table_view(before, player_id), table_view(after, player_id)).lines]

    assert heard(drafter) == [f"You discard the {top}."]
    assert heard(other) == [f"The top card is the {next_top}."]
