"""What a messenger or a search engine is told. Neither sends a cookie."""

import re
import struct
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.players.models import Player
from games.tables import terms
from games.tables.models import Move
from games.tables.seats import private_links
from leagues.daily.models import DailyDeal, today
from leagues.tournaments import entering
from leagues.tournaments.access import is_listed, listed_for
from leagues.tournaments.models import Tournament
from spadesite.sharing import crawling, previews
from tests.games.replays.games import end
from tests.games.tables.builders import act, client_for, guest, member, table_of
from tests.leagues.seasons.builders import league_of, person
from tests.leagues.tournaments.builders import hosted

pytestmark = pytest.mark.django_db

BOTS = ("easy",) * 3
WHATSAPP = {"User-Agent": "WhatsApp/2.23.20.0 A"}


@pytest.fixture
def messenger():
    return Client(headers=WHATSAPP)


def tags(response):
    assert response.status_code == 200
    found = re.findall(r'<meta (?:name|property)="([^"]+)" content="([^"]*)">', response.text)
    return {name.removeprefix("og:"): unescape(content) for name, content in found}


def says_only(response, preview):
    found = tags(response)
    shown = (found["title"], found["description"], Path(found["image"]).stem, found.get("robots"))
    return shown == (preview.title, preview.description, preview.picture, "noindex, nofollow")


def finished(player, **options):
    return end(act(table_of(player, *BOTS, **options), "look, bid 3"))


def closed_day(days_ago=1):
    return DailyDeal.objects.create(day=today() - timedelta(days=days_ago), closed_at=timezone.now())


def test_each_kind_of_link_has_a_title_and_a_picture_and_fetching_it_changes_nothing(messenger, settings):
    ann, deal = guest("Ann"), closed_day()
    waiting, event = table_of(ann), hosted(starts_at=timezone.now() + timedelta(days=1))
    partner = entering.enter(member("Pat"), event, with_partner=True).invitation
    links = {
        "/how-to-play/": ("Play Spades", "site"),
        "/join/": ("Come and play Spades", "table"),
        f"/tables/{waiting.id}/": ("Ann invites you to play Spades", "table"),
        f"/tables/{table_of(ann, *BOTS).id}/": ("Spades at Ann's table", "table"),
        f"/games/{finished(ann).id}/?at=2": ("Replay: Ann & Pipit vs. Dodo & Puffin", "replay"),
        event.get_absolute_url(): ("Friday Night", "tournament"),
        reverse("tournament-invitation", args=[event.pk, partner]): ("Friday Night", "tournament"),
        "/daily/": ("The daily deal", "daily"),
        deal.get_absolute_url(): (f"The daily deal of {deal.day:%B} {deal.day.day}, {deal.day.year}", "daily"),
    }
    models = (Player, Session, Move, DailyDeal, event.entrants.model)
    before = [model.objects.count() for model in models]

    for link, (title, picture) in links.items():
        assert messenger.head(link).status_code == 200
        found = tags(messenger.get(link))
        assert (found["title"], found["site_name"]) == (title, settings.SITE_NAME)
        assert found["image"] == f"http://testserver/static/app/previews/{picture}.png"
        assert found.get("url") == (None if partner in link else f"http://testserver{link}")
        png = Path(finders.find(f"app/previews/{picture}.png")).read_bytes()
        assert struct.unpack(">II", png[16:24]) == (1200, 630)
        assert len(png) < 100_000

    assert [model.objects.count() for model in models] == before


def test_a_tournaments_name_stays_text_and_its_start_is_in_its_own_zone(messenger):
    name = '"><script>alert(1)</script> & Co'
    event = hosted(name=name, time_zone="America/Chicago")
    Tournament.objects.update(starts_at=datetime(2031, 3, 8, 1, 30, tzinfo=UTC))
    response = messenger.get(event.get_absolute_url())
    assert "<script>alert" not in response.text
    assert tags(response)["title"] == name
    assert tags(response)["description"] == "Spades tournament · Single elimination · Fri, Mar 7, 7:30 PM CST"


