"""Asking for a table's pages, and reading what is on them."""

import re
from html import unescape

from django.contrib.messages import get_messages
from django.urls import reverse

from games.tables.board.news import news
from games.tables.board.table_view import table_view
from tests.games.tables.builders import unsaved

ANN = 1  # in seat 0 of an `unsaved` table


def table_page(client, table):
    response = client.get(reverse("table", args=[table.id]))
    assert response.status_code == 200
    return response.text


def press(client, table, button, *args, **data):
    """Post one of the table's forms: `press(client, table, "sit", 2, name="Eve")`."""
    return client.post(reverse(f"table-{button}", args=[table.id, *args]), data)


def told(response):
    """The latest message waiting to be shown to the person, if any."""
    return next(map(str, reversed(list(get_messages(response.wsgi_request)))), None)


def cards_in(html):
    """Every card that is drawn, or named in an id or an action."""
    return set(re.findall(r"(?<=[- ])([2-9TJQKA][CDHS]|[BL]J)(?=[-\"])", without_tokens(html)))


def actions_in(html):
    return re.findall(r'name="action" value="([^"]*)"', html)


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def without_tokens(html):
    """The CSRF token is masked afresh for every page."""
    return re.sub(r'"[A-Za-z0-9]{64}"', '""', html)


def news_between(before, now, sort=None, viewer=ANN):
    lines = news(table_view(unsaved(before), viewer), table_view(unsaved(now), viewer)).lines
    return [line.text for line in lines if sort in (None, line.sort)]
