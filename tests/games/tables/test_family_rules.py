"""The family house rules, wherever a table meets the rules."""

from dataclasses import replace
from random import Random

from hypothesis import given

from games.bots.levels import prepare
from games.engine import PRESETS, RefusedRules, Rules, Say, seat_view
from games.players.accounts.erasure import erase
from games.replays.review.findings import decisions, judge
from games.tables.choosing.house_rules import lay_over
from games.tables.choosing.links import read_link, rules_link
from games.tables.models import By, Move, Table
from games.tables.play.hints import hint_for
from games.tables.play.undoing import undo
from games.tables.seats.seating import rematch, start_with_bots
from games.tables.web.lobby import open_tables
from games.tables.wording.cards import action_name
from games.tables.wording.rules import describe
from tests.games.engine.strategies import examples, valid_rules
from tests.games.replays.games import end, moments, play_at_random
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import act, client_for, guests, latest, member, play_out_the_hand, run_due, table_of

JJD = {"preset": "jjd", "first_hand_bids_itself": False}


def test_the_clock_speaks_and_bids_for_a_side_that_does_not(timeline):
    people = guests()
    table = table_of(*people, columns={"clock": 15}, **JJD)
    timeline.open_page(table, *people)
    timeline.wait(48)
    made = Move.objects.filter(table=table.id, by=By.CLOCK, kind="action").values_list("seat", "text")
    assert [(seat, text.split()[0]) for seat, text in made] == [(0, "say"), (2, "say"), (0, "bid")]


def test_a_hint_gives_an_estimate(db):
    ann = member("Ann")
    table = table_of(ann, "easy", "easy", "easy", **JJD)
    action = hint_for(table, ann).action
    assert isinstance(action, Say)
    assert action in seat_view(table.game, 0).legal
    assert action_name(action).startswith("say ")


def test_a_program_gives_an_estimate_and_everyone_hears_it(db):
    people = [member(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    table, ann = table_of(*people, **JJD), Caller(people[0])
    assert "must give an estimate" in ann.act(table, "bid 4", turn=0).text
    ok(ann.act(table, "say 3+1", turn=0))
    heard = Caller(people[1]).table(table)
    assert (heard["said"], heard["to_act"], heard["turn"]) == (["3+1", None, None, None], 2, 1)
    assert latest(table).turn_at_deal == 0


def test_the_review_judges_a_sides_contract_and_the_first_trick(db):
    prepare("expert")
    table = table_of(*guests(), **JJD, max_hands=1, opening_lead="high-bid", first_trick_trumps=False)
    play_at_random(table, Random(1))
    game = moments(table)
    findings = [judge(game, at) for at in decisions(game)[:6]]
    assert [str(game[finding.at].action).split()[0] for finding in findings] == ["bid"] * 2 + ["play"] * 4
    assert all(0 <= finding.chance <= 1 for finding in findings)


FAMILY_OPTIONS = tuple(Rules().options())[-15:]


@examples(60)
@given(valid_rules())
def test_each_option_in_force_shows_in_the_rules_words(rules):
    for name in FAMILY_OPTIONS:
        try:
            without = replace(rules, **{name: getattr(Rules(), name)})
        except RefusedRules:
            continue
        is_idle = {
            "trim_suits": without.pack == rules.pack,
            "bags_reset": not (rules.bag_limit and rules.bag_penalty),
            "sets_in_a_row": rules.fixed_hands,
            "first_hand_least": rules.fixed_hands,
        }
        assert without == rules or is_idle.get(name) or describe(without) != describe(rules), name


def test_no_bid_is_made_for_anyone_where_waiting_would_show_who_can_call_a_misdeal(db):
    assert table_of(*guests(), preset="mirror", misdeal="no-trumps-or-no-faces").turn == 0


def test_a_name_for_rules_is_one_visible_line_that_strangers_are_not_shown_and_goes_with_its_author(db):
    assert read_link(rules_link(Rules(), " Nan\u202e's\n\u200b game").split("/")[2])[1] == "Nan's game"
    ann = member("Ann")
    fields = {"preset": "whiz", "visibility": "listed", "save_as": "Nan\u202e's"}
    client_for(ann).post("/tables/new/", fields)
    assert Table.objects.get().rules_name == "Nan's"
    assert [table.title for table in open_tables().tables] == ["Whiz"]
    erase(ann)
    assert Table.objects.get().rules_name == ""


def test_whoever_joins_a_rematch_after_an_undo_waits_for_the_next_deal(db):
    ann, bob = guests(2)
    first = end(table_of(ann, "easy", bob, "easy", blind_nil=0))
    second = start_with_bots(rematch(first.id, ann).id, ann, "easy")
    run_due(second)
    undo(second.id, ann, act(second, "bid 1").turn)
    waiting = rematch(first.id, bob)
    assert (waiting.seat_of(bob.pk), waiting.handovers) == (None, ((2, bob.pk),))
    play_out_the_hand(second)
    assert run_due(second).seat_of(bob.pk) == 2


def test_blind_bids_that_are_switched_off_cannot_clash():
    assert not lay_over(PRESETS["jjd"], {"blind_six": False, "blind_from": 9, "blind_to": 7}).blind_six
