from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command

from games.engine import PRESETS
from games.engine.records.record import replay
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.players.models import Notice
from games.stats import queries, tasks
from games.stats.counts import Counts
from games.stats.models import Feat, SeatCounts
from games.tables.models import Reason, Table
from games.tables.play.ending import adjudicate
from games.tables.seats import hosting, leaving, seating
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import release_secrets
from games.tables.terms import DUPLICATE, PRACTICE
from leagues.ratings import voiding
from leagues.ratings.models import RatedGame
from tests.games.stats.playing import count_all, earned, played, totals
from tests.games.tables.builders import guest, guests, member, table_of
from tests.leagues.ratings.builders import end, members, rated_table

pytestmark = pytest.mark.django_db


def from_the_record(record, seat):
    """From the bids and books alone, with none of the engine's score lines."""
    game, found = replay(record), Counter()
    rules = game.rules
    ours = [other for other in range(rules.players) if rules.side_of(other) == rules.side_of(seat)]
    for hand in game.sheet:
        bids, books = hand.bids, hand.tricks
        nils = {other: books[other] == 0 for other, bid in enumerate(bids) if bid and bid.nil}
        contract = sum(bids[other].tricks for other in ours if bids[other])
        helped = sum(books[other] for other in ours if other not in nils or rules.failed_nil_tricks == "help")
        found.update(hands=1, bostons=sum(books[other] for other in ours) == sum(books))
        if not any(bids):
            continue
        spilled = sum(books[other] for other in ours if other in nils and rules.failed_nil_tricks == "bags")
        found.update(contracts=contract > 0, contracts_made=0 < contract <= helped)
        found.update(bags=max(0, helped - contract) + spilled)
        for other, made in nils.items():
            if other == seat:
                found.update(nils=1, nils_made=made)
            elif other not in ours:
                found.update(opponent_nils=1, nils_set=not made)
            elif seat not in nils:
                found.update(partner_nils=1, nils_covered=made)
        if seat not in nils:
            as_one = rules.bidding == "team" or any(bids[it] and bids[it].blind and it not in nils for it in ours)
            bid, taken = (contract, helped) if as_one else (bids[seat].tricks, books[seat])
            found.update(bids=1, tricks_bid=bid, tricks_taken=taken)
    return Counter(games=1, wins=int(game.outcome.winner == rules.side_of(seat))) + found


def test_statistics_equal_those_recomputed_from_the_records_under_every_preset():
    people, expected = guests(8), {}
    for seed, (preset, rules) in enumerate(PRESETS.items()):
        table = played(table_of(*people[: rules.players], preset=preset, max_hands=3), seed=seed)
        record = record_of(Table.objects.get(pk=table.id))
        expected |= {(seat, preset): from_the_record(record, seat) for seat in range(rules.players)}
    count_all()

    stored = {
        (seat, preset): +Counter(games=it.games, wins=it.wins, **it.counts._asdict())
        for seat, person in enumerate(people)
        for preset, it in queries.by_rules(queries.games_of(person)).items()
    }
    assert stored == expected
    assert set(sum(expected.values(), Counter())) >= set(Counts._fields) - {"bostons"}


def test_assisted_practice_and_aborted_games_are_left_out():
    gil = guest()
    bots = (gil, "easy", "easy", "easy")
    end(table_of(*bots, terms=PRACTICE)), end(table_of(*bots, columns={"assisted": True}))
    adjudicate(table_of(*bots).id)
    end(table_of(*bots), reason=Reason.RESIGNED)
    count_all()
    assert totals(gil) == (1, 1, Counts())


def test_a_hand_is_not_yours_if_a_bot_moved_for_you_and_leaving_is_no_win():
    ann, bob, cat, late = guests()
    table = played(table_of(ann, bob, cat, "easy", fixed_hands=5), hands=1)
    leaving.leave(table.id, bob)
    played(table, hands=1)
    leaving.take_back(table.id, bob)
    hosting.offer_seat(table.id, ann, 3, offered=True)
    seating.sit(table.id, late, 3)
    played(table, hands=1)
    leaving.leave(table.id, cat)
    end(table, winner=0)
    count_all()
    found = [(it.games, it.wins, it.counts.hands) for it in map(totals, (ann, bob, cat, late))]
    assert found == [(1, 1, 3), (1, 0, 2), (1, 0, 3), (1, 0, 1)]


def test_a_void_takes_a_game_and_its_achievements_away_until_it_is_undone():
    four = members()
    table = played(rated_table(four, fixed_hands=1))
    count_all()
    winner = four[table.winner]
    before = totals(winner), earned(winner)
    assert (before[0].wins, "Winner" in before[1]) == (1, True)
    voiding.mark_void(table.id)
    assert (totals(winner), earned(winner)) == ((0, 0, Counts()), set())
    RatedGame.objects.update(void=False)
    assert (totals(winner), earned(winner)) == before


def test_a_game_with_secret_deals_shows_nowhere_until_they_are_released(django_capture_on_commit_callbacks):
    four = guests()
    table = table_of(*four, terms=DUPLICATE, fixed_hands=1)
    with django_capture_on_commit_callbacks(execute=True):
        winner = four[played(table).winner]
    data = data_of(winner)
    assert (totals(winner).games, data["statistics"], data["achievements"], data["notices"]) == (0, [], [], [])
    release_secrets(Table.objects.all())
    assert (totals(winner).wins, "Winner" in earned(winner)) == (1, True)


def test_an_achievement_is_announced_only_the_first_time(django_capture_on_commit_callbacks):
    four = guests()
    for _game in range(2):
        table = table_of(*four, fixed_hands=1)
        with django_capture_on_commit_callbacks(execute=True):
            winner = four[played(table).winner]
    (notice,) = winner.notices.all()
    assert ("Winner" in notice.text, notice.url, totals(winner).wins) == (True, "/numbers/#achievements", 2)


def test_a_lost_signal_is_made_up_quietly_and_an_idle_site_looks_no_further(timeline, django_assert_num_queries):
    four = guests()
    for _game in range(2):
        winner = four[played(table_of(*four, fixed_hands=1)).winner]
        timeline.traveller.shift(200)
        tasks.count_ended_games()
    assert (totals(winner).wins, Notice.objects.count()) == (2, 0)
    with django_assert_num_queries(2):
        tasks.count_ended_games()


def test_numbers_follow_a_guest_are_in_their_download_and_go_with_the_account():
    four, mia = guests(), member()
    table = played(table_of(*four, fixed_hands=1))
    count_all()
    before = totals(four[table.winner])
    claim_guest(four[table.winner], mia)
    assert totals(mia) == before
    data = data_of(mia)
    assert data["statistics"] == [{"game": table.id, **before.counts._asdict()}]
    assert {"name": "win", "games": 1, "first_at": table.ended_at} in data["achievements"]

    erase(mia)
    call_command("recount", stdout=StringIO())
    assert [model.objects.filter(seat__player=mia).count() for model in (SeatCounts, Feat)] == [0, 0]
    assert SeatCounts.objects.count() == 3


def test_the_command_mends_what_is_stored_and_passes_over_a_broken_game():
    four = guests()
    played(table_of(*four, fixed_hands=2))
    count_all()
    before = [(totals(player), earned(player)) for player in four]
    Table.objects.filter(pk=end(table_of(*four)).id).update(snapshot={})
    SeatCounts.objects.update(bags=99)
    Feat.objects.create(seat=four[0].seats.exclude(counts=None).get(), name="boston")
    call_command("recount", stdout=(said := StringIO()))
    assert [(totals(player), earned(player)) for player in four] == before
    assert said.getvalue() == "4 seats counted\n"
