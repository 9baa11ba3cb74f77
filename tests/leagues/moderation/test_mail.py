from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.urls import reverse

from games.players import outbox
from games.players.models import Player
from leagues.moderation import decisions
from leagues.moderation.models import Decision
from tests.games.tables.builders import client_for, member


@pytest.mark.parametrize("measure", ["warn", "ban", "unban"])
def test_a_measure_and_its_e_mail_are_stored_together_or_not_at_all(db, settings, measure):
    bob, sam = member("Bob"), member("Sam", is_staff=True)
    staff = client_for(sam)
    if measure == "unban":
        decisions.ban(sam, bob, "Earlier", None)
    settings.EMAIL_BACKEND = "games.players.outbox.OutboxBackend"

    def take_it():
        return staff.post(reverse(f"staff-{measure}", args=[bob.pk]), {"reason": "Rude", "length": "7"}).status_code

    def stored():
        return Decision.objects.count(), bob.notices.count(), Player.objects.get(pk=bob.pk).is_banned

    before = stored()
    with patch.object(outbox.OutboxBackend, "send_messages", side_effect=OperationalError("connection lost")):
        assert take_it() == 503
    assert stored() == before
    assert take_it() == 302
    assert [(email.to, "Rude" in email.message) for email in outbox.waiting()] == [([bob.email], True)]
