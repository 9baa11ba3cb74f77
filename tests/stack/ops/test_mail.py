"""The outbox, against a real mail server that is refusing, silent, and back again."""

import re
from contextlib import ExitStack

import pytest

from tests.stack.harness.console import console
from tests.stack.harness.mail import MailServer, Visitor
from tests.stack.harness.players import Game
from tests.stack.harness.sites import QUICK_HASHES
from tests.stack.harness.waiting import wait_until

LEAGUE = [f"player{n}@example.org" for n in range(40)]


@pytest.fixture(params=["embedded", "production"])
def site(request, own_site):
    """Its `holders` are the processes that might hold an e-mail in its memory."""
    with ExitStack() as stack:
        if request.param == "production":
            site = request.getfixturevalue("production")
            site.holders = site.redis, site.worker
        else:
            mail = MailServer()
            site = own_site("embedded", EMAIL_URL=mail.url, DJANGO_SETTINGS_MODULE=QUICK_HASHES)
            site.mail, site.console, site.holders = mail, stack.enter_context(console(site)), [site.web]
        site.backstage = site.console.within("tests.stack.harness.backstage")
        yield site


def delivered(site, addresses):
    site.backstage.skip_the_pause_before_mail_is_retried()
    wait_until(lambda: all(map(site.mail.to, addresses)), "the e-mail")
    return wait_until(lambda: not site.backstage.outbox_rows(), "the outbox to be empty")


def test_mail_outlasts_its_servers_faults_and_a_crash_and_holds_up_no_bot(site):
    assert Visitor(site).sign_up("maud") == (200, "/")  # the server is refusing connections
    assert Visitor(site).reset_password("maud") == (200, "/accounts/password/reset/done/")
    wait_until(lambda: [tries > 0 for _to, tries, _text in site.backstage.outbox_rows()] == [True] * 2, "a try at each")
    for process in site.holders:
        process.kill()
    for process in site.holders:
        process.start()

    with site.mail as server:
        server.is_silent = True
        site.backstage.send_mail_to(LEAGUE)
        wait_until(lambda: server.kept_waiting, "a sender to be kept waiting")
        with Game(*site.backstage.open_game([0]), [site.port]) as game:
            game.wait_for_result()
        assert server.received == []

        server.is_silent = False
        assert delivered(site, ["maud@example.org", *LEAGUE])

    assert sorted(message["To"] for message in server.received) == sorted(["maud@example.org"] * 2 + LEAGUE)
    links = [re.search(r"http://[^/]+(/accounts/\S+)", mail.get_content())[1] for mail in server.to("maud@example.org")]
    assert sorted(site.get(link)[0] for link in links) == [200, 302]  # a reset moves its key into the session


def test_with_redis_down_people_register_log_in_and_reset_and_their_mail_follows(production):
    site, site.backstage = production, production.console.within("tests.stack.harness.backstage")
    site.redis.kill()

    assert Visitor(site).sign_up("otis") == Visitor(site).log_in("otis") == (200, "/")
    assert Visitor(site).reset_password("otis") == (200, "/accounts/password/reset/done/")
    for _ in range(10):
        Visitor(site).log_in("otis", "a guess")
    assert Visitor(site).log_in("otis") == (200, "/accounts/login/")  # guesses are still counted

    with site.mail as server:
        site.redis.start()
        assert delivered(site, ["otis@example.org"])
    assert len(server.to("otis@example.org")) == 2
