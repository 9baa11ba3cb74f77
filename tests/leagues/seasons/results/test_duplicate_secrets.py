"""Nothing of an open duplicate round shows: two pasts that differ only in one table's play give the same pages."""

import re
from itertools import product

from django.db import transaction
from django.test import Client
from django.urls import reverse

from games.players.accounts.tokens import create_token
from leagues.seasons import nightly
from leagues.seasons.results.calendars import calendar_token
from tests.games.tables.builders import act, client_for
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import notices, words
from tests.spadesite.test_routes import patterns

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
TOKENS = re.compile(r"\b[a-zA-Z0-9]{64}\b")  # against forgery, and different on each page


def addresses_about(about):
    """Every route whose parameters all have values in `about`."""
    for name, address, _view in patterns():
        names = _PARAMETER.findall(address)
        is_wanted = "^" not in address and not name.startswith(("admin:", "account_", "healthz", "metrics"))
        for values in product(*(about.get(each, ()) for each in names)) if is_wanted else ():
            yield "/" + _PARAMETER.sub("{}", address).format(*values) + ("?timeout=0" if name == "api:wait" else "")


def addresses(season, fixture, viewer):
    """Every route that can be about this season, this game or someone who played in it."""
    player = a.players_at(fixture)[0]
    about = {
        "pk": {season.pk, fixture.pk},
        "slug": {season.league.slug},
        "table_id": {fixture.table_id},
        "username": {player.username},
        "player_id": {player.pk},
        "token": {calendar_token(viewer)},
    }
    yield from addresses_about(about)
    yield from (f"{reverse('replays')}?{query}" for query in (f"league={season.league.slug}", f"player={player}"))
    yield from (reverse("league-step", args=[step, fixture.pk]) for step in ("correct", "restore"))
    if viewer.is_staff:
        yield reverse("admin:seasons_fixture_changelist")
        yield reverse("admin:seasons_fixture_change", args=[fixture.pk])


def test_no_route_tells_how_a_finished_table_did_while_its_round_is_open(timeline, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"downloads": "999/hour"}
    season = a.running(6, duplicate_hands=1)
    watched, finished, unplayed = a.unplayed(season)
    a.play(finished)
    table, client = a.seat(watched), Client()
    viewers = [a.players_at(finished)[0], a.players_at(unplayed)[0], a.person(is_staff=True)]
    keys = {viewer: (client_for(viewer).cookies, create_token(viewer, "test")) for viewer in viewers}

    def seen_after(*bids):
        pages = {}
        with transaction.atomic():
            act(table, ", ".join(f"look, bid {bid}" for bid in bids))
            winner = a.play(watched).winner
            nightly.keep_up(season)
            for viewer, (client.cookies, token) in keys.items():
                for url in addresses(season, watched, viewer):
                    response = client.get(url, headers={"Authorization": f"Bearer {token}"})
                    pages[viewer, url] = response.status_code, TOKENS.sub("", response.getvalue().decode())
            transaction.set_rollback(True)
        watched.refresh_from_db()
        return winner, pages

    (one_winner, one), (other_winner, other) = seen_after(12, 1, 1, 1), seen_after(1, 12, 1, 1)
    assert one_winner != other_winner
    assert [status for status, _text in one.values()].count(200) > 100
    for page in one:
        assert one[page] == other[page], page


def test_each_deals_matchpoints_are_shown_once_the_round_has_closed(db):
    season = a.running(4, duplicate_hands=2, rules={})
    bold, plain = a.unplayed(season)
    table = a.seat(bold)
    act(table, "look, bid 13")
    a.play(bold)
    assert "Matchpoints" not in words(None, bold)
    assert not any(row.played for row in a.rows_of(season))

    a.play(plain)
    first_deal = ["0 of 1", "1 of 1"] if table.to_act % 2 == 0 else ["1 of 1", "0 of 1"]
    shown = words(None, bold).partition("Matchpoints")[2]
    assert re.findall(r"[\d.]+ of 1", shown)[:2] == first_deal
    assert len(re.findall(r"[\d.]+ of 1", shown)) == 4
    assert f"({bold.margins[0]:+})".replace("-", "\N{MINUS SIGN}") in shown
    shares = [f"{row.entry} {row.line.percentage:.1f}%" for row in a.rows_of(season)]
    (told,) = notices(a.players_at(bold)[0], "%")
    assert sum(share in told for share in shares) == 2
    assert told.endswith(season.league.log.filter(url=bold.get_absolute_url()).first().text)
