import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, npgettext, pgettext

from games.live import fragments
from games.live.refusals import Refused
from games.live.words import Reader, for_reader, in_readers_words
from games.players.models import Player
from games.tables.board import news, seats
from games.tables.web import consumers
from tests.games.tables.builders import act, client_for, guests, member, table_of

BOOKS, TRICKS = Reader(lambda: False), Reader(lambda: True)


def render(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("say", "books", "tricks"),
    [
        (lambda: gettext("Books: a book, a workbook"), "Books: a book, a workbook", "Tricks: a trick, a workbook"),
        (lambda: fragments.gettext("Last book"), "Last book", "Last trick"),
        (lambda: str(gettext_lazy("Last book")), "Last book", "Last trick"),
        (lambda: ngettext("a book", "%(books)d books", 2) % {"books": 2}, "2 books", "2 tricks"),
        (lambda: ngettext("a book", "books", 1), "a book", "a trick"),
        (lambda: pgettext("of cards", "book"), "book", "trick"),
        (lambda: npgettext("of cards", "book", "books", 2), "books", "tricks"),
        (lambda: gettext('<a href="#books">books</a>'), '<a href="#books">books</a>', '<a href="#books">tricks</a>'),
        (
            lambda: render("{% blocktranslate %}{{ book }} won the book{% endblocktranslate %}", book="Book Worm"),
            "Book Worm won the book",
            "Book Worm won the trick",
        ),
        (get_language, "en", "en"),
    ],
)
def test_each_reader_is_given_their_own_word(say, books, tricks):
    assert [for_reader(whom, say) for whom in (BOOKS, TRICKS, None, TRICKS)] == [books, tricks, books, tricks]


def test_the_engines_messages_are_reworded_for_pages_but_not_what_they_quote():
    message = "'trick' is not the side's bid: first_trick_trumps allows 13 tricks"
    assert for_reader(BOOKS, in_readers_words, message) == message.replace("13 tricks", "13 books")
    assert for_reader(TRICKS, in_readers_words, message) == in_readers_words(message) == message


@pytest.mark.django_db
def test_a_visitors_choice_is_on_their_pages_and_nobody_elses(client):
    client.post(reverse("preferences"), {"words": "tricks", "only": "words"})
    page = client.get(reverse("settings")).text
    assert "remaining tricks are certain" in page
    assert '<html lang="en"' in page
    assert '<option value="books">Books</option>' in page
    assert "remaining books are certain" in client_for().get(reverse("settings")).text


@pytest.mark.django_db
def test_a_site_in_another_language_has_no_such_choice(settings):
    settings.LANGUAGE_CODE = "eo"
    page = client_for(member(words="tricks")).get(reverse("settings")).text
    assert "remaining books are certain" in page  # untranslated, and left so
    assert 'name="words"' not in page


@pytest.mark.django_db
def test_two_people_at_one_table_each_read_their_own_word(sockets, monkeypatch):
    """The word is put where it is worded in each way: as a fragment is built, and on a database thread."""
    monkeypatch.setattr(news, "_lines", lambda *_: [news.NewsItem("plain", fragments.gettext("A book of news"))])
    monkeypatch.setattr(seats, "prompt", lambda table: fragments.Notice(fragments.gettext("A book to show")))
    ann, bob = guests(2)
    Player.objects.filter(pk=bob.pk).update(words="tricks")
    table = act(table_of(ann, bob, "easy", "easy"), "look")
    anns, bobs = sockets.at(table, ann), sockets.at(table, bob)
    assert "A book to show" in anns.html
    assert "A trick to show" in bobs.html

    anns.click("bid 3")
    for page, word in (anns, "book"), (bobs, "trick"):
        page.wait_for(lambda page=page: "news" in page.parts)
        assert f"A {word} of news" in page.parts["news"]

    def refuse(*_):
        raise Refused(gettext("No book"))

    monkeypatch.setattr(consumers, "make_move", refuse)
    bobs.click("bid 3")
    assert bobs.notice() == "No trick"

    client_for(ann).post(reverse("preferences"), {"words": "tricks", "only": "words"})
    anns.wait_for(lambda: "A trick to show" in anns.html)
