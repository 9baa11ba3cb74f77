from collections import Counter
from itertools import combinations, pairwise
from random import Random

import networkx
import pytest

from leagues.pairing import knockout
from leagues.pairing.matching import meetings
from leagues.pairing.rotation import rotate, rotation_rounds
from leagues.pairing.round_robin import round_robin
from leagues.pairing.swiss import swiss, swiss_rounds

SIZES = range(2, 65)
SOME_SIZES = [*range(2, 18), 24, 31]  # where each round takes a matching, and there are as many rounds as entries


def pairs_in(rounds):
    return [pair for pairing in rounds for pair in pairing.pairs]


def everyone_meets(entries, times):
    return {frozenset(pair): times for pair in combinations(entries, 2)}


def assert_each_has_one_place(entries, pairing):
    assert sorted([*(entry for pair in pairing.pairs for entry in pair), *pairing.resting]) == sorted(entries)


@pytest.mark.parametrize("legs", [1, 2])
def test_in_a_round_robin_everyone_meets_everyone_in_the_fewest_rounds(legs):
    for size in SIZES:
        entries = Random(size).sample(range(1000), size)
        rounds = round_robin(entries, legs)
        assert len(rounds) == legs * (size - 1 + size % 2)
        assert meetings(pairs_in(rounds)) == everyone_meets(entries, legs)
        assert len(set(pairs_in(rounds))) == len(pairs_in(rounds))  # a return game swaps the seats
        for pairing in rounds:
            assert_each_has_one_place(entries, pairing)


@pytest.mark.parametrize("legs", [1, 2])
def test_a_round_robin_drafted_again_part_way_through_is_unchanged(legs):
    for size in SIZES:
        rounds = round_robin(range(size), legs)
        done = Random(size).randint(1, len(rounds))
        assert round_robin(range(size), legs, pairs_in(rounds[:done])) == rounds[done:]


@pytest.mark.parametrize("legs", [1, 2])
def test_after_a_late_entry_everyone_still_meets_everyone_in_few_rounds(legs):
    for size in [*SOME_SIZES, 63] if legs == 1 else range(2, 18):
        entries = list(range(size + 1))
        first = round_robin(entries[:-1], legs)
        done = Random(size).randint(1, len(first)) if size in SOME_SIZES else len(first) - 1
        rest = round_robin(entries, legs, pairs_in(first[:done]))
        assert meetings(pairs_in(first[:done] + rest)) == everyone_meets(entries, legs)
        assert len(rest) <= legs * (size + 1)
        for pairing in rest:
            assert_each_has_one_place(entries, pairing)


