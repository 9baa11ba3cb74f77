import json
import re
from datetime import timedelta
from random import Random

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games.bots.levels import prepare
from games.bots.search import assessing, loading
from games.engine.records.record import FORMAT
from games.replays import tasks
from games.replays.models import Review
from games.replays.review import work
from games.replays.review.findings import Finding, decisions, estimates, mistakes
from games.replays.review.report import note
from games.replays.timeline import moments_of_record
from games.tables.models import Table
from games.tables.terms import DUPLICATE
from spadesite.celery import app
from tests.games.replays.games import end, moments, play_at_random, upload
from tests.games.tables.builders import act, guests, table_of

pytestmark = pytest.mark.django_db

# Seat 0 bids nil with the game at stake and, last to play, takes the first trick with the ace when the two would do.
BLUNDER = {
    "format": FORMAT,
    "start": {"totals": [400, 400]},
    "players": ["<i>Ann", "Bob", "Cat", "Dan"],
    "hands": [
        {
            "dealer": 0,
            "deal": [
                "AH 2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D 5D",
                "KH 6H 7H AC 6C 7C KD 6D 7D 2S 3S 4S JS",
                "8H 9H KC QC 8C AD QD 8D AS KS QS 5S 6S",
                "QH JH TH JC TC 9C JD TD 9D 7S 8S 9S TS",
            ],
            "actions": [
                "1 bid 3",
                "2 bid 6",
                "3 bid 2",
                "0 bid nil",
                "1 play KH",
                "2 play 8H",
                "3 play TH",
                "0 play AH",
            ],
        }
    ],
}


@pytest.fixture(scope="module", autouse=True)
def _kernel():
    prepare("expert")


@pytest.fixture
def one_decision_a_spell(monkeypatch):
    monkeypatch.setattr(work, "SPELL_SECONDS", 0)


def ask(client, record=BLUNDER):
    url = upload(client, json.dumps(record)).url
    assert client.post(url + "review/").url == url + "review/"
    return url


def finish():
    while work.work_a_spell():
        pass


def test_a_review_finds_a_planted_blunder_and_links_to_it(client):
    url = ask(client)
    finish()

    worst = mistakes(work.findings_of(Review.objects.get()))[0]
    assert worst.at == 8
    assert worst.better in ("play 2H", "play 3H", "play 4H", "play 5H")
    assert worst.gain > 0.3
    page = client.get(url + "review/").text
    assert f'href="{url}?at=7&amp;seat=0"' in page
    assert re.search(r"should <b>play the \d of hearts</b>, not the ace of hearts", page)
    assert re.search(r"&lt;i&gt;Ann is on nil, and the \d of hearts cannot win this book. With .*, not 0\.", page)
    assert "<i>" not in page
    assert "ace of hearts" not in client.get(url + "review/?seat=1").text


def test_a_review_stored_without_reasons_opens_and_can_be_made_again(client):
    url = ask(client) + "review/"
    old = [[at, 0.5, "", 0.0] for at in range(1, 8)] + [[8, 0.1, "play 2H", 0.4]]
    Review.objects.update(findings=old, judged=8, finished_at=timezone.now())
    page = client.get(url).text
    assert "<b>play the 2 of hearts</b>" in page
    assert "Review it again" in page

    client.post(url)
    finish()
    assert "cannot win this book" in client.get(url).text


def test_a_game_with_rules_that_the_kernel_does_not_play_is_not_reviewed(client, monkeypatch):
    monkeypatch.setattr(work, "unsupported", lambda rules: frozenset({"boston"}))
    url = upload(client, json.dumps(BLUNDER)).url

    assert "cannot yet review a game with these rules" in client.post(url + "review/", follow=True).text
    assert not Review.objects.exists()


def test_the_viewer_notes_a_mistake_except_in_the_view_of_another_seat(client):
    url = ask(client)
    finish()

    def noted(**query):
        return ", not the ace of hearts" in client.get(url, query, headers={"HX-Request": "true"}).text

    assert [noted(at=6), noted(at=7), noted(at=8, seat=0), noted(at=8, seat=1)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("better", "words"), [("bid 2", "<b>bid 2</b>, not nil:"), ("look", "<b>look at the cards</b>, not bid nil:")]
)
def test_a_mistake_repeats_no_verb(better, words):
    assert words in str(note(moments_of_record(BLUNDER), [Finding(4, 0.5, better, 0.2)], 4, None))


def test_a_difference_within_the_noise_is_no_mistake(client, monkeypatch):
    close_call = lambda view, action, rng: assessing.Judgement(0.5, view.legal[0], 0.2, 0.3, False)  # noqa: E731
    monkeypatch.setattr(assessing, "judge_action", close_call)
    url = ask(client)
    finish()
    assert "no clear mistake" in client.get(url + "review/").text


