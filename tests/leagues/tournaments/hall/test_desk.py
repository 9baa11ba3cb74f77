import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.tournaments.hall import entries
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.pages.desk import STEPS
from leagues.tournaments.models import Status, Tournament
from leagues.tournaments.queries import entries_of, log_of
from tests.games.tables.builders import PASSWORD, client_for, member
from tests.leagues.tournaments.builders import hosted, team
from tests.leagues.tournaments.hall.halls import at_tables, drawn, hall, last_game_of, win

pytestmark = pytest.mark.django_db

NEW = reverse("new-hall")


def step(tournament, name, *pk, **data):
    return client_for(tournament.host).post(reverse("hall-step", args=[tournament.pk, name, *pk]), data, follow=True)


def desk(tournament):
    return client_for(tournament.host).get(reverse("hall-desk", args=[tournament.pk]))


def names(tournament):
    return [entry.name for entry in entries_of(tournament).values()]


def as_shown(response, **changes):
    form = response.context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, False, "")} | changes


def test_a_visitor_registers_comes_back_and_one_press_twice_makes_one_hall(client):
    assert f"{reverse('account_signup')}?next={NEW}" in client.get(NEW).text
    newcomer = {"username": "Dee", "email": "dee@example.org", "password1": PASSWORD, "password2": PASSWORD}
    form = client.post(reverse("account_signup"), newcomer | {"next": NEW}, follow=True)
    chosen = as_shown(form, hall_tables=6, minutes=0, seeding="hand", renege_penalty="set", rounds=0)
    landings = {client.post(NEW, chosen).url for _press in range(2)}
    made = Tournament.objects.get()
    assert landings == {reverse("hall-desk", args=[made.pk])}
    assert (made.hall_tables, made.minutes, made.seeding, made.renege_penalty) == (6, 0, "hand", "set")
    made.entries.create()
    assert client.post(NEW, chosen).url not in landings  # its director is starting over


def test_a_hall_with_no_tables_is_refused_and_one_with_no_time_limit_takes_longer():
    client = client_for(member("Dee"))
    refused = client.post(NEW, as_shown(client.get(NEW), hall_tables=0, name="Reunion", rounds=0))
    assert (list(refused.context["form"].errors), 'value="Reunion"' in refused.text) == (["hall_tables"], True)
    assert "16 players it takes about 25 minutes" in client.get(NEW, {"minutes": 5}).text
    assert "takes about 1 hour 30 minutes" in client.get(NEW, {"minutes": 0, "max_hands": 10, "target": 1000}).text


def test_only_its_director_reaches_the_desk_and_only_a_hall_has_one(client):
    tournament, outsider = drawn(), client_for(member("Zed"))
    lines, entry = log_of(tournament).count(), team(tournament, "T1").pk
    for name in STEPS:
        url = reverse("hall-step", args=[tournament.pk, name, entry])
        assert outsider.post(url, {"one": "Zed", "count": 3, "minutes": 5}).status_code == 403
    assert outsider.get(url := reverse("hall-desk", args=[tournament.pk])).status_code == 403
    assert client.get(url).url.startswith(reverse("account_login"))
    assert log_of(tournament).count() == lines
    assert desk(hosted()).status_code == 404


def test_the_hosts_controls_lead_to_the_desk_and_the_online_steps_say_no():
    tournament = hall()
    client, at_the_desk = client_for(tournament.host), reverse("hall-desk", args=[tournament.pk])
    assert client.get(reverse("tournament-host", args=[tournament.pk])).url == at_the_desk
    for name in "start", "swap", "remove", "result":
        refused = client.post(reverse("tournament-host-step", args=[tournament.pk, name, team(tournament, "T1").pk]))
        assert (refused.status_code, "played online" in refused.text) == (404, True)
    client.post(
        reverse("tournament-host-step", args=[tournament.pk, "seeds"]), {f"seed-{team(tournament, 'T4').pk}": 1}
    )
    step(tournament, "draw")
    assert at_tables(tournament)[1] == "T4 T3"
    assert client.post(reverse("tournament-host-step", args=[tournament.pk, "cancel"])).url == at_the_desk
    assert "Add a walk-in" not in desk(tournament).text


def test_a_walk_in_is_added_once_as_text_and_a_refusal_keeps_what_was_typed():
    tournament = hall(pairs=1)
    for _press in range(2):
        page = step(tournament, "walk-in", one="<b>Kim", other="Lee", once="a")
    assert (names(tournament), "<b>Kim" in page.text) == (["T1", "<b>Kim & Lee"], False)
    again = step(tournament, "walk-in", one="b1", other="a1")
    assert "already" in again.text
    assert 'value="b1"' in again.text
    assert "needs both" in step(tournament, "walk-in", one="Max", team="Owls").text
    assert len(names(tournament)) == 2


