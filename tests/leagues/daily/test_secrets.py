"""Nothing of an open day shows: two pasts with other cards and another line, but the same matchpoints, look alike."""

import re
from random import Random

from django.db import transaction
from django.test import Client
from django.urls import reverse

from games.bots.levels import prepare
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.players.accounts.tokens import create_token
from games.replays import sources
from games.replays.models import Drill, Review
from games.replays.review.work import work_a_spell
from games.tables.models import By, Kind, Reason, Table
from games.tables.play.ending import adjudicate
from games.tables.state import MoveEntry
from games.tables.storage.store import change, load
from games.tables.terms import DUPLICATE
from leagues.daily.models import SEAT, DailyDeal, today
from leagues.daily.playing import play_today
from tests.games.replays.games import end, made_up_review
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.leagues.daily.days import finished, marks, play
from tests.leagues.seasons.results.test_duplicate_secrets import TOKENS, addresses_about

# The player who has yet to finish walks every route. To save time, staff and a stranger walk those about games.
ABOUT_GAMES = re.compile(r"/$|/(daily|games|members|staff|admin|api/v1/tables)/|/tables/[^/]+/$")
DRILL = 777


def addresses(watched, mark):
    player = watched.player
    about = {"day": {watched.deal_id}, "username": {player.username}, "player_id": {player.pk}, "drill_id": {DRILL}}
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
            made_up_review(watched.table_id, watched.player, Random(bid))
            Drill.objects.update(id=DRILL)
            sources._played.cache_clear()  # it cannot tell the two pasts apart
            assert client_for(watched.player).get(reverse("drill", args=[DRILL])).status_code == 200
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


def test_a_guest_who_finishes_and_registers_can_replay_review_and_drill_the_hands_that_they_were_dealt():
    prepare("expert")
    DailyDeal.objects.create(day=today(), seed="a1" * 32)
    attempt, client = play_today(gil := guest()), client_for(gil)
    replay = reverse("replay", args=[attempt.table_id])
    assert client.get(replay).status_code == 403

    def overbid(draft):
        while (seat := draft.state.to_act) != SEAT:
            draft.add(MoveEntry(Kind.ACTION, By.BOT, seat, text="bid 1"))
        draft.add(MoveEntry(Kind.ACTION, By.PERSON, SEAT, text="bid 10"))

    end(change(attempt.table_id, overbid))
    claim_guest(gil, ann := member("Ann"))
    client = client_for(ann)

    assert f"{replay}review/" in client.get(reverse("coach")).text
    client.post(f"{replay}review/")
    while work_a_spell():
        pass
    assert "You should" in client.get(f"{replay}review/").text
    drill = reverse("drill", args=[Drill.objects.get().pk])
    assert drill in client.get(reverse("coach")).text
    for url in replay, f"{replay}review/", drill:
        page = client.get(url)
        assert page.status_code == 200
        assert "private" in page["Cache-Control"]
        assert not re.search(r"/(check/|play/|record\.json)|moment-link|Play from here", page.text)
    shown = client.get(replay).context["source"].moments()
    assert [moment.state.is_over for moment in shown if moment.action is None] == [False, True]  # one deal, and the end


def test_a_held_replay_opens_for_nobody_else_and_its_record_and_seed_for_nobody():
    attempt, own = finished(ann := member("Ann")), client_for(ann)
    replay = reverse("replay", args=[attempt.table_id])
    assert own.get(replay).status_code == 200
    finished(cat := member("Cat")), play_today(bob := member("Bob"))
    for other in map(client_for, (None, bob, cat, member("Sam", is_staff=True, is_superuser=True))):
        answers = other.get(replay), other.get(f"{replay}review/"), other.post(f"{replay}review/")
        assert [answer.status_code for answer in answers] == [403] * 3
    assert not Review.objects.exists()

    token = {"Authorization": f"Bearer {create_token(ann, 'test')}"}
    answers = (
        own.get(f"{replay}check/"),
        own.get(f"{replay}record.json"),
        own.post(f"{replay}play/", {"at": 0, "seat": 0}),
        own.get(f"/api/v1/tables/{attempt.table_id}/record", headers=token),
    )
    assert [answer.status_code for answer in answers] == [403] * 4
    assert own.get(reverse("download-games")).getvalue() == b""
    assert attempt.deal.seed not in str(data_of(ann))


def test_a_league_table_and_a_try_that_was_called_off_stay_held_from_their_own_player():
    called_off = play_today(ann := member("Ann")).table_id  # she may begin again
    adjudicate(called_off, Reason.UNFINISHED)
    for table_id in called_off, end(table_of(ann, *["easy"] * 3, terms=DUPLICATE)).id:
        assert client_for(ann).get(reverse("replay", args=[table_id])).status_code == 403
