import math
import sqlite3
from datetime import UTC, datetime
from io import BytesIO

import pytest
import time_machine
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from PIL import Image

from games.players.mail import send_email
from games.venue import current, maintenance
from games.venue.branding import site_name
from games.venue.models import Venue
from tests.games.tables.builders import client_for, member, table_of

pytestmark = pytest.mark.django_db


def save(admin, **fields):
    """The form's errors."""
    response = admin.post(admin.get("/admin/venue/venue/").url, fields)
    return {} if response.status_code == 302 else response.context["adminform"].errors


def picture(size=(600, 300), kind="JPEG", **options):
    Image.new("RGB", size, "red").save(content := BytesIO(), kind, **options)
    return content.getvalue()


def test_the_name_is_used_everywhere_and_emptying_it_brings_back_the_setting(admin, client, settings):
    assert not save(admin, name="Bo's\n<Club>", contact="bo@example.com")
    assert "Bo&#x27;s &lt;Club&gt;</title>" in client.get("/").text
    assert "mailto:bo@example.com" in client.get("/").text
    assert "Bo&#x27;s &lt;Club&gt;</a>" in admin.get("/admin/").text
    assert client.get("/manifest.webmanifest").json()["name"] == "Bo's <Club>"
    assert client.get("/api/v1/openapi.json").json()["info"]["title"] == "Bo's <Club>"
    send_email("ann@example.com", "Hello")
    client.post("/accounts/password/reset/", {"email": "nobody@example.com"})
    assert [message.subject[:14] for message in mail.outbox] == ["[Bo's <Club>] "] * 2
    assert mail.outbox[1].body.strip().endswith("Bo's <Club>")
    save(admin, name="")
    assert site_name() == settings.SITE_NAME


def test_another_processs_change_is_read_once_the_copy_is_stale(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(current, "monotonic", lambda: 100)
    current.store(name="Old")
    with django_assert_num_queries(1):
        assert site_name() == site_name() == "Old"
    Venue.objects.update(name="New")
    assert site_name() == "Old"
    monkeypatch.setattr(current, "monotonic", lambda: 100 + current.FRESH_SECONDS)
    assert site_name() == "New"


@pytest.mark.parametrize(("kept", "name"), [(Venue(name="Club"), "Club"), (None, "Spadesite")])
def test_an_error_page_is_served_while_the_database_is_down(client, monkeypatch, kept, name):
    def down(*args):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise OperationalError from cause

    monkeypatch.setattr(current, "_kept", kept)
    monkeypatch.setattr(current, "_fresh_until", -math.inf)
    with connection.execute_wrapper(down):
        response = client.get("/no-such-page/")
    assert (response.status_code, f"{name}</title>" in response.text) == (404, True)


def test_a_banner_shows_from_its_start_until_its_end_at_a_table_too(admin):
    times = {"banner_starts": "2020-01-01T20:00", "banner_ends": "2020-01-01T21:00"}
    assert "must end after" in str(save(admin, banner="x", **times | {"banner_ends": "2020-01-01T20:00"}))
    assert not save(admin, banner="<b>Finals</b>", **times)
    player = member()
    client, table = client_for(player), table_of(player, "easy", "easy", "easy")
    for hour, minute, shown in (19, 59, False), (20, 0, True), (21, 0, False):
        with time_machine.travel(datetime(2020, 1, 1, hour, minute, tzinfo=UTC), tick=False):
            for path in "/about/", f"/tables/{table.id}/":
                assert ("&lt;b&gt;Finals" in client.get(path).text) is shown


def test_a_logo_is_redrawn_cached_kept_and_removed(admin, client):
    assert not save(admin, new_logo=SimpleUploadedFile("logo.jpg", picture(comment="private") + b"<script>"))
    save(admin, name="Club")
    url = current.venue().logo_url
    assert f'src="{url}"' in client.get("/about/").text
    response = client.get(url)
    served = Image.open(BytesIO(response.content))
    assert (served.format, served.size, served.info) == ("PNG", (256, 128), {})
    assert b"<script>" not in response.content
    assert "immutable" in response["Cache-Control"]
    assert client.get("/logo.png?v=old")["Cache-Control"] == "no-cache"
    save(admin, remove_logo="on")
    assert client.get(url).status_code == 404


def test_a_bad_logo_is_refused_with_its_cause(admin):
    for content, cause in (
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole PNG"),
        (picture(kind="PNG")[:200], "not a whole PNG"),
        (picture((8, 8), "TIFF"), "not a whole PNG"),
        (picture((4097, 1)), "over 4096 pixels"),
        (bytes(2 * 1024 * 1024 + 1), "2 MB"),
    ):
        assert cause in str(save(admin, new_logo=SimpleUploadedFile("logo.png", content)))
    assert not current.venue().logo_url


def test_saving_the_name_leaves_the_maintenance_switch_alone(admin):
    maintenance.switch(True)
    save(admin, name="Club")
    assert maintenance.is_on()


def test_staff_without_the_permission_change_nothing():
    staff = client_for(member(is_staff=True))
    for model, row in ("venue", 1), ("maintenance", 1), ("document", "terms"):
        staff.get(f"/admin/venue/{model}/")
        assert staff.post(f"/admin/venue/{model}/{row}/change/", {"maintenance": "on"}).status_code == 403


def test_saving_says_whether_the_banner_shows(admin):
    for times, words in (
        ({}, "The banner is showing."),
        ({"banner_ends": "2020-01-01T21:00"}, "as it ended on Jan 1, 2020, 9:00 PM UTC."),
        ({"banner_starts": "2090-01-01T21:00"}, "will show from Jan 1, 2090"),
    ):
        assert words in admin.post(admin.get("/admin/venue/venue/").url, {"banner": "x", **times}, follow=True).text


def test_a_logo_lost_to_another_fields_error_is_asked_for_again(admin):
    assert "file again" in str(save(admin, contact="bo", new_logo=SimpleUploadedFile("logo.jpg", picture((8, 8)))))
