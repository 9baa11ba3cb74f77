"""The rules that the form shows are the rules that are played."""

import json
import re
from html import unescape
from random import Random

import pytest
from django.urls import reverse
from hypothesis import given, strategies as st

from games.engine import PRESETS, Rules
from games.engine.records.record import replay
from games.live.words import Reader, for_reader
from games.tables.choosing.fields import Choice
from games.tables.choosing.saved import MOST_SAVED, save_rules
from games.tables.models import Table
from games.tables.storage.log import record_of
from games.tables.storage.store import load
from games.tables.web.rules_form import RulesForm, initial_for
from leagues.seasons.models import Season
from tests.games.engine.strategies import drawn_rules, examples, valid_rules
from tests.games.tables.builders import client_for, member, play_to_end, table_of
from tests.leagues.seasons import builders as leagues
from tests.leagues.seasons.browsing import attempt, errors_in, form_in, fresh, step_url, take

NEW_TABLE = "/tables/new/"
FIELDS = RulesForm.base_fields
OPTIONS = list(Rules().options())


def as_typed(rules):
    words = {"True": "yes", "False": "no", "None": "none"}
    return {name: words.get(str(value), str(value)) for name, value in rules.options().items()}


def as_read(typed):
    return {name: str(getattr(FIELDS[name], "labels", {}).get(text, text)) for name, text in typed.items()}


def shown_in(html):
    """What a person reads in each box."""
    shown = {}
    for name in OPTIONS:
        if isinstance(FIELDS[name], Choice):
            options = re.search(rf'<select name="{name}".*?</select>', html, re.DOTALL)[0]
            label = re.search(r" selected>(.*?)<", options) or re.search(r"<option.*?>(.*?)<", options)
            shown[name] = unescape(label[1]).removesuffix(" (default)")
        else:
            box = re.search(rf'<input[^>]* name="{name}"[^>]*>', html)[0]
            shown[name] = (re.search(r' value="(.+?)"', box) or re.search(r'placeholder="(.+?)"', box))[1]
    return shown


def create(client, **fields):
    return client.post(NEW_TABLE, {"preset": "classic", "visibility": "link"} | fields)


@pytest.fixture(scope="module")
def wishes():
    return [as_typed(rules) for rules in (*PRESETS.values(), *drawn_rules(10))]


@pytest.mark.parametrize("making", ["table", "season"])
def test_after_any_changes_the_form_shows_each_choice_and_what_it_shows_is_played(db, wishes, making):
    league, random, played = leagues.league_of(), Random(making), 0
    client = client_for(leagues.organiser_of(league))
    url, target = (NEW_TABLE, NEW_TABLE) if making == "table" else (step_url("new-season", league), "")
    blank = client.get(url).text
    for number in range(8):
        html, chosen = blank, {}
        for name in random.sample(["preset", "preset", "players", "deck", "bidding", *random.sample(OPTIONS, 2)], 4):
            value = random.choice(list(PRESETS)) if name == "preset" else random.choice(wishes)[name]
            chosen |= {} if name == "preset" else {name: value}
            html = client.get(url, form_in(html, target) | {name: value}).text  # as htmx redraws it
            assert shown_in(html).items() >= as_read(chosen).items()

        response = client.post(url, form_in(html, target) | {"name": f"Try {number}", "format": "rotation"})

        if response.status_code == 302:
            played += 1
            rules = load(response.url.split("/")[2]).rules if target else Season.objects.last().game_rules
            assert as_read(as_typed(rules)) == shown_in(html)
        else:
            assert response.context["form"].errors.keys() <= {"__all__", *chosen}
            assert shown_in(response.text) == shown_in(html)
    assert played >= 4


