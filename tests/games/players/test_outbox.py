from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMultiAlternatives
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext
from post_office.models import Email

from games.players import mail, outbox, tasks
from games.players.accounts.erasure import erase
from games.players.models import Player
from tests.games.tables.builders import client_for, member
from tests.stack.harness.mail import MailServer

pytestmark = pytest.mark.django_db
ANN, BOB = "ann@example.org", "bob@example.org"
PAGE = "/admin/post_office/email/"


@pytest.fixture(autouse=True)
def server(settings):
    server = MailServer()
    settings.EMAIL_BACKEND = "games.players.outbox.OutboxBackend"  # Django's tests would keep e-mail in a list
    settings.POST_OFFICE = settings.POST_OFFICE | {
        "BACKENDS": {"default": "django.core.mail.backends.smtp.EmailBackend"}
    }
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    return server


def test_an_e_mail_is_sent_once_as_it_was_written_and_then_nothing_of_it_is_kept(server):
    mail.send_email(ANN, "{{ 6|add:7 }} books,\nZoë", "/secret/")
    with server:
        tasks.send_waiting_mail(), tasks.send_waiting_mail()

    (message,) = server.received
    assert message["Subject"] == "[Spadesite] {{ 6|add:7 }} books, Zoë"
    assert message.get_content().splitlines() == ["{{ 6|add:7 }} books,", "Zoë", "", "http://localhost:8000/secret/"]
    assert not Email.objects.exists()


def test_an_e_mail_goes_with_its_cause():
    with transaction.atomic():
        mail.send_email(ANN, "Hello")
        transaction.set_rollback(True)
    assert not Email.objects.exists()


def test_many_are_stored_together():
    with CaptureQueriesContext(connection) as queries:
        mail.send_emails((f"p{n}@example.org", "Hello", "") for n in range(40))
    assert (len(queries), outbox.waiting().count()) == (1, 40)


def test_a_task_that_the_release_queued_joins_the_outbox():
    mail.deliver(ANN, "Subject", "Body")
    assert list(outbox.waiting().values_list("to", "subject", "message")) == [([ANN], "Subject", "Body")]


@pytest.mark.parametrize("address", [ANN, "two\nlines@example.org"])
def test_a_permanent_refusal_is_not_tried_again_and_holds_up_no_other(server, timeline, address):
    server.answers[ANN] = "550 No such user"
    mail.send_email(address, "Hello", "/secret/"), mail.send_email(BOB, "Hello")
    with server:
        tasks.send_waiting_mail()
        assert len(server.to(BOB)) == 1
        timeline.traveller.shift(timedelta(hours=1))
        tasks.send_waiting_mail()

    assert list(Email.objects.values_list("number_of_retries", "message")) == [(1, "")]
    assert not outbox.waiting()


@pytest.mark.parametrize("answer", ["451 Later", "530 Log in first"])
def test_any_other_is_tried_for_a_day_and_its_failure_is_shown_for_a_week(server, timeline, answer):
    server.answers[ANN] = answer
    mail.send_email(ANN, "Hello", "/secret/")
    with server:
        for wait, tries in (0, 1), (9, 1), (1, 2), (19, 2), (1, 3), (23 * 3600, 4):
            timeline.traveller.shift(wait)
            tasks.send_waiting_mail()
            assert (len(server.asked_for), outbox.waiting().count()) == (tries, 1)
        timeline.traveller.shift(3600)
        tasks.send_waiting_mail()

    assert (outbox.waiting().count(), Email.objects.get().message) == (0, "")
    for days, kept in (5, True), (1, False):
        timeline.traveller.shift(timedelta(days=days))
        tasks.clean_up()
        assert Email.objects.exists() is kept


def test_neither_deferred_recipients_nor_a_leagues_mail_hold_up_a_reset(server, timeline):
    league = [f"p{n}@example.org" for n in range(3)]
    server.answers = dict.fromkeys(league, "450 Greylisted")
    mail.send_emails((address, "Round 1", "") for address in league)
    with server:
        tasks.send_waiting_mail()
        assert server.asked_for == league
        timeline.traveller.shift(60)
        mail.send_emails([(BOB, "Round 2", "")] * 2), mail.send_email(ANN, "Reset")
        tasks.send_waiting_mail()
    assert server.asked_for == [*league, ANN, BOB, BOB, *league]


