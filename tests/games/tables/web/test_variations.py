import pytest
from hypothesis import given

from games.engine.presets import PRESETS
from games.engine.records.record import replay
from games.engine.rules import Rules
from games.tables.models import By, Kind, Move, Table
from games.tables.storage.log import record_of
from games.tables.storage.store import load
from games.tables.web.rules_form import RulesForm, initial_for
from games.tables.wording.rules import PRESET_WORDS, describe, differences
from tests.games.engine.strategies import examples, valid_rules
from tests.games.tables.builders import act, client_for, guests, member, play_to_end, table_of

NEW_TABLE = {"preset": "classic", "visibility": "link"}


def create(client, **fields):
    response = client.post("/tables/new/", NEW_TABLE | fields)
    return load(response.url.split("/")[2]) if response.status_code == 302 else response.text


def forced(table):
    return list(Move.objects.filter(table=table.id, kind=Kind.ACTION, by=By.SITE).values_list("seat", "text"))


def test_every_preset_has_words_and_every_option_has_a_place_on_the_form():
    assert set(PRESET_WORDS) == set(PRESETS)
    shown = [field.name for _title, fields in RulesForm().house_rules() for field in fields]
    assert sorted(shown) == sorted(Rules().options())


def test_no_two_presets_are_described_alike():
    assert len({tuple(differences(rules)) for rules in PRESETS.values()}) == len(PRESETS)


@examples(60)
@given(valid_rules())
def test_any_rules_can_be_chosen_on_the_form_and_put_into_words(rules):
    form = RulesForm(initial_for(rules))
    assert form.is_valid(), form.errors
    assert form.cleaned_data["rules"] == rules
    assert all("%" not in sentence for sentence in describe(rules))


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_played_shown_and_replayed_at_a_table(db, preset):
    ann = member("Ann")
    bots = ["medium"] * (PRESETS[preset].players - 1)
    table = table_of(ann, *bots, preset=preset, fixed_hands=1, boston_wins=False)
    client = client_for(ann)
    assert client.get(f"/tables/{table.id}/").text.count('class="seat plate') == len(bots) + 1

    state = play_to_end(table)

    assert replay(record_of(Table.objects.get(pk=table.id))) == state.game
    for page in f"/tables/{table.id}/", f"/games/{table.id}/?at=9999":
        assert client.get(page).text.count("<caption>") == 2 * state.rules.sides  # the result, and the score sheet


def test_in_mirror_everyone_s_bid_is_made_for_them(db):
    table = table_of(*guests(), preset="mirror")
    spades = [sum(card.endswith("S") for card in held) for held in table.game.hand.held]
    assert forced(table) == [(seat, f"bid {count or 'nil'}") for seat, count in enumerate(spades)]
    assert table.game.hand.phase == "playing"


def test_in_suicide_the_partner_of_a_number_is_given_nil_and_the_partner_of_a_nil_chooses(db):
    state = act(table_of(*guests(), preset="suicide"), "bid 5, bid nil")
    assert (forced(state), state.to_act) == ([(2, "bid nil")], 3)


def test_a_forced_bid_waits_while_a_blind_one_is_still_open(db):
    state = act(table_of(*guests()), "look, bid 13, look, bid 1")
    assert (forced(state), state.to_act) == ([], 2)
    assert forced(act(state, "look")) == [(2, "bid nil")]


def test_the_seats_follow_the_house_rules(db):
    seats = {f"seat_{seat}": "easy" for seat in range(1, 6)}
    state = create(client_for(member()), players="6", team_size="3", **seats)
    assert (state.rules.sides, [seat.bot for seat in state.seats]) == (2, ["", *["easy"] * 5])


def test_a_clash_names_the_options_as_the_form_does(db):
    page = create(client_for(member()), preset="solo", blind_six="yes")
    assert "“Blind team bids” needs pairs (“Team size: Pairs”)." in page


def test_saved_rules_are_offered_to_their_owner_alone_and_can_be_built_on(db):
    owner = member("Ann")
    create(client_for(owner), deck="jokers", target=300, save_as="<b>Nan's</b>")
    name = f"saved-{owner.saved_rules.get().pk}"

    assert "&lt;b&gt;Nan" in client_for(owner).get("/tables/new/").text
    assert create(client_for(owner), preset=name, nil=50).rules == Rules(deck="jokers", target=300, nil=50)
    assert "not one of the available choices" in create(client_for(member("Bob")), preset=name)


def test_saved_rules_give_their_name_to_a_table_that_plays_them_unchanged(db):
    client = client_for(owner := member())
    assert create(client, target=300, save_as="Fridays").rules_name == "Fridays"
    saved = f"saved-{owner.saved_rules.get().pk}"
    assert [create(client, preset=saved, target=target).rules_name for target in ("", 400)] == ["Fridays", ""]


def test_only_its_owner_deletes_a_saved_game(db):
    owner = member("Ann")
    create(client_for(owner), target=300, save_as="Short")
    url = f"/settings/rules/{owner.saved_rules.get().pk}/delete/"
    client_for(member("Bob")).post(url)
    assert owner.saved_rules.exists()
    client_for(owner).post(url)
    assert not owner.saved_rules.exists()


@pytest.mark.parametrize(
    ("chosen", "rules"),
    [({"bidding": "mirror"}, PRESETS["mirror"]), ({"players": "3"}, PRESETS["cutthroat"])],
)
def test_an_option_left_blank_gives_way_to_one_that_was_chosen(db, chosen, rules):
    assert create(client_for(member()), **chosen).rules == rules