@examples(200)
@given(st.sampled_from(list(PRESETS)), valid_rules(), st.sets(st.sampled_from(OPTIONS), max_size=8))
def test_a_choice_is_played_or_else_a_choice_is_blamed(preset, wish, names):
    chosen = {name: as_typed(wish)[name] for name in names}
    form = RulesForm({"preset": preset, **chosen})
    if form.is_valid():
        assert as_typed(form.cleaned_data["rules"]).items() >= chosen.items()
        assert form.shown == form.cleaned_data["rules"].options()
    else:
        assert set() < form.errors.keys() - {"__all__"} <= names


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ({"preset": "deuces-high", "deck": "standard"}, {"deck": "standard"}),
        ({"preset": "cutthroat", "players": "3"}, {}),
        ({"preset": "jjdd", "players": "6"}, {"players": 6, "max_sets": None}),
        ({"preset": "jjdd", "players": "3"}, {"players": 3, "team_size": 1, "blind_six": False, "max_sets": None}),
        ({"preset": "blind-nil-200", "team_size": "1"}, {"team_size": 1, "blind_nil_pass": 0}),
        ({"preset": "suicide", "bidding": "whiz"}, {"bidding": "whiz", "min_team_bid": 0}),
        ({"preset": "jjd", "players": "3"}, {"players": 3, "team_size": 1, "bidding": "free", "blind_six": False}),
        ({"preset": "jjd", "players": "6"}, {"players": 6}),
        ({"preset": "jjd", "min_bid": "1"}, {"min_bid": 1, "bidding": "free"}),
        ({"preset": "jjd", "min_team_bid": "7"}, {"min_team_bid": 7, "blind_from": 7}),
        ({"preset": "jjd", "min_team_bid": "11"}, {"min_team_bid": 11, "blind_six": False}),
        ({"preset": "jjd", "fixed_hands": "4"}, {"fixed_hands": 4, "boston_wins": False}),
        ({"preset": "jjdd", "blind_from": "8"}, {"blind_from": 8, "blind_to": 8}),
        (
            {"preset": "classic", "blind_six": "yes", "min_team_bid": "7"},
            {"blind_six": True, "min_team_bid": 7, "blind_from": 7, "blind_to": 7},
        ),
    ],
)
def test_a_default_gives_way_only_where_it_must_and_the_form_shows_it(typed, changed):
    rules = Rules(**PRESETS[typed["preset"]].options() | changed)
    form = RulesForm(typed)
    assert form.is_valid(), form.errors
    assert form.cleaned_data["rules"] == rules
    assert shown_in(str(RulesForm(initial=typed))) == as_read(as_typed(rules))


def test_a_refusal_blames_the_choice_that_caused_it():
    form = RulesForm({"preset": "suicide", "players": "3", "target": "300"})
    reason = "“Bidding: Suicide” needs pairs (“Team size: Pairs”)."
    assert form.errors == {"__all__": [f"Change “Players”, or choose another game. {reason}"], "players": [reason]}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("misdeal=no-trumps players=2", "“Misdeal: With no spades” cannot go with “Players: 2”, who draft"),
        ("misdeal=no-trumps-or-no-faces fixed_hands=2", "or no face cards” cannot go with “Fixed hands”"),
        ("boston_wins=yes fixed_hands=2", "“A Boston wins the game” cannot go with “Fixed hands”"),
        ("min_bid=1 bidding=team", "one player” cannot go with “Bidding: As a team”: it needs “Bidding: Each alone”."),
        ("blind_nil=50 bidding=whiz", "blind bids need “Bidding: Each alone” or “Bidding: As a team”."),
        ("blind_nil=50 players=2", "“Blind nil” cannot go with “Players: 2”: blind bids need three or more players."),
        ("opening_lead=low-club players=2", "“Opening lead: The lowest club” cannot go with “Players: 2”"),
        ("blind_from=9 blind_to=7", "“Lowest blind bid: 9” cannot exceed “Highest blind bid: 7”."),
        ("sets_in_a_row=2 players=6", "“Sets in a row” needs “Players” and “Team size” to make exactly two sides."),
        ("first_hand_least=3", "“Books needed in the first hand” needs “First hand bids itself”."),
        ("min_team_bid=14", "“Board” cannot exceed the 13 books in a hand for 4 players."),
    ],
)
def test_a_clash_names_both_options_by_their_labels(typed, reason):
    form = RulesForm({"preset": "classic"} | dict(choice.split("=") for choice in typed.split()))
    assert reason in for_reader(Reader(lambda: False), form.non_field_errors)[0]


def hidden_by(**typed):
    return {box.name for group in RulesForm(initial=typed).groups() for box in group["boxes"] if not box.is_shown}


@pytest.mark.parametrize(
    ("options", "without", "with_"),
    [
        ("blind_from blind_to", {}, {"blind_six": "yes"}),
        ("ten_points ten_set_points", {}, {"ten_for_200": "yes"}),
        ("first_hand_least", {}, {"first_hand_bids_itself": "yes"}),
        ("trim_suits", {}, {"deck": "jokers"}),
        ("nil_pass blind_nil blind_nil_pass blind_behind failed_nil_tricks", {"nil": "0"}, {}),
        ("nil_pass blind_nil_pass blind_six max_sets sets_in_a_row", {"team_size": "1"}, {}),
        ("min_bid", {"preset": "jjd"}, {}),
        ("bag_penalty bags_reset", {"bag_limit": "0"}, {}),
        ("target floor max_hands boston_wins misdeal", {"fixed_hands": "4"}, {}),
    ],
)
def test_an_option_is_shown_only_where_it_applies(options, without, with_):
    assert set(options.split()) <= hidden_by(**without) - hidden_by(**with_)


