"""Every format, played to its end by chance, with withdrawals, forfeits, corrections and late entries."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby
from random import Random

import pytest

from leagues.pairing.arena import arena_points
from leagues.pairing.events import (
    Event,
    Format,
    arena_games,
    misplaced,
    next_meetings,
    places,
    settled,
    takes_late_entry,
)
from leagues.pairing.matching import NOBODY
from leagues.pairing.showings import Mark
from tests.fuzz.mutations import TIMES

ARENA_GAMES = 3  # for each entry


def start(format_, entries, **options):
    return Event(Format(format_), tuple(range(1, entries + 1)), **options)


def with_result(event, game):
    return replace(event, meetings=tuple(game if old.key == game.key else old for old in event.meetings))


def drawn(event):
    if event.format is Format.ARENA:
        is_on = len(event.meetings) < ARENA_GAMES * len(event.seeds) // 2
        new = arena_games(event, set(), lambda *_pair: True, len(event.meetings)) if is_on else []
        return replace(event, meetings=(*event.meetings, *new))
    while new := next_meetings(event):
        event = replace(event, meetings=(*event.meetings, *new))
    return event


def play(event, chance, trouble=0.0):
    """Games end in any order. After each few, something goes wrong with a chance of `trouble`."""
    mishaps = 4
    while (event := drawn(event)).busy:
        unfinished = [game for game in event.games if not game.is_over]
        seated = [entry for game in unfinished for entry in game.entries]
        assert len(seated) == len(set(seated)), "somebody is at two tables"
        ending = {game.key for game in chance.sample(unfinished, chance.randint(1, len(unfinished)))}
        results = tuple(
            _result(event, game, chance, trouble) if game.key in ending else game for game in event.meetings
        )
        event = replace(event, meetings=results)
        if mishaps and chance.random() < trouble:
            mishaps -= 1
            event = chance.choice((_withdrawal, _late_entry, _correction))(event, chance)
    assert len({meeting.key for meeting in event.meetings}) == len(event.meetings)
    return event


def _result(event, game, chance, trouble):
    if chance.random() < trouble / 4:
        return settled(event, game, absent=frozenset(chance.sample(game.entries, chance.randint(1, 2))))
    return settled(event, game, chance.choice((0, 1, 0, 1, None)))


def _withdrawal(event, chance):
    gone = frozenset([chance.choice(event.seeds)])
    for game in event.games:
        if not game.is_over and gone & set(game.entries):
            event = with_result(event, settled(event, game, absent=gone))
    return replace(event, out=event.out | gone)


def _late_entry(event, chance):
    return replace(event, seeds=(*event.seeds, len(event.seeds) + 1)) if takes_late_entry(event) else event


def _correction(event, chance):
    event = with_result(event, settled(event, chance.choice(event.games), chance.randint(0, 1)))
    undone = misplaced(event)
    return replace(event, meetings=tuple(meeting for meeting in event.meetings if meeting not in undone))


def losses(event):
    return Counter(game.pair[1 - game.winner] for game in event.games)


def sizes(format_):
    """Every size where that is quick. Matching is not, so `FUZZ_TIMES` adds the rest."""
    if Format(format_).is_knockout or format_ == "arena" or TIMES > 1:
        return range(2, 129)
    return [*range(2, 20), 33, 64, 128]


@pytest.mark.parametrize("format_", Format)
def test_every_format_ends_with_one_champion_whatever_goes_wrong(format_):
    for pairs in sizes(format_):
        entries = 2 * pairs if format_ == "mixer" else pairs
        rounds = {"swiss": 4, "mixer": 3}.get(format_, 0)
        event = play(start(format_, entries, rounds=rounds, third_place=pairs % 3 == 0), Random(pairs), trouble=0.3)
        final = places(event)
        assert sorted(final) == sorted(event.seeds), pairs
        (champion,) = [entry for entry, place in final.items() if place == 1]
        if format_ == "double":
            lost = losses(event)
            assert lost[champion] < 2
            assert {lost[entry] for entry in event.seeds if entry != champion} == {2}, pairs
        if format_ == "single":
            assert set(event.seeds) - set(losses(event)) == {champion}, pairs
        if format_ == "round-robin":
            assert max(game.round for game in event.games) <= len(event.seeds) + 4, pairs
            met = Counter(frozenset(game.pair) for game in event.games)
            assert {met[frozenset(two)] for two in combinations(event.active, 2)} <= {1}, pairs


@pytest.mark.parametrize("entries", range(2, 12))
def test_swiss_pairs_everyone_in_more_rounds_than_there_are_opponents_and_shares_out_the_byes(entries):
    event = play(start("swiss", entries, rounds=entries + 3), Random(entries))
    assert Counter(game.round for game in event.games) == dict.fromkeys(range(1, entries + 4), entries // 2)
    byes = [meeting.entries[0] for meeting in event.meetings if meeting.is_a_bye]
    assert len(set(byes[:entries])) == len(byes[:entries])


@pytest.mark.parametrize(
    ("format_", "entries", "resting"),
    [("single", 5, {1, 2, 3}), ("double", 7, {1}), ("swiss", 5, {1}), ("round-robin", 5, {1}), ("mixer", 10, {1, 2})],
)
def test_the_first_byes_go_to_the_top_seeds(format_, entries, resting):
    first = [game for game in drawn(start(format_, entries, rounds=3)).games if game.round == 1]
    assert set(range(1, entries + 1)) - {entry for game in first for entry in game.entries} == resting


def test_a_double_elimination_gives_no_second_bye_while_someone_with_none_plays():
    for entries in range(3, 129):
        event, rested = play(start("double", entries), Random(entries)), set()
        for stage, slots in groupby(event.chart[:-1], lambda slot: (slot.part, slot.stage)):
            lines = [event.filled[slot.key].entries for slot in slots]
            resting = {entry for two in lines if NOBODY in two for entry in two} - {NOBODY}
            playing = {entry for two in lines if NOBODY not in two for entry in two}
            assert not (resting & rested and playing - rested), (entries, stage)
            rested |= resting


@pytest.mark.parametrize("entries", [5, 11, 19, 38])
def test_everyone_with_fewer_than_two_losses_has_a_next_game_at_every_moment(entries):
    event, chance = drawn(start("double", entries)), Random(entries)
    while event.busy:
        lost = Counter(game.pair[1 - game.winner] for game in event.games if game.is_over)
        assert set(event.to_play) - {None, NOBODY} == {entry for entry in event.seeds if lost[entry] < 2}
        event = won_by(event, chance.choice(sorted(event.busy)))


def won_by(event, *winners):
    for winner in winners:
        event = drawn(event)
        game = next(game for game in event.games if not game.is_over and winner in game.pair)
        event = with_result(event, settled(event, game, game.pair.index(winner)))
    return drawn(event)


def test_a_knockout_game_starts_as_soon_as_both_of_its_pairs_are_free():
    event = won_by(start("single", 8), 1, 4)
    assert [game.pair for game in event.games if not game.is_over] == [(2, 7), (3, 6), (1, 4)]


def test_the_final_is_played_again_only_if_the_unbeaten_side_loses_it():
    assert not won_by(start("double", 2), 1, 1).busy
    reset = won_by(start("double", 2), 1, 2)
    assert [game.key for game in reset.games if not game.is_over] == ["F2.1"]
    assert places(won_by(reset, 2)) == {2: 1, 1: 2}


def test_third_place_is_shared_unless_it_is_played_for():
    assert places(won_by(start("single", 4), 1, 2, 2)) == {2: 1, 1: 2, 3: 3, 4: 3}
    assert places(won_by(start("single", 4, third_place=True), 1, 2, 2, 4)) == {2: 1, 1: 2, 4: 3, 3: 4}


def test_a_late_entry_takes_a_bye_that_has_not_been_used():
    assert takes_late_entry(drawn(start("single", 3)))
    assert not takes_late_entry(won_by(start("single", 3), 2))
    assert not takes_late_entry(drawn(start("single", 4)))


def test_in_a_mixer_nobody_has_the_same_partner_twice():
    event = play(start("mixer", 8, rounds=7), Random(0))
    assert len({frozenset(side) for game in event.games for side in game.sides}) == 28


@pytest.mark.parametrize(("marks", "points"), [("WW", 4), ("WWWW", 12), ("WWLW", 6), ("WWDW", 7)])
def test_an_arena_win_earns_two_and_four_after_two_straight(marks, points):
    assert arena_points(map(Mark, marks)) == points


def test_two_who_have_just_met_in_an_arena_wait_a_while_for_someone_else():
    event = drawn(start("arena", 4))
    assert [game.pair for game in event.games] == [(1, 2), (3, 4)]
    event = with_result(event, settled(event, event.games[0], 0))
    assert arena_games(event, set(), lambda *_: True, 3) == []
    assert [game.pair for game in arena_games(event, {1, 2}, lambda *_: True, 3)] == [(1, 2)]
    event = with_result(event, settled(event, event.games[1], 1))
    assert [game.pair for game in arena_games(event, set(), lambda *_: True, 3)] == [(1, 4), (2, 3)]
