from itertools import combinations
from random import Random

import pytest

from leagues.ranked import matching
from leagues.ranked.matching import ANYONE_AFTER, Party, find_matches


def alone(*ratings, waited=0):
    return [Party((number,), rating, waited) for number, rating in enumerate(ratings)]


def test_the_best_and_the_worst_of_four_are_partners():
    assert find_matches(alone(1500, 1560, 1480, 1530)) == [(2, 0, 1, 3)]


@pytest.mark.parametrize(
    ("outlier", "waited", "games"), [(1800, 0, 0), (1800, 19, 0), (1800, 20, 1), (3000, 59, 0), (3000, ANYONE_AFTER, 1)]
)
def test_the_window_widens_until_anyone_will_do(outlier, waited, games):
    assert len(find_matches(alone(1500, 1500, 1500, outlier, waited=waited))) == games


def test_like_meets_like_even_when_anyone_would_do():
    matches = find_matches(alone(*[1200, 1900] * 4, waited=100))
    assert sorted(map(sorted, matches)) == [[0, 2, 4, 6], [1, 3, 5, 7]]


def test_the_newest_is_left_over_unless_they_were_put_back_at_the_front():
    parties = [Party((number,), 1500, waited=number) for number in range(5)]
    assert set(*find_matches(parties)) == {1, 2, 3, 4}
    parties[0] = parties[0]._replace(at_front=True)
    assert set(*find_matches(parties)) == {0, 2, 3, 4}


def test_a_player_who_has_blocked_two_of_the_others_does_not_hold_up_a_game():
    blocks = {frozenset((1, 2)), frozenset((1, 3))}
    assert set(*find_matches(alone(*[1500] * 5), blocks)) == {0, 2, 3, 4}


def test_pairs_keep_their_partners_and_their_blocks():
    pairs = [Party((1, 2), 1500, 9), Party((3, 4), 1500, 5), Party((5, 6), 1550, 0)]
    assert find_matches(pairs) == [(1, 3, 2, 4)]
    assert find_matches(pairs, {frozenset((2, 4))}) == [(1, 5, 2, 6)]


def test_a_crowd_is_matched_once_each_with_a_bounded_amount_of_work_for_each(monkeypatch):
    rng, crowd = Random(1), 5000
    parties = [Party((number,), rng.gauss(1500, 200), rng.uniform(0, 90)) for number in range(crowd)]
    by_rating = [party.players[0] for party in sorted(parties, key=lambda party: party.rating)]
    blocks = {frozenset(by_rating[place : place + 2]) for place in range(0, crowd - 1, 3)}
    tried, get_on = [], matching._get_on
    monkeypatch.setattr(matching, "_get_on", lambda group, blocks: tried.append(group) or get_on(group, blocks))

    matches = find_matches(parties, blocks)

    seated = [player for match in matches for player in match]
    assert len(seated) == len(set(seated)) > 0.99 * crowd
    assert not blocks & {frozenset(pair) for match in matches for pair in combinations(match, 2)}
    assert len(tried) < 10 * crowd
