import re

import pytest
from django.urls import reverse

from games.live.refusals import Refused
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.tables.models import ChatLine, Table
from games.tables.seats import chat
from leagues.moderation.decisions import dismiss, warn
from leagues.moderation.models import KeptLine, Report
from leagues.moderation.reports import REPORTS_A_DAY
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import words_in
from tests.leagues.moderation.cases import complaint

pytestmark = pytest.mark.django_db


def send(reporter, other, **fields):
    return client_for(reporter).post(reverse("report", args=[other.pk]), {"topic": "abuse", "text": "Rude"} | fields)


def test_a_tables_people_are_listed_only_for_those_who_sat_there():
    gil, mia = guest(), member()
    table = table_of(gil, mia, "easy")
    url = reverse("table-people", args=[table.id])
    page = client_for(gil).get(url).text
    assert reverse("profile", args=["Mia"]) in page
    assert f"{reverse('report', args=[mia.pk])}?table={table.id}" in page
    assert reverse("block", args=[gil.pk]) not in page
    assert [client_for(who).get(url).status_code for who in (guest("Other"), None)] == [403, 403]


def test_a_guest_reports_once_with_the_game_attached():
    gil, mia = guest(), member()
    table = table_of(gil, mia)
    send(gil, mia, table=table.id)
    assert "reported that already" in send(gil, mia, table=table.id).text
    report = Report.objects.get()
    assert (report.reporter, report.players.get(), report.tables.get().pk) == (gil, mia, table.id)


def test_a_report_is_refused_with_its_cause():
    gil, mia = guest(), member()
    assert "both sat at" in send(gil, mia, table=table_of(mia).id).text
    assert "cannot report yourself" in send(gil, gil).text
    assert "Null characters" in send(gil, mia, text="\0").text
    assert "valid choice" in send(gil, mia, topic="meetings").text
    assert send(None, mia).url.startswith(reverse("account_login"))
    assert client_for(gil).get(reverse("report", args=[mia.pk]), {"table": "\0"}).status_code == 200
    assert not Report.objects.exists()


def test_one_player_cannot_flood_the_queue():
    gil = guest()
    for _ in range(REPORTS_A_DAY):
        complaint(gil, guest())
    with pytest.raises(Refused, match="a day"):
        complaint(gil, guest())


def test_reports_and_warnings_follow_a_guest_who_registers():
    gil, bob, mia = guest(), guest("Bob"), member()
    made, received = complaint(gil, bob), complaint(bob, gil)
    warn(member("Sam", is_staff=True), gil, "Slow")
    claim_guest(gil, mia)
    assert (mia.reports_made.get(), mia.reports.get(), mia.decisions.get().reason) == (made, received, "Slow")
    assert received.players.count() == 1


def test_a_report_is_its_writers_data_and_not_its_subjects():
    gil, mia = guest(), member()
    complaint(gil, mia)
    assert data_of(gil)["reports"][0]["about"] == ["Mia"]
    assert "Signals" not in str(data_of(mia))
    erase(gil)
    assert Report.objects.get().text == ""


def test_a_deleted_players_chat_stays_with_each_open_report_until_it_is_closed():
    sam, ann, bob, cat = (member(name, is_staff=name == "Sam") for name in ("Sam", "Ann", "Bob", "Cat"))
    table, settled, unreported = (Table.objects.get(pk=table_of(ann, bob, cat).id) for _ in range(3))
    for where, who, text in (table, bob, "Idiot"), (table, ann, "Stop"), (settled, bob, "Old"), (unreported, bob, "Hi"):
        chat.say(where.pk, who, text)
    dismiss(sam, complaint(ann, bob, settled), "Harmless")
    first, second = complaint(ann, bob, table), complaint(cat, bob, table)

    def said(report):
        page = words_in(client_for(sam).get(report.get_absolute_url()).text)
        return re.findall(r"(Idiot|Stop|Old|Hi) ([\w ]+) ,", page)

    erase(bob)
    assert said(first) == [("Idiot", "Deleted player"), ("Stop", "Ann")]
    assert list(ChatLine.objects.values_list("text", flat=True)) == ["Stop"]
    dismiss(sam, first, "Gone")
    assert said(first) == [("Stop", "Ann")]
    assert len(said(second)) == 2
    dismiss(sam, second, "Gone")
    assert not KeptLine.objects.exists()
