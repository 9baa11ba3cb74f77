"""A division holds 128 entries, whichever way they come."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.live.refusals import Refused
from leagues.seasons import setup
from leagues.seasons.entries import entering, importing
from leagues.seasons.models import EntryStatus
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import everything, form_in
from tests.leagues.seasons.crowds import roster_of

pytestmark = pytest.mark.django_db


def preview(season, pairs):
    lines = ["name,email,team", *(f"{row.name},{row.email},{row.team}" for row in roster_of(2 * pairs))]
    upload = {"file": SimpleUploadedFile("roster.csv", "\n".join(lines).encode())}
    return client_for(a.organiser_of(season)).post(reverse("season-roster", args=[season.pk]), upload).text


def with_roster(pairs, **options):
    season = a.season_of(0, **options)
    importing.import_roster(a.organiser_of(season), season, roster_of(2 * pairs))
    return season


def test_the_preview_refuses_a_roster_that_does_not_fit():
    shown = preview(a.season_of(1), 128)
    assert "A division holds 128 entries, so there is room for 127 of these 128" in words_in(shown)
    assert "rows" not in form_in(shown)


@pytest.mark.parametrize(("pairs", "options"), [(128, {}), (129, {"cap": 128}), (129, {"divisions": ["A", "B"]})])
def test_the_preview_takes_a_roster_that_fits_or_can_wait(pairs, options):
    assert f"{pairs} entries were read" in preview(a.season_of(0, **options), pairs)


def test_an_organiser_cannot_add_to_a_full_division():
    with pytest.raises(Refused, match="Main is full: a division holds 128"):
        a.enter(with_roster(128))


def test_divisions_cannot_be_merged_into_one_that_is_too_large():
    season = with_roster(129, divisions=["A", "B"])
    before = everything()
    with pytest.raises(Refused, match="129 entries in A"):
        setup.change_season(a.organiser_of(season), season, ["A"])
    assert everything() == before


def test_the_waiting_list_moves_up_as_far_as_there_is_room_and_never_stops_a_withdrawal():
    season = with_roster(130, cap=127)
    waiting = season.entries.filter(status=EntryStatus.WAITING)
    season.cap = None
    setup.change_season(a.organiser_of(season), season, ["Main"])
    assert [entry.team for entry in waiting.all()] == ["Team 128", "Team 129"]
    entering.withdraw(None, season.entries.first(), "Moved away")
    assert [entry.team for entry in waiting.all()] == ["Team 129"]
