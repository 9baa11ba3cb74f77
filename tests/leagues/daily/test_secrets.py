"""Nothing of an open day shows: two pasts with other cards and another line, but the same matchpoints, look alike."""

import re

from django.db import transaction
from django.test import Client
from django.urls import reverse

from games.players.accounts.tokens import create_token
from games.tables.models import Table
from games.tables.storage.store import load
from leagues.daily.models import DailyDeal
from leagues.daily.playing import play_today
from tests.games.tables.builders import client_for, member
from tests.leagues.daily.days import finished, marks, play
from tests.leagues.seasons.results.test_duplicate_secrets import TOKENS, addresses_about

# The player who has yet to finish walks every route. To save time, staff and a stranger walk those about games.
ABOUT_GAMES = re.compile(r"/$|/(daily|games|members|staff|admin|api/v1/tables)/|/tables/[^/]+/$")


def addresses(watched, mark):
    player = watched.player
    about = {"day": {watched.deal_id}, "username": {player.username}, "player_id": {player.pk}}
    yield from addresses_about(about | dict.fromkeys(("table_id", "game_id"), (watched.table_id,)))
    yield from (reverse(name, args=[mark.table_id]) for name in ("table", "replay-record", "api:get_table"))
    yield from (watched.get_absolute_url(), "/daily/?board=week", f"/games/?player={player}")
    yield reverse("admin:tables_table_change", args=[watched.table_id])
    yield reverse("admin:players_player_delete", args=[player.pk])
    yield from (f"/admin/players/player/?daily_attempts__{lookup}=5" for lookup in ("deal__seed__gt", "margins__0__gt"))


def test_no_route_tells_of_an_open_days_cards_seed_margins_or_lines(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"downloads": "999/hour"}
    watched, mark, client = play_today(member("Ann")), marks()[0], Client()
    play_today(playing := member("Bob"))
    finished(member("Cat"))
    watched.deal.attempts.filter(margins__isnull=False).update(margins=[-999, 999, -999, 999])
    staff = member("Sam", is_staff=True, is_superuser=True)
    keys = [(client_for(viewer).cookies, create_token(viewer, "test")) for viewer in (playing, staff)]
    keys.append((Client().cookies, ""))
    urls = list(addresses(watched, mark))

    def seen_after(seed, bid):
        pages = {}
        with transaction.atomic():
            DailyDeal.objects.update(seed=seed)
            Table.objects.update(seed=seed)
            margins, winner = play(watched, bid).margins, load(watched.table_id).winner
            for viewer, (client.cookies, token) in enumerate(keys):
                for url in filter(ABOUT_GAMES.match, urls) if viewer else urls:
                    for htmx in ("", "true") if url.startswith("/daily/2") else ("",):
                        response = client.get(url, headers={"Authorization": f"Bearer {token}", "HX-Request": htmx})
                        text = response.getvalue().decode()
                        assert seed not in text, url
                        pages[viewer, url, htmx] = response.status_code, TOKENS.sub("", text)
            transaction.set_rollback(True)
        return margins, winner, pages

    (*one_result, one), (*other_result, other) = seen_after("a1" * 32, 1), seen_after("b2" * 32, 11)
    assert all(first != second for first, second in zip(one_result, other_result, strict=True))
    assert [status for status, _text in one.values()].count(200) > 40
    for page in one:
        assert one[page] == other[page], page


def test_only_its_player_can_open_a_socket_to_an_open_days_table(sockets):
    watched, mark = play_today(ann := member("Ann")), marks()[0]
    play(watched), play_today(bob := member("Bob"))
    assert sockets.open(f"/ws/tables/{watched.table_id}", client_for(ann))
    for viewer in None, bob, member("Sam", is_staff=True, is_superuser=True):
        for attempt in watched, mark:
            assert sockets.connect(f"/ws/tables/{attempt.table_id}", client_for(viewer)) is None
