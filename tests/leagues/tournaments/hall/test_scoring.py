from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.tournaments.hall import directing, results
from leagues.tournaments.hall.results import Result
from leagues.tournaments.models import Outcome, Status
from tests.games.tables.builders import client_for, member
from tests.leagues.tournaments.builders import hosted
from tests.leagues.tournaments.hall.halls import at_tables, drawn, last_game_of, win

pytestmark = pytest.mark.django_db


class Clerk:
    """At the results page, as the director or with a volunteer's key."""

    def __init__(self, tournament, volunteers=False):
        self.tournament, self.args = tournament, [tournament.pk]
        self.client = client_for(None if volunteers else tournament.host)
        if volunteers:
            directing.set_volunteers(tournament.host, tournament, True)
            self.args.append(tournament.volunteer_key)
        self.url = reverse("hall-results", args=self.args)

    def open(self, **query):
        return self.client.get(self.url, query)

    def send(self, rows=(), **rest):
        """`rows` is by a team in the game: two scores, or the fields themselves."""
        for name, row in dict(rows).items():
            fields = row if isinstance(row, dict) else {"score_0": row[0], "score_1": row[1]}
            rest |= {f"{last_game_of(self.tournament, name).pk}-{field}": value for field, value in fields.items()}
        return self.client.post(self.url, rest)

    def correct(self, name, game, **data):
        return self.client.post(reverse("hall-correction", args=[*self.args, name, game.pk]), data, follow=True)


def titles(rows):
    return [(row.game.table_number, row.title) for row in rows]


def typed(page):
    return {row.title: list(row.initial.values()) for row in page.context["rows"] if row.initial}


@pytest.mark.parametrize("volunteers", [False, True])
def test_a_round_is_saved_but_for_its_faulty_rows_and_says_who_goes_to_which_table(volunteers):
    tournament = drawn(pairs=16, tables=6)
    page = Clerk(tournament, volunteers).send(
        {
            "T1": (" 3 10", "− 40"),
            "T8": {"won_1": "on"},
            "T4": ("30O", "<i>"),
            "T5": ("300", ""),
            "T2": {"won_0": "on", "won_1": "on"},
        }
    )
    assert [(it.points, it.winner) for it in tournament.games.filter(state="final")] == [([310, -40], 0), ([], 1)]
    assert titles(page.context["called"]) == [(1, "T3 vs. T14"), (2, "T6 vs. T11")]
    assert [row.game.table_number for row in page.context["rows"]] == [1, 2, 3, 4, 5, 6, None]
    assert [row.refusals[0][:14] for row in page.context["rows"] if row.refusals] == [
        "A score is a w",
        "Give both side",
        "Only one side ",
    ]
    assert 'value="30O"' in page.text
    assert "<i>" not in page.text
    assert ("Director's desk" in page.text) != volunteers
    assert "no-store" in page["Cache-Control"]
    assert page["Referrer-Policy"] == "same-origin"


def test_an_outsider_and_an_ended_link_neither_see_nor_change_anything(client):
    tournament = drawn()
    game, outsider, former = win(tournament, "T1"), Clerk(tournament), Clerk(tournament, volunteers=True)
    outsider.client = client_for(member("Zed"))
    directing.set_volunteers(tournament.host, tournament, False)
    for clerk in outsider, former:
        tries = clerk.open(), clerk.send({"T2": (1, 2)}), clerk.correct("reopen", game, reason="Mine")
        assert {response.status_code for response in tries} == {403}
    assert client.get(outsider.url).url.startswith(reverse("account_login"))
    assert at_tables(tournament) == {2: "T2 T3"}
    assert Clerk(hosted()).open().status_code == 404