@pytest.mark.parametrize("rules", [{}, {"players": 2, "team_size": 1, "blind_nil": 0}, {"players": 3, "team_size": 1}])
def test_every_bid_and_card_of_a_table_is_judged(client, rules):
    table = table_of(*guests(rules.get("players", 4)), fixed_hands=1, **rules)
    play_at_random(table, Random(1))
    client.post(reverse("replay-review", args=[table.id]))
    finish()

    findings = work.findings_of(Review.objects.get())
    assert [finding.at for finding in findings] == decisions(moments(table))
    assert "<polyline" in client.get(reverse("replay-review", args=[table.id])).text


def test_the_chart_pools_a_round_of_the_table_and_ends_on_the_result():
    table = table_of(*guests(), fixed_hands=1)
    winner = play_at_random(table, Random(1))[-1].winner
    game = moments(table)
    hopes = [0.9, 0.3, 0.9, 0.3]
    *rounds, last = estimates(game, [Finding(at, hopes[game[at].seat]) for at in decisions(game)])
    assert [estimate.chances for estimate in rounds] == [pytest.approx((0.75, 0.25))] * 14
    assert last.chances[winner] == 1


def test_the_chart_has_a_point_after_the_bidding_and_each_trick_when_a_blind_six_silenced_a_partner():
    table = act(table_of(*guests(), fixed_hands=1, blind_six=True), "bid blind-6")
    play_at_random(table, Random(1))
    game = moments(table)
    hands = [game[point.at].state.game.hand for point in estimates(game, [Finding(at, 0.5) for at in decisions(game)])]
    assert hands[0].bids[2] is None
    assert [(hand.phase, len(hand.plays)) for hand in hands[:13]] == [("playing", 4 * trick) for trick in range(13)]
    assert [hand.phase for hand in hands[13:]] == ["finished"] * 2  # the last trick, and the result


def test_asking_again_starts_nothing_new(client, queue):
    url = ask(client)
    client.post(url + "review/")
    assert len(queue) == 1
    while queue:
        app.tasks[queue.popleft()[0]]()
    client.post(url + "review/")
    assert not queue
    assert Review.objects.get().judged == 8


def test_the_page_shows_progress_and_then_reloads(client, one_decision_a_spell):
    url = ask(client) + "review/"
    tasks.review()
    assert "1 of 8" in client.get(url, headers={"HX-Request": "true"}).text
    finish()
    assert client.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_reviews_take_turns(client, one_decision_a_spell):
    ask(client), ask(client)
    for _ in range(4):
        work.work_a_spell()
    assert [review.judged for review in Review.objects.all()] == [2, 2]


def test_one_spell_runs_at_a_time_and_a_dead_workers_claim_runs_out(client):
    ask(client), ask(client)
    held = Review.objects.filter(pk=Review.objects.first().pk)
    held.update(is_claimed=True, worked_at=timezone.now())
    assert not work.work_a_spell()

    held.update(worked_at=timezone.now() - work.CLAIM_LASTS - timedelta(seconds=1))
    finish()
    assert not Review.objects.filter(finished_at=None).exists()


def test_a_review_waits_for_the_kernel_without_holding_a_worker(client, monkeypatch):
    ask(client)
    monkeypatch.setattr(loading, "is_ready", lambda: False)
    assert not work.work_a_spell()
    assert Review.objects.get().judged == 0


def test_a_failed_search_is_skipped_and_owned_up_to(client, monkeypatch):
    monkeypatch.setattr(assessing, "judge_action", lambda *arguments: 1 / 0)
    url = ask(client)
    finish()
    assert "8 decisions could not be judged" in client.get(url + "review/").text


def test_beat_asks_for_reviews_on_their_own_queue_which_a_plain_worker_takes():
    name = settings.CELERY_BEAT_SCHEDULE["reviews"]["task"]
    queues = [app.amqp.router.route({}, task)["queue"].name for task in (name, "games.tables.tasks.advance")]
    assert queues == ["reviews", "celery"]
    assert set(app.amqp.queues.consume_from) >= set(queues)


def test_a_game_without_a_decision_has_nothing_to_review(client):
    table = end(table_of(*guests()))
    response = client.post(reverse("replay-review", args=[table.id]), follow=True)
    assert response.redirect_chain == [(reverse("replay", args=[table.id]), 302)]
    assert "nothing to review" in response.text


@pytest.mark.parametrize("name", ["replay-review", "replay-play"])
def test_a_table_whose_secrets_are_not_released_is_out_of_reach(client, name):
    live, held = table_of(*guests()), end(table_of(*guests(), terms=DUPLICATE))
    for table in live, held:
        assert client.post(reverse(name, args=[table.id]), {"at": 0, "seat": 0}).status_code == 403
        assert client.get(reverse("replay-review", args=[table.id])).status_code == 403
    assert (Review.objects.count(), Table.objects.count()) == (0, 2)
