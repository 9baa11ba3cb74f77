"""The questions of "How does your family play?", and the rules that their answers come to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine import Option, Rules, parse_new_rules


class Answer(NamedTuple):
    key: str
    label: Any
    note: Any
    options: dict[str, Option]
    cards: str = ""  # its picture, or else
    figure: str = ""
    after: tuple[str, str] | None = None  # the earlier question and answer without which it is not offered


class Question(NamedTuple):
    key: str
    text: Any
    answers: tuple[Answer, ...]

    def offered(self, given: Mapping[str, Answer]) -> list[Answer]:
        earlier = {None, *((key, answer.key) for key, answer in given.items())}
        return [answer for answer in self.answers if answer.after in earlier]


_JOKERS, _NO_JOKERS = ("jokers", "yes"), ("jokers", "no")
_NO_NIL: dict[str, Option] = {"nil": 0, "blind_nil": 0}
_BLIND_SIX: dict[str, Option] = {**_NO_NIL, "blind_six": True, "blind_to": 10, "blind_behind": 100}
# With the 2♠ promoted, families take out the two red deuces.
_ONE_DEUCE: dict[str, Option] = {"deck": "joker-joker-deuce", "trim_suits": "DHC"}
_TWO_DEUCES: dict[str, Option] = {"deck": "joker-joker-deuce-deuce"}
_TEAM_BOARD: dict[str, Option] = {"bidding": "team", "min_team_bid": 4}
_FIVE_BAGS: dict[str, Option] = {"bag_limit": 5, "bag_penalty": 50}

# fmt: off
QUESTIONS = (
    Question("jokers", _("Do you play with jokers?"), (
        Answer("yes", _("Yes, big and little"), _("They beat every spade."), {"deck": "jokers"}, "BJ LJ AS"),
        Answer("no", _("No jokers"), _("Just the 52 cards."), {}, "AS KS QS"),
    )),
    Question("deuces", _("Which deuces are high?"), (
        Answer("spade", _("The 2♠"), _("Joker, joker, deuce, ace."), _ONE_DEUCE, "BJ LJ 2S AS", after=_JOKERS),
        Answer("two", _("The 2♦ and the 2♠"), _("Joker, joker, deuce, deuce."), _TWO_DEUCES, "BJ LJ 2D 2S AS",
               after=_JOKERS),
        Answer("jokers", _("None"), _("The jokers, then the ace."), {}, "BJ LJ AS KS", after=_JOKERS),
        Answer("none", _("None"), _("The ace of spades is on top."), {}, "AS KS QS JS", after=_NO_JOKERS),
        Answer("all", _("All four"), _("They count as spades, above the ace."), {"deck": "deuces-high"},
               "2S 2D 2C 2H AS", after=_NO_JOKERS),
    )),
    Question("nil", _("Can you go nil?"), (
        Answer("blind", _("Yes, and blind nil"), _("Even before you look."), {}, "back back back"),
        Answer("yes", _("Yes, but not blind"), _("Take no books, for 100."), {"blind_nil": 0}, "5H 4C 3D"),
        Answer("no", _("No nil"), _("We play to take books."), _NO_NIL, "AS AH AC"),
        Answer("six", _("No, but we go blind 6"), _("Or up to 10, for double, when 100 behind."), _BLIND_SIX,
               "back back 6S"),
    )),
    Question("bid", _("Do you bid alone or together?"), (
        Answer("alone", _("Alone"), _("Partners' bids are added up."), {}, figure="2+1"),
        Answer("alone-board", _("Alone, and board is 4"), _("They must add up to 4 or more."), {"min_team_bid": 4},
               figure="3+1"),
        Answer("team-board", _("Together, and board is 4"), _("“I've got 3 and a possible.” “We'll go 6.”"),
               _TEAM_BOARD, figure="“6”"),
        Answer("team", _("Together, with no board"), _("Talk it over, and bid as low as you like."),
               {"bidding": "team"}, figure="“3”"),
    )),
    Question("to", _("What do you play to?"), (
        Answer("500", _("500 points"), _("The full game."), {}, figure="500"),
        Answer("350", _("350 points"), _("A few hands shorter."), {"target": 350}, figure="350"),
        Answer("300", _("300 points"), _("As at many tournaments."), {"target": 300}, figure="300"),
        Answer("250", _("250 points"), _("A quick one."), {"target": 250}, figure="250"),
    )),
    Question("bags", _("Do sandbags count against you?"), (
        Answer("10", _("10 bags cost 100"), _("A bag is a book over your bid."), {}, figure="−100"),
        Answer("5", _("5 bags cost 50"), _("They catch up with you sooner."), _FIVE_BAGS, figure="−50"),
        Answer("no", _("No penalty"), _("Each extra book is just a point."), {"bag_limit": 0}, figure="+1"),
    )),
)
# fmt: on


def read_answers(sent: Mapping[str, Any]) -> dict[str, Answer]:
    """One that is not on offer, as after a change to an earlier one, is left out: so its question is asked again."""
    given: dict[str, Answer] = {}
    for question in QUESTIONS:
        for answer in question.offered(given):
            if answer.key == sent.get(question.key):
                given[question.key] = answer
    return given


def next_question(given: Mapping[str, Answer], wanted: str | None = None) -> Question | None:
    """The first that is open, or the `wanted` one if it comes before that."""
    return next((question for question in QUESTIONS if question.key == wanted or question.key not in given), None)


def rules_from(given: Mapping[str, Answer]) -> Rules:
    return parse_new_rules({name: value for answer in given.values() for name, value in answer.options.items()})
