import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find
from django.urls import reverse
from django.utils.html import escape

from games.live.refusals import BadRequest, Forbidden, TooMany
from games.players.accounts.blocks import block
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.tables.board.chat import chat_log
from games.tables.models import ChatLine, Mute, Table
from games.tables.seats import chat, hosting
from games.tables.terms import RANKED
from tests.games.tables.builders import act, client_for, guests, latest, member, table_of
from tests.games.tables.pages import press, table_page, words_in
from tests.leagues.moderation.cases import complaint

pytestmark = pytest.mark.django_db

HOSTILE = '</bdi><img src=x onerror="y"> {{ 7 }} %(name)s <p id="hand" hx-swap-oob="true">'


def heard(table, player):
    return [f"{line.name}: {line.text}" for line in chat_log(latest(table), player).lines]


def test_a_line_reaches_the_people_at_the_table_and_no_spectator(sockets):
    ann, bob, *_, eli = players = guests(5)
    table = table_of(*players[:4])
    speaker, listener, *spectators = (sockets.at(table, player) for player in (ann, bob, eli, None))

    for spectator in spectators:
        spectator.send({"say": "Bob has the ace"})
        assert spectator.notice() == "Only the people at a table can chat there."
    speaker.send({"say": "Evening, all"})
    listener.receive()
    assert words_in(listener.parts["chat-log"]) == "Ann : Evening, all"

    act(table, "look, bid 3")
    for spectator in spectators:
        assert "Evening" not in "".join(spectator.catch_up().received)
    assert "Evening" not in table_page(client_for(eli), table)


def test_a_socket_sends_no_part_that_its_page_lacks(sockets):
    """htmx logs an error for each."""
    ann, *_, eli = players = guests(5)
    table = table_of(*players[:4])
    for player in ann, eli:
        on_the_page = set(re.findall(r' id="([^"]+)"', table_page(client_for(player), table)))
        assert set(sockets.at(table, player).parts) - on_the_page == set()


def test_hostile_text_stays_text_in_the_socket_the_page_and_the_staffs_case(sockets):
    ann, bob = member("Ann"), member("Bob")
    table = table_of(ann, bob, "easy", "easy")
    listener = sockets.at(table, bob)
    sockets.at(table, ann).send({"say": f"\0\ud800\u202e{HOSTILE}"})
    report = complaint(bob, ann, Table.objects.get())

    pushed = listener.receive()
    case = client_for(member("Sam", is_staff=True)).get(report.get_absolute_url()).text
    for html in pushed, table_page(client_for(bob), table), case:
        assert f">{escape(HOSTILE)}</bdi>" in html
        assert "<img src=x" not in html


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  two\n\tlines ", "two lines"),
        ("a\0b\x1b\ud83dc", "abc"),
        ("a \0 b", "a b"),
        ("\u202eab\u2066c\u2069", "abc"),
        ("שלום 👩\u200d👧", "שלום 👩\u200d👧"),
        ("x" * 200, "x" * 200),
    ],
    ids=["white space", "controls", "a lone control", "direction", "Hebrew and emoji", "the longest"],
)
def test_a_line_is_tidied(typed, kept):
    assert chat.tidy(typed) == kept


def test_a_line_that_says_nothing_or_too_much_is_refused():
    [ann] = guests(1)
    table = table_of(ann)
    for text in None, 7, ["hi"], "", " \n", "\0\u202e", "\u200b \u200f", "x" * 201:
        with pytest.raises(BadRequest):
            chat.say(table.id, ann, text)
    for phrase in "", "lead a heart", ["hello"], 0:
        with pytest.raises(BadRequest, match="no such phrase"):
            chat.say(table.id, ann, phrase=phrase)
    assert not ChatLine.objects.exists()


def test_a_rated_game_has_only_the_phrases():
    ann, bob, *_ = players = guests()
    table = table_of(*players, terms=RANKED)
    with pytest.raises(Forbidden, match="only the quick phrases"):
        chat.say(table.id, ann, "Lead a heart")
    chat.say(table.id, ann, "Lead a heart", phrase="luck")
    assert heard(table, bob) == ["Ann: Good luck"]
    assert 'name="say"' not in table_page(client_for(ann), table)


def test_chatting_too_fast_is_refused_at_every_table_and_for_that_person_alone(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"chat": "2/minute"}
    ann, bob = guests(2)
    table, other = table_of(ann, bob), table_of(ann)
    with suppress(BadRequest):
        chat.say(table.id, ann, "")
    chat.say(table.id, ann, "One")
    chat.say(table.id, ann, phrase="oops")
    with pytest.raises(TooMany, match="chatting too fast"):
        chat.say(other.id, ann, "Three")
    chat.say(table.id, bob, "Four")
    assert [line.text for line in ChatLine.objects.all()] == ["One", "Oops", "Four"]


def test_tapping_phrases_is_stopped_sooner_than_typing_and_leaves_typing_free():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    for phrase in chat.ONE_TAP:
        chat.say(table.id, ann, phrase=phrase)
    with pytest.raises(TooMany, match=r"Easy now, let the table catch up\. Try again in \d+ seconds"):
        chat.say(table.id, ann, phrase="laugh")
    chat.say(table.id, ann, "Sorry")
    chat.say(table.id, bob, phrase="ouch")
    assert heard(table, bob)[-3:] == ["Ann: My bad", "Ann: Sorry", "Bob: Ouch!"]


