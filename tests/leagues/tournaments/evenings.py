"""Tournaments in each state of their page, for the tour in tests/stack."""

from leagues.tournaments import chat, controls, entering
from tests.leagues.tournaments.builders import enter_pair, hosted, play_out, started, win
from tests.leagues.tournaments.hall.halls import under_way


def furnish_evenings(host, member):
    to_enter = hosted(host=host, size=8)
    enter_pair(to_enter, team="Night Owls")
    half_pair = entering.enter(member, to_enter, with_partner=True)
    chat.say(to_enter, host, "Welcome, everyone.")
    bracket = win(started("double", 5, host=host), "T4")
    for held in to_enter, bracket:
        controls.set_paused(host, held, True)
    hall = under_way(host)
    return {
        "to_enter": to_enter.pk,
        "partner_link": half_pair.invitation,
        "bracket": bracket.pk,
        "hall": hall.pk,
        "hall_game": hall.games.get(state="final").pk,
        "podium": play_out(started("swiss", 3, host=host, rounds=1)).pk,
    }
