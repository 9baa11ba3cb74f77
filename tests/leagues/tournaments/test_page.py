"""A tournament's own page: entering from it, what it tells each viewer, and its chat."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from games.players.accounts.blocks import block
from games.players.models import Player
from games.tables.seats.leaving import leave
from games.tables.seats.presence import note_presence
from leagues.moderation import history
from leagues.moderation.reports import file_report
from leagues.tournaments import chat, controls, entering
from leagues.tournaments.live.board import Line, Standings
from leagues.tournaments.live.parts import changed
from leagues.tournaments.queries import entrant_of
from tests.games.tables.builders import client_for, guest, member
from tests.games.tables.pages import words_in
from tests.leagues.tournaments.builders import end, enter_pair, game_of, hosted, play_out, start, started, team, win

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def html(tournament, player=None, **options):
    return client_for(player).get(tournament.get_absolute_url(), **options).text


def words(tournament, player=None):
    return words_in(html(tournament, player))


def step_offered(tournament, player):
    return re.search(r'data-step="(.*?)"', html(tournament, player))[1]


def post(tournament, player, route, headers=None, **data):
    return client_for(player).post(reverse(route, args=[tournament.pk]), data, follow=True, headers=headers)


def one_of(tournament, name):
    return team(tournament, name).players[0]


def test_a_visitor_enters_with_a_partner_who_accepts_by_the_link():
    tournament, ann, bob = hosted(), client_for(), client_for()
    page = ann.post(tournament.get_absolute_url(), {"name": "Ann", "team": "<Aces>", "pair": ""}, follow=True)
    link = re.search(r'id="partner-link" value="(.*?)"', page.text)[1]
    assert link not in html(tournament)
    assert "Invite your partner" in ann.post(link, follow=True).text

    assert "Play as Ann's partner" in words_in(bob.get(link).text)
    assert tournament.entrants.count() == 1
    page = bob.post(link, {"name": "Bob"}, follow=True)

    assert "Your partner is Ann." in page.text
    assert "&lt;Aces&gt;" in page.text
    assert "used or withdrawn" not in bob.post(link, {"name": "Bob"}, follow=True).text
    assert "used or withdrawn" in client_for().get(link, follow=True).text


def test_a_refused_entry_says_why_keeps_what_was_typed_and_makes_no_guest():
    tournament = hosted(members_only=True)
    nameless = post(tournament, None, "tournament", name="", team="Aces")
    barred = post(tournament, None, "tournament", name="Ann", team="Aces", pair="")
    alone = post(tournament, member("Lou"), "tournament", team="Aces")

    assert "Choose a name" in nameless.text
    assert "for registered members" in barred.text
    assert all('value="Aces"' in page.text for page in (nameless, barred, alone))
    assert "A team name is for a pair" in alone.text
    assert not Player.objects.filter(is_guest=True).exists()
    assert (step_offered(tournament, None), step_offered(tournament, member())) == ("", "enter")


def test_entering_counts_against_the_limit_on_new_guests(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guests-address": "1/hour"}
    tournament = hosted()
    assert [post(tournament, None, "tournament", name=name).status_code for name in ("Ann", "Bob")] == [200, 429]


def test_each_step_before_the_draw_is_offered_in_its_turn(timeline):
    tournament, ann = hosted(starts_at=timezone.now() + timedelta(hours=1)), guest("Ann")
    post(tournament, ann, "tournament", pair="")
    assert step_offered(tournament, ann) == "invite"
    assert "You will be given a partner" in post(tournament, ann, "tournament-step", do="go-alone").text
    assert "opens 15 minutes before" in post(tournament, ann, "tournament-step", do="check-in").text

    timeline.traveller.shift(timedelta(minutes=50))
    assert step_offered(tournament, ann) == "check-in"
    assert "You are checked in" in post(tournament, ann, "tournament-step", do="check-in").text
    post(tournament, ann, "tournament-step", do="withdraw")
    assert entrant_of(tournament, ann) is None
    assert post(tournament, ann, "tournament-step", do="dance").status_code == 422


def test_a_full_tournament_says_so_and_a_swiss_takes_a_late_entry():
    assert "This tournament is full" in words(started("swiss", 2, size=2, rounds=3))
    assert step_offered(started("swiss", 2, rounds=3), None) == "enter"


def test_a_knockout_tells_each_pair_what_is_next():
    tournament = started("single", 5)
    assert "You play the winner of T4 against T5." in words(tournament, one_of(tournament, "T1"))
    assert "T2 against T3." in words(tournament, one_of(tournament, "T2"))

    win(tournament, "T2")
    assert "You have no more games" in words(tournament, one_of(tournament, "T3"))
    assert "You play the winner of game 5." in words(tournament, one_of(tournament, "T2"))
    assert re.search(r"Semifinals .*T2 won 0 3 T3 lost 0", words(tournament))


def test_a_bye_is_told_and_so_is_the_way_back_in():
    tournament = started("swiss", 3, rounds=3)
    player = one_of(tournament, "T1")
    assert "You have a bye this round" in words(tournament, player)
    entering.withdraw(player, tournament)
    assert step_offered(tournament, player) == "rejoin"
    assert "Your next game" in post(tournament, player, "tournament-step", do="rejoin").text


def test_a_double_elimination_shows_its_second_final_only_while_it_may_be_played():
    kept, reset = (win(started("double", 2), "T1") for _ in range(2))
    assert "Second final" in words(kept)
    assert "Second final" not in words(win(kept, "T1"))
    assert "Second final" in words(win(reset, "T2", "T2"))


def test_an_arena_shows_points_and_streaks():
    assert re.search(r"T1 .*3 wins in a row 3.0 0 8 ", words(win(started("arena", 2), "T1", "T1", "T1")))


@pytest.mark.parametrize("format_", ["single", "double", "swiss", "round-robin", "mixer"])
def test_it_ends_on_a_podium_and_links_every_replay(format_):
    tournament = play_out(started(format_, 5, third_place=True))
    champion = tournament.entries.get(place=1)
    page, listed = (
        html(tournament, champion.players[0]),
        client_for().get(f"{tournament.get_absolute_url()}games/").text,
    )

    assert f"Champion {champion.name}" in words_in(page)
    assert "You won the tournament!" in page
    replays = [reverse("replay", args=[game.table_id]) for game in tournament.games.exclude(table=None)]
    assert all(f'href="{replay}"' in page and f'href="{replay}"' in listed for replay in replays)
    assert client_for().get(replays[0]).status_code == 200


def test_a_bot_is_marked_even_behind_a_teams_name():
    tournament = hosted(bots="lines", size=2)
    entering.enter(guest("Ann"), tournament)
    assert re.search(r"Ann & \w+ \(bot\)", words(start(tournament)))


def test_the_page_summons_a_player_only_until_they_have_been_at_their_table():
    tournament = started("single", 2)
    player, table_id = one_of(tournament, "T1"), game_of(tournament, "T1").table_id
    assert f'href="/tables/{table_id}/" data-summons' in html(tournament, player)
    assert "data-summons" not in html(tournament)

    note_presence([(table_id, player.pk)])
    assert "data-summons" not in html(tournament, player)
    assert step_offered(tournament, player) == "table"


def test_a_result_screen_asks_cheaply_until_it_can_lead_to_the_next_game(django_assert_max_num_queries):
    tournament = win(started("single", 4), "T1")
    client = client_for(one_of(tournament, "T1"))
    part = client.get(tournament.get_absolute_url(), headers=HTMX).text
    again = unescape(re.search(r'hx-get="(.*?)"', part)[1])
    assert "You play the winner of T2 against T3" in part
    with django_assert_max_num_queries(6):
        assert client.get(again, headers=HTMX).status_code == 204

    win(tournament, "T2")
    assert f'{game_of(tournament, "T1").table_id}/" data-summons' in client.get(again, headers=HTMX).text
    assert words_in(html(tournament, headers=HTMX)) == "Back to the tournament"


def test_the_table_says_that_a_tournaments_game_goes_on_without_whoever_leaves():
    tournament = started("single", 2)
    player, table_id = one_of(tournament, "T1"), game_of(tournament, "T1").table_id
    leave(table_id, player)
    page = client_for(player).get(reverse("table", args=[table_id])).text
    assert "The game goes on without you" in page
    assert "The game goes on and counts" in page
    assert "the game ends" not in page


def test_a_paused_countdown_stands_still(timeline):
    tournament = started("swiss", 2, minutes=10)
    controls.set_paused(tournament.host, tournament, True)
    timeline.traveller.shift(timedelta(minutes=3))
    page = html(tournament)
    assert "Paused by the host" in page
    assert 'data-until="" data-left="600"' in page


def test_entrants_and_hosts_chat_and_whoever_is_refused_keeps_their_text(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"chat": "1/hour"}
    tournament = hosted()
    player, blocked = enter_pair(tournament).players[0], guest()
    block(tournament.host, blocked)
    assert "&lt;b&gt;Hi" in post(tournament, player, "tournament-say", HTMX, say="<b>Hi").text
    post(tournament, tournament.host, "tournament-say", say="Welcome")

    for speaker, headers in (player, HTMX), (blocked, HTMX), (None, None):
        refused = post(tournament, speaker, "tournament-say", headers, say="Me too").text
        assert 'value="Me too"' in refused
        assert 'id="unsaid"' in refused
    assert [line.text for line in tournament.chat.all()] == ["<b>Hi", "Welcome"]


def test_in_a_rated_tournament_nobody_types_from_a_live_table():
    tournament = hosted(host=member("Sam", is_staff=True), rated=True)
    ann, *others = [tournament.host, *map(member, ("Bob", "Cat", "Dan"))]
    enter_pair(tournament, ann, others[0], "T1"), enter_pair(tournament, *others[1:])
    start(tournament)
    assert "when your game is over" in post(tournament, ann, "tournament-say", HTMX, say="Lead hearts").text
    end(game_of(tournament, "T1"), 0)
    post(tournament, ann, "tournament-say", say="Good game")
    assert tournament.chat.get().text == "Good game"


def test_mutes_blocks_bans_and_chat_off_all_hold():
    tournament = hosted()
    pest, muter, blocker, quiet = guest("Pest"), guest(), member("Bea"), member("Quin", show_chat=False)
    entering.enter(pest, tournament)
    chat.say(tournament, pest, "Rude words")
    assert "Unmute" in post(tournament, muter, "tournament-speakers", other=pest.pk, do="mute").text
    block(blocker, pest)
    assert ["Rude" in html(tournament, it) for it in (muter, blocker, quiet, None)] == [False, False, False, True]

    post(tournament, muter, "tournament-speakers", other=pest.pk, do="unmute")
    assert "Rude" in html(tournament, muter)
    Player.objects.filter(pk=pest.pk).update(is_active=False)
    assert "Rude" not in html(tournament)


def test_a_report_shows_the_staff_what_was_said():
    tournament = hosted()
    chat.say(tournament, tournament.host, "Rude words")
    report = file_report(guest(), tournament.host, "abuse", "In the chat")
    assert [line.text for line in history.chat(report)] == ["Rude words"]


def test_standings_are_sent_whole_as_a_browser_cannot_read_a_row_alone():
    def standings(points):
        return Standings("standings", False, inside=(Line("line-1", 1, 1, "T1", "", "1–0", "+5", points),))

    assert list(changed(standings("0"), standings("1"))) == [standings("1")]