def test_every_reaction_has_a_picture_and_is_named_for_a_screen_reader():
    ann, bob = guests(2)
    page, pictures = table_page(client_for(ann), table_of(ann, bob)), Path(find("reactions.svg")).read_text()
    assert re.findall(r'<symbol id="([^"]+)"', pictures) == list(chat.REACTIONS)
    for key, words in chat.REACTIONS.items():
        assert f'value="{key}" aria-label="{words}"' in page


def test_a_reaction_does_not_reach_those_who_have_muted_blocked_or_turned_chat_off():
    (ann, bob, cat), mia = guests(3), member(show_chat=False)
    table = table_of(ann, bob, cat, mia)
    chat.set_muted(table.id, bob, ann.pk, True)
    block(cat, ann)
    chat.say(table.id, ann, phrase="laugh")
    assert [heard(table, player) for player in (ann, bob, cat, mia)] == [["Ann: Ha ha!"], [], [], []]


def test_the_latest_lines_are_shown_in_order(monkeypatch):
    monkeypatch.setattr(chat, "LINES_SHOWN", 2)
    [ann] = guests(1)
    table = table_of(ann)
    for text in "One", "Two", "Three":
        chat.say(table.id, ann, text)
    assert heard(table, ann) == ["Ann: Two", "Ann: Three"]


def test_muting_clears_an_open_page_of_that_person_until_they_are_unmuted(sockets):
    ann, bob, cat = guests(3)
    table, browser = table_of(ann, bob, cat), client_for(bob)
    chat.say(table.id, ann, "Hurry up")
    page = sockets.at(table, bob, browser)

    assert "Unmute Ann" in words_in(press(browser, table, "seats", do="mute", other=ann.pk).text)
    page.wait_for(lambda: "Hurry up" not in page.html)
    assert heard(table, cat) == heard(table, ann) == ["Ann: Hurry up"]
    press(browser, table, "seats", do="unmute", other=ann.pk)
    page.wait_for(lambda: "Hurry up" in page.html)


def test_only_another_person_can_be_muted():
    [ann] = guests(1)
    table = table_of(ann, "easy")
    for player_id in ann.pk, member().pk, 0:
        with pytest.raises(BadRequest, match="nobody else"):
            chat.set_muted(table.id, ann, player_id, True)


def test_someone_who_spoke_and_was_removed_can_still_be_muted_and_reported():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    chat.say(table.id, bob, "Rude words")
    hosting.remove(table.id, ann, 1, bob.pk)

    assert "Unmute Bob Report Bob" in words_in(press(client_for(ann), table, "seats", do="mute", other=bob.pk).text)
    assert chat.heard_by(table.id, ann) == []
    client_for(ann).post(
        f"/people/{bob.pk}/report/?table={table.id}", {"topic": "abuse", "text": "Rude", "table": table.id}
    )
    assert bob.reports.get().tables.get().pk == table.id


def test_someone_who_is_blocked_is_not_heard_and_unmuting_says_why():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    block(bob, ann)
    chat.say(table.id, ann, "Hurry up")
    chat.say(table.id, bob, "Hello")
    assert (heard(table, bob), len(heard(table, ann))) == (["Bob: Hello"], 2)
    assert "You have blocked Ann" in press(client_for(bob), table, "seats", do="unmute", other=ann.pk).text


def test_someone_with_chat_off_is_sent_none():
    ann, mia = *guests(1), member(show_chat=False)
    table = table_of(ann, mia)
    chat.say(table.id, ann, "Hurry up")
    page = table_page(client_for(mia), table)
    assert "Hurry up" not in page
    assert "You have turned chat off" in page


def test_a_persons_own_lines_and_mutes_are_downloaded_and_erased_with_them():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    chat.say(table.id, ann, "I live at number 9")
    chat.say(table.id, bob, "Hello")
    chat.set_muted(table.id, ann, bob.pk, True)

    data = json.loads(client_for(ann).get(reverse("download-data")).getvalue())
    assert ([line["text"] for line in data["chat"]], data["mutes"]) == (["I live at number 9"], ["Bob"])
    erase(ann)
    assert heard(table, bob) == ["Bob: Hello"]
    assert not Mute.objects.exists()


def test_a_guest_who_registers_keeps_their_lines_and_mutes_and_stays_muted():
    (ann, bob, cat), mia = guests(3), member()
    table = table_of(ann, bob, cat)
    chat.say(table.id, ann, "Hurry up")
    chat.set_muted(table.id, ann, cat.pk, True)
    chat.set_muted(table.id, bob, ann.pk, True)
    claim_guest(ann, mia)
    chat.say(table.id, mia, "Me again")
    assert (heard(table, bob), heard(table, cat)) == ([], ["Mia: Hurry up", "Mia: Me again"])
    assert data_of(mia)["mutes"] == ["Cat"]