def test_asking_for_news_saves_nothing_and_keeps_a_row_that_someone_else_has_entered_meanwhile():
    tournament = drawn(pairs=8)
    clerk = Clerk(tournament, volunteers=True)
    seen, half = clerk.open().context["round"].version(), {"T8": ("120", "3"), "T5": ("250", "1")}
    half["T2"] = {"score_0": "x", "fault": "Not a score."}
    assert clerk.send(half, look=1, seen=seen).status_code == 204
    win(tournament, "T1")
    page = clerk.send(half, look=1, seen=seen)
    assert typed(page) == {"T1 vs. T8": ["120", "3"], "T4 vs. T5": ["250", "1"], "T2 vs. T7": ["x"]}
    assert "Not a score." in page.text
    assert (page.text.count("Entered already"), at_tables(tournament)) == (1, {1: "T2 T7", 2: "T4 T5"})
    assert "another result already" in clerk.send({"T8": ("120", "300")}).text


def test_a_score_that_a_table_sent_is_accepted_as_it_was_shown_and_alone():
    tournament = drawn(rules="jjd")
    sent = tournament.games.filter(table_number=1)
    sent.update(state="disputed", report={"points": [300, -20], "winner": 1, "side": 0})
    clerk = Clerk(tournament)
    page = clerk.open()
    assert all(words in page.text for words in ("Disputed", "T1 300, T4 −20. T4 won."))
    sent.update(report={"points": [0, 500], "winner": 1, "side": 1})
    page = clerk.send({"T2": ("300", "2")}, accept=page.context["rows"][0].acceptance())
    assert list(sent.values_list("points", "winner")) == [([300, -20], 1)]
    assert (typed(page), at_tables(tournament)) == ({"T2 vs. T3": ["300", "2"]}, {2: "T2 T3"})


@pytest.mark.parametrize(("name", "table_one"), [("change", "T4 T2"), ("reopen", "T1 T4")])
def test_a_correction_needs_a_reason_and_says_what_it_stops_before_it_does(name, table_one):
    tournament = drawn()
    game, clerk = win(tournament, "T2", "T1"), Clerk(tournament, volunteers=True)
    assert list(clerk.correct(name, game, won_1="on").context["form"].errors) == ["reason"]
    asked = clerk.correct(name, game, won_1="on", reason="Slip")
    assert "This stops the game at table 1." in asked.text
    assert at_tables(tournament) == {1: "T1 T2"}
    assert "confirm again" in clerk.correct(name, game, won_1="on", reason="Slip", undoing=game.pk).text
    done = clerk.correct(name, game, won_1="on", reason="Slip", undoing=asked.context["form"]["undoing"].value())
    assert at_tables(tournament) == {1: table_one}
    assert f"Table 1: {table_one.replace(' ', ' vs. ')}." in done.text


def test_a_score_for_a_game_that_has_been_undone_is_refused_in_words():
    assert "no longer part" in Clerk(drawn()).send(**{"999999999999-won_0": "on"}).text


def test_an_arenas_game_can_be_left_unfinished_only_after_the_bell(timeline):
    tournament = drawn("arena", pairs=2, minutes=10)
    clerk, game = Clerk(tournament), tournament.games.get()
    early = clerk.send(unfinished=game.pk).text
    assert "outlasts an arena" in early
    assert "Not finished" not in early
    timeline.traveller.shift(timedelta(minutes=10))
    assert "Not finished" in clerk.open().text
    assert clerk.send(unfinished=game.pk).context["tournament"].status == Status.FINISHED
    assert tournament.games.get().outcome == Outcome.VOID


def test_finished_games_are_paged_and_found_by_name_in_as_many_queries_as_a_few():
    counts = []
    for tournament in drawn(pairs=4), drawn("swiss", pairs=34, tables=8):
        results.enter_round(tournament.host, tournament, {it.pk: Result(winner=0) for it in tournament.games.all()})
        clerk = Clerk(tournament)
        with CaptureQueriesContext(connection) as queries:
            page = clerk.open()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert [len(it.context["finished"]) for it in (page, clerk.open(page=2), clerk.open(name="b34"))] == [16, 1, 1]
