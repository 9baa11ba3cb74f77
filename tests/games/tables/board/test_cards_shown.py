import pytest

from games.players.models import Player
from games.tables.board.cards import held_cards, last_trick
from games.tables.board.seats import plate
from games.tables.board.table_view import table_view
from games.tables.state import Occupant, Person
from tests.games.engine.positions import after, looked, position
from tests.games.tables.builders import unsaved


def seen_by(seat, game, *occupants, **preferences):
    return table_view(unsaved(game, *occupants), seat + 1, Player(**preferences))


@pytest.mark.parametrize(
    ("game", "seat", "reason"),
    [
        (looked(), 0, "No card is played until everyone has bid."),
        (position("AS 2H", others=["3H"]), 1, "It is not your turn."),
        (position("AS 2H"), 0, "You cannot lead a spade until spades are broken."),
        (position("AS 2H", led="KH"), 1, "That would be a renege. Follow suit: play a heart."),
        (position("AS 3H", led="2H", deck="deuces-high"), 1, "That would be a renege. Follow suit: play a spade."),
    ],
)
def test_a_card_that_cannot_be_played_says_why(game, seat, reason):
    assert f'data-why-not="{reason}"' in str(held_cards(seen_by(seat, game)))


def test_someone_whose_seat_a_bot_holds_is_told_to_take_it_back():
    hand = held_cards(seen_by(0, position("AS 2H"), Occupant(Person(1, "Ann", True), "medium")))
    assert hand.why_not == "A bot is holding your seat. Take it back first."
    assert not any(card.action for card in hand.cards)


@pytest.mark.parametrize(
    ("order", "shown"),
    [
        ("SHCD", "2D AS 3S KH 4H 5C 6D"),
        ("SHDC", "2D AS 3S KH 4H 6D 5C"),
        ("DCHS", "6D 5C 4H KH 3S AS 2D"),
        ("CDHS", "5C 6D 4H KH 3S AS 2D"),
    ],
)
def test_the_hand_is_in_the_chosen_order_with_a_promoted_card_among_the_spades(order, shown):
    hand = held_cards(seen_by(0, position("2D AS 3S KH 4H 5C 6D", deck="deuces-high"), suit_order=order))
    assert [card.face.card for card in hand.cards] == shown.split()


def test_passed_cards_stay_marked_until_their_holder_has_played():
    def marked(game):
        return [card.face.card for card in held_cards(seen_by(2, game)).cards if ">New<" in str(card)]

    game = after(looked(nil_pass=2), "bid nil, bid 3, bid 4, bid 3, pass AC, pass KC, pass 2H, pass 3H")
    assert marked(game) == marked(after(game, "play 2C, play 2D")) == ["AC", "KC"]
    assert marked(after(game, "play 2C, play 2D, play KC")) == []


def test_a_nil_gets_its_tick_when_the_hand_is_over():
    game = after(looked(), "bid nil, bid 1, bid 3, bid nil")
    assert plate(seen_by(0, game), 0).tally.progress == ""
    while game.to_act is not None:
        assert "#made" not in str(plate(seen_by(0, game), 0))
        game = game.act(game.to_act, game.legal_actions(game.to_act)[0])
    assert [plate(seen_by(0, game), seat).tally.progress for seat in range(4)] == ["made", "", "", "failed"]
    assert "#made" in str(plate(seen_by(0, game), 0))


def test_the_last_trick_is_the_latest_finished_one():
    def shown(game):
        return [(card.name, card.face.card, card.wins) for card in last_trick(seen_by(0, game)).cards]

    game = after(position("2H 2C", others=["AH 3C", "4H 4C", "5H 5C"]), "play 2H, play AH, play 4H")
    assert shown(game) == []
    game = after(game, "play 5H, play 3C, play 4C, play 5C")
    assert shown(game) == [("Ann", "2H", False), ("Bob", "AH", True), ("Cat", "4H", False), ("Dan", "5H", False)]
    assert shown(after(game, "play 2C"))[2] == ("Dan", "5C", True)
