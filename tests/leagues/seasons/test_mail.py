"""An e-mail and its cause are stored together, or neither is."""

from datetime import timedelta

import pytest
from django.utils import timezone
from post_office.models import Email

from games.players.models import Notice
from leagues.seasons import nightly, setup, stopping
from leagues.seasons.entries import entering, importing, invitations
from leagues.seasons.models import Member
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging, reminders, rounds
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import everything
from tests.leagues.seasons.crowds import roster_of


class DiskFull(Exception):
    pass


def tomorrow():
    return timezone.now() + timedelta(days=1)


CAUSES = {
    "organiser": lambda actor, season, fixture: setup.save_league(actor, season.league, [a.players_at(fixture)[0]]),
    "roster": lambda actor, season, fixture: importing.import_roster(actor, season, roster_of(2)),
    "invitation": lambda actor, season, fixture: invitations.replace_member(
        actor, season.members.first(), Member(email="kim@example.org"), "Moved away"
    ),
    "withdrawal": lambda actor, season, fixture: entering.withdraw(actor, season.entries.first(), "Moved away"),
    "publishing": lambda actor, season, fixture: a.publish(season),
    "dates": lambda actor, season, fixture: rounds.set_dates(
        actor, fixture.round, season.starts_on, season.ends_on, None, "Holidays"
    ),
    "proposal": lambda actor, season, fixture: arranging.propose(a.players_at(fixture)[0], fixture, tomorrow()),
    "result": lambda actor, season, fixture: recording.report(a.players_at(fixture)[0], fixture, [500, 300]),
    "reminder": lambda actor, season, fixture: reminders.send_reminders(),
    "night": lambda actor, season, fixture: nightly.keep_up(season),
    "back to entries": lambda actor, season, fixture: stopping.back_to_entries(actor, season, "Wrong rules"),
    "next season": lambda actor, season, fixture: setup.next_season(actor, season, "Autumn", *[season.ends_on] * 2),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_what_cannot_store_its_mail_does_not_happen(db, cause, settings, monkeypatch, time_machine):
    season = a.running(2, "double-round-robin")
    (fixture,) = a.unplayed(season)
    actor = a.organiser_of(season)
    if cause == "next season":
        a.finish(season)
    time_machine.move_to(fixture.round.deadline - timedelta(days=0 if cause == "night" else 1.5))
    settings.EMAIL_BACKEND = "games.players.outbox.OutboxBackend"
    before = everything(), Notice.objects.count()

    def refuse(*arguments, **options):
        raise DiskFull

    with monkeypatch.context() as patch:
        patch.setattr("games.players.outbox.create", refuse)
        with pytest.raises(DiskFull):
            CAUSES[cause](actor, season, fixture)
    assert (everything(), Notice.objects.count()) == before

    CAUSES[cause](actor, season, fixture)
    assert Email.objects.exists()  # and nothing has been committed yet