@pytest.mark.parametrize(("size", "legs"), [(16, 1), (17, 2), (127, 1), (128, 1)])
def test_a_late_entry_to_a_large_field_takes_no_matching(size, legs, monkeypatch):
    monkeypatch.delattr("leagues.pairing.round_robin.best_pairs")
    entries = Random(size).sample(range(size), size)
    played = pairs_in(round_robin([entry for entry in entries if entry], legs)[: size // 2])
    rest = round_robin(entries, legs, played)
    assert meetings(played + pairs_in(rest)) == everyone_meets(entries, legs)
    assert len(rest) <= legs * size
    assert round_robin(entries, legs, played + pairs_in(rest[:5])) == rest[5:]


def can_avoid_repeats(entries, played, byes):
    graph = networkx.complete_graph(entries)
    graph.remove_edges_from(played)
    if len(entries) % 2:
        graph.add_edges_from((entry, "bye") for entry in entries if entry not in byes)
    return 2 * len(networkx.max_weight_matching(graph, maxcardinality=True)) >= len(entries)


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_has_no_rematch_and_no_second_bye_while_either_can_be_avoided(size):
    random, scores, played, byes = Random(size), dict.fromkeys(range(size), 0.0), [], []
    # Small fields go on until repeats are forced.
    for _ in range(size + 1 if size <= 14 else swiss_rounds(size) if size % 8 == 0 else 2):
        pairing = swiss(sorted(scores, key=scores.get, reverse=True), scores, played, byes)
        assert_each_has_one_place(scores, pairing)
        assert len(pairing.resting) == size % 2
        if meetings(pairing.pairs) & meetings(played) or set(pairing.resting) & set(byes):
            assert not can_avoid_repeats(list(scores), played, byes)
        played += pairing.pairs
        byes += pairing.resting
        for winner in [*map(random.choice, pairing.pairs), *pairing.resting]:
            scores[winner] += 1


def test_a_swiss_pairs_like_scores_and_gives_the_bye_to_the_lowest_who_has_not_had_one():
    scores = {1: 2, 2: 2, 3: 1, 4: 1, 5: 0, 6: 0, 7: 0}
    assert swiss(list(scores), scores, [], []) == ([(1, 2), (3, 4), (5, 6)], [7])
    assert swiss(list(scores), scores, [], [7]) == ([(1, 2), (3, 4), (5, 7)], [6])


def rotation_of(size, seats, partners, rounds):
    history = []
    for _ in range(rounds):
        seating = rotate(range(size), seats, partners, history)
        seated = [entry for table in seating.tables for side in table for entry in side]
        assert sorted(seated + seating.resting) == list(range(size))
        assert len(seating.tables) == size // seats
        assert all(list(map(len, table)) == ([2, 2] if partners else [1] * seats) for table in seating.tables)
        history.append(seating)
        rests = Counter(entry for seating in history for entry in seating.resting)
        assert max(rests.values(), default=0) - min(rests[entry] for entry in range(size)) <= 1
    return history


@pytest.mark.parametrize("size", SIZES)
def test_rotating_partners_are_new_each_round_and_rests_are_shared(size):
    whole = size in SOME_SIZES
    history = rotation_of(size, 4, True, rotation_rounds(size, 4) if whole else 3)
    partners = meetings(side for seating in history for table in seating.tables for side in table)
    # Rounds are made one at a time, and in these two small fields the last of them are left with no fresh choice.
    assert partners.total() - len(partners) <= {6: 1, 7: 2}.get(size, 0)
    if whole and size % 4 < 2:
        assert partners == everyone_meets(range(size), 1)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 7])
def test_tables_without_partners_are_full_and_change_from_round_to_round(seats):
    for size in SIZES:
        history = rotation_of(size, seats, False, rotation_rounds(size, seats) if size <= 16 else 3)
        if size > seats:
            tables = [set(map(frozenset, seating.tables)) for seating in history]
            assert all(one != other for one, other in pairwise(tables))


def test_a_rotation_of_two_player_games_is_a_round_robin():
    for size in SOME_SIZES:
        history = rotation_of(size, 2, False, rotation_rounds(size, 2))
        games = [(home, away) for seating in history for (home,), (away,) in seating.tables]
        assert meetings(games) == everyone_meets(range(size), 1)


def test_the_bracket_gives_byes_to_the_top_seeds_and_keeps_the_best_apart():
    assert knockout.first_round(8, 2) == [[1, 8], [4, 5], [2, 7], [3, 6]]
    for size in SIZES:
        tables = knockout.first_round(size, 2)
        assert sorted(seed for table in tables for seed in table) == list(range(1, size + 1))
        assert sorted(table[0] for table in tables if len(table) == 1) == list(range(1, 2 * len(tables) - size + 1))
        for _ in range(knockout.depth(size, 2)):
            winners = [min(table) for table in tables]
            assert sorted(winners) == list(range(1, len(tables) + 1))
            tables = [winners[at : at + 2] for at in range(0, len(winners), 2)]
        assert winners == [1]


@pytest.mark.parametrize("sides", [3, 4, 5])
def test_a_bracket_of_larger_tables_has_them_all_full(sides):
    for size in SIZES:
        count = knockout.qualifiers(64, size, sides)
        assert count <= size < sides * max(count, 1)
        if count:
            tables = knockout.first_round(count, sides)
            assert {len(table) for table in tables} == {sides}
            assert sorted(map(min, tables)) == list(range(1, len(tables) + 1))


def test_individuals_in_a_knockout_are_partnered_first_with_last():
    assert knockout.partnerships([1, 2, 3, 4]) == [(1, 4), (2, 3)]
