import re
from datetime import timedelta

import pytest
from django.urls import resolve

from games.venue import current
from games.venue.models import Document, Topic
from spadesite.hosting import documents

pytestmark = pytest.mark.django_db


def edit(admin, text, **fields):
    admin.get("/admin/venue/document/")
    return admin.post("/admin/venue/document/terms/change/", {"text": text, **fields})


@pytest.mark.parametrize("topic", Topic.values)
def test_a_default_page_has_every_blank_filled_and_no_dead_link(client, topic):
    text = client.get(f"/{topic}/").context["text"]
    assert "Spadesite" in text
    assert "{" not in text
    assert [resolve(path) for path in re.findall(r'href="([^"]+)"', text)]


def test_the_privacy_page_follows_the_code_and_the_settings(client, settings, monkeypatch):
    settings.GOOGLE_SIGN_IN = False
    before = client.get("/privacy/").text
    assert "not visited for 90 days" in before
    assert "Google" not in before
    settings.GOOGLE_SIGN_IN = True
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guests-address": "5/2 hours"}
    monkeypatch.setattr(documents, "GUEST_LIFE", timedelta(days=1))
    after = client.get("/privacy/").text
    assert [words for words in ("not visited for 1 day ", "Google", "up to 120 minutes") if words not in after] == []


def test_the_privacy_page_names_every_cookie_that_a_new_member_is_given(client):
    client.get("/accounts/signup/")
    passwords = dict.fromkeys(["password1", "password2"], "ten of hearts")
    client.post("/accounts/signup/", {"username": "Ann", "email": "ann@example.com", **passwords})
    assert "sessionid" in client.cookies
    assert set(client.cookies) <= set(re.findall(r"`(\w+)`", documents.default_text("privacy")))


def test_an_edited_page_runs_no_html_and_goes_back_to_the_default(admin, client):
    current.store(name="*A* <i>", contact="bo@example.com")
    edit(admin, '## Rules of {site}\r\n<script>x</script> [a](javascript:x) ![b](/b.png) [c](/c "{contact}")')
    text = client.get("/terms/").context["text"]
    assert "<h2>Rules of *A* &lt;i&gt;</h2>" in text
    assert [part for part in ("<script", 'href="javascript', "<img", "mailto") if part in text] == []
    assert "no blank called {cite}" in edit(admin, "{cite}").text
    edit(admin, "{cite}", use_default="on")
    page = client.get("/terms/").text
    assert "Play fair" in page
    assert "Last edited" not in page


def test_a_page_saved_unchanged_goes_on_following_the_default(admin):
    assert edit(admin, documents.default_text("terms").replace("\n", "\r\n")).status_code == 302
    assert Document.objects.get(topic="terms").text == ""


def test_the_contact_address_can_be_part_of_a_link():
    text = "[Write](mailto:{contact}) [to]({contact}) [{contact}](/about/)"
    assert documents.as_html(text) == '<p>Write to <a href="/about/">whoever runs this site</a></p>\n'
    current.store(contact="bo@example.com")
    mail = '<a href="mailto:bo@example.com">'
    assert documents.as_html(text) == f'<p>{mail}Write</a> {mail}to</a> <a href="/about/">bo@example.com</a></p>\n'


def test_registering_shows_the_terms(client):
    assert 'you accept the <a href="/terms/">' in client.get("/accounts/signup/").text
