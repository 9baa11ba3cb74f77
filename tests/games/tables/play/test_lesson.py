import re
from dataclasses import replace
from random import Random

import pytest

from games.bots.levels import choose_action
from games.engine.bidding import contract_of
from games.engine.tricks import finished_tricks, trick_winner
from games.engine.view import seat_view
from games.players.models import Player
from games.tables.board.coach import coach
from games.tables.board.table_view import table_view
from games.tables.models import Table
from games.tables.play.practice import open_lesson
from games.tables.wording.cards import card_name, suit_name
from tests.games.engine.positions import after, position
from tests.games.tables.builders import act, guest, run_due, unsaved
from tests.games.tables.pages import table_page

pytestmark = pytest.mark.django_db


def check(table):
    """Every claim that the coach makes is true of the position."""
    view, rules, said = table.game, table.rules, coach(table)
    card, trick = getattr(said.suggestion, "card", None), view.trick
    led = trick[0].card[1] if trick else None
    best = trick_winner(rules, trick) if trick else None
    taken, contract = view.tricks[0] + view.tricks[2], contract_of(rules, view.bids, 0)
    can_follow = any(held[1] == led for held in view.hand)
    spade_is_legal = any(str(action).endswith("S") for action in view.legal)
    won_the_last = any(trick_winner(rules, last).seat == 0 for last in finished_tricks(rules, view.plays)[-1:])

    def a_higher_is_out():
        higher = {rank + card[1] for rank in "23456789TJQKA".partition(card[0])[2]}
        return bool(higher - {*view.hand, *(played.card for played in view.plays)})

    claims = {
        r"You and (\w+), across": lambda name: name == table.name(2) and view.phase == "bidding",
        r"Bid how many .* Try (\d+)": lambda bid: f"bid {bid}" == str(said.suggestion),
        r"You have made your bid": lambda: taken >= contract,
        r"you bid (\d+), and have won (\d+)": lambda bid, won: (int(bid), int(won)) == (contract, taken),
        r"Reach it to score (\d+)": lambda points: int(points) == 10 * contract <= 10 * (taken + 13 - sum(view.tricks)),
        r"out of reach": lambda: taken + 13 - sum(view.tricks) < contract,
        r"Whoever wins a book": lambda: won_the_last and not trick,
        r"spades may be led": lambda: view.broken,
        r"anything but a spade": lambda: not spade_is_legal,
        r"only spades": lambda: all(held[1] == "S" for held in view.hand),
        r"You have no (\w+)": lambda suit: suit == suit_name(led) and not can_follow,
        r"(?:lead was in|Follow suit with) (\w+)": lambda suit: suit == suit_name(led) and can_follow,
        r"Your partner is winning": lambda: best.seat == 2,
        r"(\w+) is winning, so let": lambda name: (
            name == table.name(best.seat) and not rules.ranking.beats(card, best.card)
        ),
        r"Try the (\w+ of \w+)": lambda name: name == card_name(card) and len(view.legal) > 1,
        r"(?:only the|Play your) (\w+ of \w+)": lambda name: name == card_name(card) and len(view.legal) == 1,
        r"last book": lambda: len(view.hand) == 1,
        r"must follow suit, and": lambda: can_follow,
        r"cannot lead a spade": lambda: not trick and not spade_is_legal,
        r"(still out|nobody else)": lambda words: (words == "still out") == a_higher_is_out(),
        r"can beat the (\w+ of \w+)": lambda name: (
            name == card_name(best.card) and rules.ranking.beats(card, best.card)
        ),
        r"with (\d+) bag": lambda bags: int(bags) == taken - contract,
    }
    made = [(claim, match) for pattern, claim in claims.items() if (match := re.search(pattern, said.text))]
    assert made, said.text
    for claim, match in made:
        assert claim(*match.groups()), f"{match[0]!r} in {said.text!r}"
    if table.to_act == 0 and len(view.legal) == 1:
        assert not re.search(r"Try|winning", said.text)
    assert said.suggestion in (view.legal if table.to_act == 0 else [None])
    return said.suggestion


def test_a_learner_who_follows_the_coach_makes_the_bid_and_wins(client):
    url = client.post("/learn/").url
    learner, table = Player.objects.get(), Table.objects.get()
    assert url == table.get_absolute_url()
    assert "across the table, are partners" in table_page(client, table)
    while not (state := run_due(table)).is_over:
        act(table, str(check(table_view(state, learner.pk))))
    [hand] = state.game.sheet
    assert (hand.sides[0].was_set, state.winner) == (False, 0)
    assert coach(table_view(state, learner.pk)).text == ""


def test_the_coach_tells_the_truth_whatever_the_learner_does():
    learner = guest()
    start = open_lesson(learner)
    for seed in range(12):
        chance, game = Random(seed), start.game
        while (seat := game.to_act) is not None:
            suggestion = check(table_view(replace(start, game=game), learner.pk))
            if seat:
                game = game.act(seat, choose_action("medium", seat_view(game, seat), chance))
            else:
                game = game.act(seat, chance.choice(game.legal_actions(0)) if seed else suggestion)


def test_a_learner_who_follows_the_coach_is_given_no_sentence_twice():
    learner = guest()
    start = open_lesson(learner)
    game, sentences = start.game, []
    while (seat := game.to_act) is not None:
        if seat == 0:
            sentences += coach(table_view(replace(start, game=game), learner.pk)).text.split(". ")
        game = game.act(seat, choose_action("medium", seat_view(game, seat), Random(0)))
    assert len(sentences) == len(set(sentences)) > 13
    assert "The highest wins, and aces are high" in sentences


def test_the_coach_knows_of_a_forced_spade_lead_and_of_a_first_lead():
    """A tied lesson goes on to a second hand, with another dealer."""
    game = position("AH 2S", others=["2H 2C", "3H 3C", "4H 4C"])
    check(table_view(unsaved(game), 1))
    check(table_view(unsaved(after(game, "play AH, play 2H, play 3H, play 4H")), 1))


def test_a_spectator_is_not_coached():
    assert coach(table_view(run_due(open_lesson(guest())), None)).text == ""