def test_what_was_typed_is_not_hidden_and_a_clash_hides_nothing_and_unfolds_its_groups():
    assert hidden_by() - hidden_by(ten_points="250") == {"ten_points"}
    groups = RulesForm({"preset": "classic", "nil": "0", "blind_nil": "50", "target": "300"}).groups()
    assert all(box.is_shown for group in groups for box in group["boxes"])
    assert [group["title"] for group in groups if group["is_open"]] == ["Nil", "Blind bids"]
    assert groups[-1]["choices"] == ["Target score: 300"]


def test_a_duplicate_season_of_joker_joker_deuce_plays_every_deal(db):
    season = leagues.running(4, duplicate_hands=2, rules={"preset": "jjd", "misdeal": "no-trumps"})
    table = leagues.seat(leagues.unplayed(season)[0])
    assert table.rules == Rules(**PRESETS["jjd"].options() | {"fixed_hands": 2, "boston_wins": False})


def test_a_floor_above_zero_is_refused_whether_typed_or_saved(db):
    client = client_for(ann := member())
    save_rules(ann, "Old", Rules(floor=200))
    old = f"saved-{ann.saved_rules.get().pk}"
    assert "“Floor” must be 0 or less, not 1" in errors_in(create(client, floor="1"))
    assert "“Floor” must be 0 or less, not 200" in errors_in(create(client, preset=old))
    assert not Table.objects.exists()
    assert create(client, preset=old, floor="0").status_code == 302


def test_a_stored_game_with_a_floor_above_zero_still_opens(db):
    state = play_to_end(table_of(ann := member(), "easy", "easy", "easy", floor=200))
    record = record_of(Table.objects.get())
    assert replay(record) == state.game
    assert json.loads(client_for(ann).get(f"/games/{state.id}/record.json").text)["rules"]["floor"] == 200
    assert "sinks to 200" in client_for(ann).get(f"/games/{state.id}/").text


def test_a_season_with_such_a_floor_must_drop_it_only_if_it_has_not_started(db):
    rules = {"preset": "jjdd", "floor": 200}
    entering, running = leagues.season_of(0, rules=rules), leagues.running(2, rules=rules)
    assert "“Floor” must be" in errors_in(attempt(leagues.organiser_of(entering), "edit-season", entering))
    take(leagues.organiser_of(running), "edit-season", running, name="Renamed")
    assert (fresh(running).name, fresh(running).rules) == ("Renamed", running.rules)


def test_a_seasons_form_is_drawn_again_from_its_address(db):
    league = leagues.league_of(leagues.person(time_zone="Europe/Paris"))
    typed = {"time_zone": "Asia/Tokyo", **initial_for(Rules(deck="jokers", target=77))}
    html = client_for(leagues.organiser_of(league)).get(step_url("new-season", league), typed | {"automatic": ""}).text
    assert form_in(html).items() >= typed.items()
    assert "automatic" not in form_in(html)


def test_the_admin_leads_to_the_form_that_is_redrawn(db):
    season, staff = leagues.season_of(0), member(is_staff=True)
    assert step_url("edit-season", season) in client_for(staff).get(reverse("admin:seasons_season_changelist")).text


def test_a_saved_game_is_replaced_only_when_asked(db):
    client = client_for(ann := member())
    assert [create(client, target=300, save_as="Ours").status_code for _ in range(2)] == [302, 302]

    refused = create(client, target=400, save_as="Ours")

    assert "You already have a saved game called “Ours”" in errors_in(refused)
    assert (ann.saved_rules.get().rules["target"], Table.objects.count()) == (300, 2)
    assert 'name="replace_saved"' in refused.text
    client.post(NEW_TABLE, form_in(refused.text, NEW_TABLE) | {"replace_saved": "on"})
    assert (ann.saved_rules.get().rules["target"], Table.objects.count()) == (400, 3)


def test_one_saved_game_too_many_leaves_the_form_filled_in(db):
    ann = member()
    for number in range(MOST_SAVED):
        save_rules(ann, str(number), Rules())
    refused = create(client_for(ann), target=400, save_as="More")
    assert "Delete one first" in errors_in(refused)
    assert form_in(refused.text, NEW_TABLE)["target"] == "400"
