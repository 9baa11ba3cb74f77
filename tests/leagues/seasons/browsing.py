"""Using a league's pages as a browser does: a form is sent with whatever its page filled in."""

from html.parser import HTMLParser

from django.apps import apps
from django.urls import reverse

from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in

SEASON_PAGES = (
    *("season", "season-schedule", "season-crosstable", "season-entries", "season-rules"),
    *("season-standings-csv", "season-results-csv"),
)


class _Form(HTMLParser):
    def __init__(self, html, target):
        super().__init__()
        self.target, self.values, self.found, self.inside, self.select, self.area = target, {}, False, False, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value", "")
        if tag == "form":
            self.inside = attributes.get("method") == "post" and attributes.get("action", "") == self.target
            self.found |= self.inside
        elif not self.inside or "disabled" in attributes:
            return
        elif tag == "select":
            self.select = name
        elif tag == "textarea":
            self.area = name
        elif tag == "option" and self.select and ("selected" in attributes or self.select not in self.values):
            self.values[self.select] = value
        elif tag == "input" and name and attributes.get("type") != "submit":
            if attributes.get("type") not in ("checkbox", "radio"):
                self.values[name] = value
            elif "checked" in attributes:
                self.values[name] = value or "on"

    def handle_data(self, text):
        if self.area:
            self.values[self.area] = text.strip()

    def handle_endtag(self, tag):
        self.select = None if tag == "select" else self.select
        self.area = None


def form_in(html, target=""):
    """What the form that posts to `target` would send untouched, or None if the page has no such form."""
    form = _Form(html, target)
    return form.values if form.found else None


def page(player, url, **options):
    response = client_for(player).get(url, **options)
    assert response.status_code == 200, url
    return response.text


def words(player, subject):
    return words_in(page(player, subject.get_absolute_url()))


def step_url(name, subject):
    return reverse("league-step", args=[name, subject.pk])


def submit(player, url, /, **typed):
    client = client_for(player)
    shown = client.get(url)
    assert shown.status_code == 200
    return client.post(url, form_in(shown.text) | typed)


def attempt(player, name, subject, /, **typed):
    return submit(player, step_url(name, subject), **typed)


def take(player, name, subject, /, **typed):
    response = attempt(player, name, subject, **typed)
    assert response.status_code == 302, errors_in(response)
    return response


def button(player, name, subject):
    """What a button on the subject's own page would send, or None if it is not offered."""
    return form_in(page(player, subject.get_absolute_url()), step_url(name, subject))


def press(player, name, subject):
    sent = button(player, name, subject)
    assert sent is not None, f"There is no {name} button"
    response = client_for(player).post(step_url(name, subject), sent)
    assert response.status_code == 302, errors_in(response)


def errors_in(response):
    if response.status_code != 200:
        return words_in(response.text)
    return " ".join(error for errors in response.context["form"].errors.values() for error in errors)


def everything():
    """Every row of every league, to show that nothing has changed."""
    return {model: list(model.objects.order_by("pk").values()) for model in _models()}


def _models():
    return apps.get_app_config("seasons").get_models(include_auto_created=True)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def notices(player, containing):
    return list(player.notices.filter(text__contains=containing).values_list("text", flat=True))