@pytest.mark.parametrize("address", ['"a,b"@example.org', "a%2Cb@example.org"])
def test_an_odd_address_is_one_address(server, address):
    mail.send_email(address, "Hello")
    with server:
        tasks.send_waiting_mail()
    assert server.asked_for == [address]


def test_a_password_that_cannot_be_sent_loses_no_e_mail():
    mail.send_email(ANN, "Hello")
    with patch("smtplib.SMTP", side_effect=UnicodeEncodeError("ascii", "ä", 0, 1, "not in range")):
        tasks.send_waiting_mail()
    assert outbox.waiting().get().message == "Hello"


def test_a_reply_address_and_html_are_kept_and_an_attachment_is_refused(server):
    message = EmailMultiAlternatives("Hello", "Plain", to=[ANN], reply_to=[BOB], alternatives=[("<b>Hi", "text/html")])
    message.send()
    with server:
        tasks.send_waiting_mail()
    (got,) = server.received
    assert (got["Reply-To"], got.get_body("html").get_content().strip()) == (BOB, "<b>Hi")
    message.attach("a.txt", "A")
    with pytest.raises(ValueError, match="no attachments"):
        message.send()


def test_what_a_killed_worker_was_sending_is_sent_a_minute_later(server, timeline):
    mail.send_email(ANN, "Hello")
    with patch.object(outbox, "_send", side_effect=SystemExit), pytest.raises(SystemExit):
        tasks.send_waiting_mail()
    with server:
        for wait, received in (59, 0), (1, 1):
            timeline.traveller.shift(wait)
            tasks.send_waiting_mail()
            assert len(server.received) == received


def test_staff_see_what_waits_and_what_failed_but_no_link(server):
    server.answers = {ANN: "550 No such user", BOB: "451 Greylisted"}
    mail.send_email(ANN, "Hello", "/secret/"), mail.send_email(BOB, "Hello", "/secret/")
    with server:
        tasks.send_waiting_mail()
    staff = client_for(Player.objects.create_user("Sam", is_staff=True))
    bobs = outbox.waiting().get().pk

    listed, detail = staff.get(PAGE).text, staff.get(f"{PAGE}{bobs}/change/").text
    assert all(text in listed for text in (ANN, "Failed", "No such user", BOB, "Waiting", "Greylisted"))
    assert BOB in detail
    assert "/secret/" not in listed + detail
    assert staff.get(PAGE, {"message__contains": "/sec"}).status_code == 400
    assert client_for(member()).get(PAGE).status_code == 302

    server.answers = {}
    staff.post(PAGE, {"action": "try_again_now", "_selected_action": Email.objects.values_list("pk", flat=True)})
    with server:
        tasks.send_waiting_mail()
    assert [message["To"] for message in server.received] == [BOB]


def test_deleting_an_account_deletes_the_mail_that_waits_for_it():
    mail.send_email(ANN, "Hello"), mail.send_email(BOB, "Hello")
    erase(Player.objects.create_user("Ann", ANN.upper()))
    assert [email.to for email in Email.objects.all()] == [[BOB]]


def test_an_account_or_an_address_whose_mail_cannot_be_stored_is_not_made(client):
    form = {"username": "Ann", "email": ANN, "password1": "ace of spades", "password2": "ace of spades"}
    bob = client_for(member())
    with patch.object(outbox.OutboxBackend, "send_messages", side_effect=OperationalError("connection lost")):
        assert client.post("/accounts/signup/", form).status_code == 503
        assert bob.post("/accounts/email/", {"action_add": "", "email": BOB}).status_code == 503
    assert not Player.objects.filter(username="Ann")
    assert not EmailAddress.objects.filter(email__in=[ANN, BOB])

    assert client.post("/accounts/signup/", form).status_code == 302
    assert Player.objects.get(username="Ann").check_password("ace of spades")
    assert [email.to for email in outbox.waiting()] == [[ANN]]


def test_the_hosts_test_e_mail_goes_straight_to_the_server(server):
    with pytest.raises(CommandError, match=r"EMAIL_URL.*refused"):
        call_command("sendtestemail", ANN)
    with server:
        call_command("sendtestemail", ANN)
    assert len(server.to(ANN)) == 1