def test_a_private_table_or_replay_says_only_what_it_is_even_on_its_own_players_page(messenger):
    ann, no_spectators = member("Ann"), {"columns": {"spectators": False}}
    of_an_event = {"columns": {"event_label": "Secret Club"}}
    links = {
        f"/tables/{table_of(ann, **no_spectators).id}/": previews.TABLE,
        f"/tables/{table_of(ann, *BOTS, **no_spectators).id}/": previews.TABLE,
        f"/tables/{table_of(ann, *BOTS, **of_an_event).id}/": previews.TABLE,
        f"/games/{finished(ann, **no_spectators).id}/": previews.REPLAY,
        f"/games/{finished(ann, **of_an_event).id}/": previews.REPLAY,
        f"/games/{finished(ann, terms=terms.DAILY).id}/": previews.REPLAY,
        f"/games/{table_of(ann, *BOTS).id}/": previews.REPLAY,
    }
    own = client_for(ann, headers=WHATSAPP)
    for link, preview in links.items():
        assert says_only(messenger.get(link), preview), link
        assert says_only(own.get(link), preview), link


def test_a_private_tournament_looks_like_one_that_does_not_exist(messenger):
    host = person("Ora")
    private = [
        hosted(host=host, admission="link"),
        hosted(host=host, admission="league", league=league_of(host, is_public=False)),
        hosted(host=host, is_hidden=True),
        hosted(hall_tables=2),
    ]
    public = hosted()
    assert [event for event in (*private, public) if is_listed(event)] == list(listed_for(None)) == [public]
    assert says_only(messenger.get("/tournaments/nothing/"), previews.TOURNAMENT)
    for event in private:
        assert says_only(messenger.get(event.get_absolute_url()), previews.TOURNAMENT)
        assert says_only(client_for(event.host).get(event.get_absolute_url()), previews.TOURNAMENT)


def test_a_private_seat_link_names_nobody_and_still_works_afterwards(messenger):
    table = table_of(gil := guest("Gil"), *BOTS)
    link = reverse("private-seat", args=[key := private_links.link_key(table, gil), table.id])
    assert messenger.head(link).status_code == 200
    assert says_only(response := messenger.get(link), previews.PRIVATE_SEAT)
    assert not re.search(f"Gil|{key}", response.text.partition("</head>")[0])
    assert client_for(member()).post(link).url == f"/tables/{table.id}/"


def test_a_messenger_is_shown_no_more_than_a_stranger_and_only_at_a_shared_link_is_that_a_200(messenger, client):
    link = f"/tables/{table_of(member('Annabel'), *BOTS, columns={'spectators': False}).id}/"
    assert client.get(link).status_code == 403
    response = messenger.get(link)
    assert "This table has no spectators." in response.text
    assert "Annabel" not in response.text
    assert "no-store" in response["Cache-Control"]
    assert messenger.get("/nothing/").status_code == messenger.post("/tournaments/nothing/").status_code == 404


def test_an_error_page_needs_neither_a_request_nor_a_host_that_is_allowed(client, settings):
    picture = f'content="{settings.SITE_URL}/static/app/previews/site.png"'
    assert picture in render_to_string("500.html")
    response = client.get("/", headers={"Host": "other.invalid"})
    assert (response.status_code, picture in response.text) == (400, True)


def sitemap(client):
    return [urlsplit(address).path for address in re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text)]


def test_the_sitemap_has_only_public_lasting_pages_and_each_may_be_indexed(client):
    host = person("Ora")
    public = [league_of(host), closed_day(), hosted()]
    private = [league_of(host, name="Closed", is_public=False), hosted(admission="link"), hosted(is_hidden=True)]
    Tournament.objects.update(status="finished", ended_at=timezone.now())
    passing = [hosted(), DailyDeal.objects.create(day=today())]

    paths = sitemap(client)

    assert {"/", "/how-to-play/", *(each.get_absolute_url() for each in public)} <= set(paths)
    assert not {each.get_absolute_url() for each in private + passing} & set(paths)
    assert [path for path in paths if "robots" in tags(client.get(path))] == []
    own = client_for(host)
    for path in (private[0].get_absolute_url(), "/games/?before=", "/daily/archive/?page=2", "/settings/"):
        assert tags(own.get(path))["robots"] == "noindex, nofollow"


def test_the_sitemap_keeps_the_latest_of_each_kind(client, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(crawling, "MOST_OF_A_KIND", 2)
    days = [closed_day(days_ago).get_absolute_url() for days_ago in (1, 2, 3)]
    with django_assert_num_queries(3):
        assert [path for path in sitemap(client) if path in days] == days[:2]


def test_robots_are_shown_the_sitemap_and_kept_from_no_link_that_people_share(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert rules.site_maps() == ["http://testserver/sitemap.xml"]
    for path in ("/tables/a/", "/join/", "/tournaments/a/", "/games/a/?at=3", "/daily/", "/static/app/previews/a.png"):
        assert rules.can_fetch("Twitterbot", path)
    assert not rules.can_fetch("Googlebot", "/admin/")
