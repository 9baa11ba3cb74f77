import pytest
from django.core import signing
from django.urls import reverse
from icalendar import Calendar

from leagues.seasons.results.calendars import calendar_token
from tests.games.tables.builders import client_for
from tests.leagues.seasons.builders import person

pytestmark = pytest.mark.django_db


def feed_of(player):
    player.refresh_from_db()
    return reverse("league-calendar", args=[calendar_token(player)])


def reset(player):
    client_for(player).post(reverse("league-calendar-reset"))


def test_an_address_from_the_first_release_works_until_it_is_revoked(client):
    mia = person()
    released = f"/leagues/calendars/{signing.Signer(salt='league-calendar').sign(str(mia.pk))}.ics"
    assert client.get(released).status_code == 200
    reset(mia)
    assert client.get(released).status_code == 404


def test_only_the_newest_address_works_and_nobody_elses_changes(client):
    mia, sam = person(), person()
    addresses = [feed_of(sam), feed_of(mia)]
    for _ in range(2):
        reset(mia)
        addresses.append(feed_of(mia))
    assert [client.get(address).status_code for address in addresses] == [200, 404, 404, 200]
    assert client_for(mia).get("/leagues/").context["feed"].endswith(addresses[-1])
    assert client.get(addresses[2].replace("-1:", "-2:")).status_code == 404


def test_an_empty_feed_has_a_component_that_is_no_event(client):
    (zone,) = Calendar.from_ical(client.get(feed_of(person())).content).subcomponents
    (standard,) = zone.subcomponents
    assert (zone.name, zone["tzid"], standard.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(standard)  # RFC 5545, 3.6.5