def paste(tournament, text):
    client, url = client_for(tournament.host), reverse("hall-sign-up-sheet", args=[tournament.pk])
    before = names(tournament)
    preview = client.post(url, {"text": text}).context["roster"]
    assert names(tournament) == before
    return client.post(url, {"rows": preview.signed_preview}, follow=True)


def test_a_sign_up_sheet_is_previewed_and_then_adds_only_those_who_are_new():
    tournament = hall(pairs=0)
    step(tournament, "walk-in", one="Kim", other="Lee")
    page = paste(tournament, "Lee & Kim\nOwls: Max & Ned\nOlive")
    assert names(tournament) == ["Kim & Lee", "Owls", "Olive"]
    assert "Added 2 entries. On the list already: Lee &amp; Kim" in page.text
    assert client_for(member("Zed")).get(reverse("hall-sign-up-sheet", args=[tournament.pk])).status_code == 403


def test_a_sign_up_sheet_stops_no_game_that_is_at_a_table():
    tournament = drawn()
    assert "as walk-ins" in paste(tournament, "Kim & Lee").text
    assert at_tables(tournament) == {1: "T1 T4", 2: "T2 T3"}


@pytest.mark.parametrize("how", ["walk-in", "names", "bring-back"])
def test_whichever_step_makes_a_late_pair_asks_before_it_stops_a_game(how):
    tournament = hall()
    entries.add(tournament.host, tournament, [Names(["Kim", "Lee"])] * (how == "bring-back"))
    pk = [entry.pk for entry in tournament.entries.all()][4:]
    for absent in pk:
        step(tournament, "no-show", absent)
    step(tournament, "draw")
    if how == "names":
        step(tournament, "walk-in", one="Kim")
        pk = [team(tournament, "Kim").pk]
    asked = step(tournament, how, *pk, one="Kim", other="Lee")
    assert "This stops the game at table 1." in asked.text
    assert at_tables(tournament)[1] == "T1 T4"
    step(tournament, how, *pk, **as_shown(asked))
    assert at_tables(tournament)[1] == "T4 Kim & Lee"


def test_a_partner_is_changed_even_while_someone_waits_alone_too_late_to_be_drawn():
    tournament = drawn("swiss", rounds=2)
    step(tournament, "walk-in", one="Kim")
    win(tournament, "T1", "T2")
    step(tournament, "names", team(tournament, "T2").pk, one="A2", other="Max")
    assert names(tournament) == ["T1", "A2 & Max", "T3", "T4", "Kim"]


def test_a_no_show_after_the_draw_is_told_which_game_it_forfeits():
    tournament = drawn()
    url = reverse("hall-step", args=[tournament.pk, "no-show", team(tournament, "T3").pk])
    assert "T3 will forfeit the game at table 2" in client_for(tournament.host).get(url).text
    step(tournament, "no-show", team(tournament, "T3").pk)
    assert at_tables(tournament) == {1: "T1 T4"}
    assert "reopen it" in step(tournament, "bring-back", team(tournament, "T3").pk).text


def test_the_draw_says_who_has_no_partner_and_no_clock_runs_before_it():
    tournament = hall()
    step(tournament, "walk-in", one="Kim")
    assert "Kim has no partner" in step(tournament, "draw").text
    for name in "time", "clock":
        assert "No clock is running" in step(tournament, name, minutes=5).text
    tournament.refresh_from_db()
    assert (tournament.status, tournament.lost.total_seconds()) == (Status.OPEN, 0)


def test_more_tables_and_the_end_of_a_pause_seat_games_at_once_and_the_clock_can_start_again(timeline):
    tournament = drawn(pairs=8, tables=1)
    step(tournament, "tables", count=2)
    step(tournament, "pause")
    win(tournament, "T1")
    assert at_tables(tournament) == {2: "T4 T5"}
    step(tournament, "resume")
    assert at_tables(tournament)[1] == "T2 T7"
    was = last_game_of(tournament, "T2").deadline
    timeline.traveller.shift(600)
    step(tournament, "clock")
    assert (last_game_of(tournament, "T2").deadline - was).total_seconds() == 600


def test_the_volunteers_link_is_one_that_phones_can_reach_until_it_is_ended(client, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://192.0.2.7:8000", ["*"]
    tournament = drawn()
    step(tournament, "volunteers")
    page = client_for(tournament.host).get(reverse("hall-desk", args=[tournament.pk]), HTTP_HOST="127.0.0.1:8000")
    link = page.context["link"]
    assert link.startswith(settings.SITE_URL)
    assert "qr-code" in page.text
    assert client.get(link).status_code == 200
    assert link not in step(tournament, "no-volunteers").text
    assert client.get(link).status_code == 403


def test_the_desk_takes_as_many_queries_for_a_large_hall_as_for_a_small_one():
    counts = []
    for tournament in drawn(pairs=2), drawn(pairs=20, tables=8):
        with CaptureQueriesContext(connection) as queries:
            desk(tournament)
        counts.append(len(queries))
    assert counts[0] == counts[1]
