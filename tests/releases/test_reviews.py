"""0.1.review.json is a game with a look out of turn, a blind nil and passes, as release 0.1 reviewed it.

That release stored the same review for the table and for its uploaded record. Never write the file again.
"""

import json
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone

from games.replays.models import Review, Upload
from tests.games.tables.builders import act, guests, run_due, table_of

pytestmark = pytest.mark.django_db

STORED = json.loads(Path(__file__).with_name("0.1.review.json").read_text())


def played_again():
    table = table_of(*guests(), seed=STORED["seed"], **STORED["record"]["rules"])
    for hand in STORED["record"]["hands"]:
        act(run_due(table), ",".join(hand["actions"]))
    return table


def uploaded():
    return Upload.objects.create(record=json.dumps(STORED["record"]))


@pytest.mark.parametrize(
    ("make", "field", "page"), [(played_again, "table_id", "replay"), (uploaded, "upload_id", "upload")]
)
def test_a_review_stored_by_the_release_opens_with_the_same_mistakes(client, make, field, page):
    game = make()
    Review.objects.create(**{field: game.id}, **STORED["review"], finished_at=timezone.now())
    url = reverse(f"{page}-review", args=[game.id])
    shown, then = [spot.mistake for spot in client.get(url).context["report"].spots], STORED["mistakes_shown"]
    assert [{key: getattr(mistake, key) for key in then[0]} for mistake in shown] == then

    replay = client.get(url.removesuffix("review/"), {"at": shown[0].at + 1})
    assert shown[0].better in replay.text
