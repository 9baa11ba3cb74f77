"""Every fragment of the site, filled with hostile text, against Django's own rendering of its template."""

import re
from contextvars import copy_context
from dataclasses import is_dataclass, replace
from enum import Enum
from random import Random
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest
from django.template.loader import get_template
from django.urls import get_resolver
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import trans_real

from games.engine.actions import NIL, Bid
from games.engine.rules import Rules
from games.engine.scoring import score_hand
from games.live import fragments
from games.live.fragments import Fragment
from games.tables.board.scores import HandExplained, Side
from games.tables.board.seats import Plate, Prompt, Tally
from games.tables.wording.cards import card_name

HOSTILE = ("<script>alert(1)</script>", '" onclick="x', "' & &amp;", "%s %(name)s 100%", "{{ 7 }}{% x %}", "😀 نور")
# Fields that hold nothing that a person wrote, and that a template puts into an address or looks up.
FIXED = {"table_id": "abc", "table_to_hurry": "abc", "id": "abc", "card": "QS", "progress": "made"}


def kinds(base=Fragment):
    assert get_resolver().url_patterns  # imports every page, and so every fragment
    found = [kind for kind in base.__subclasses__() if not kind.__module__.startswith("tests")]
    return [kind for parent in found for kind in (parent, *kinds(parent))]


def made_up(kind, rng, name=""):
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        return made_up(rng.choice(parts), rng, name)
    if origin is tuple:
        return tuple(made_up(part, rng) for part in ([parts[0]] * rng.randrange(3) if ... in parts else parts))
    if kind is HandExplained:
        score = score_hand(Rules(), (NIL, Bid(4), Bid(3), Bid(5)), (1, 4, 6, 2), (0, 0), (0, 0))
        sides = tuple(Side(side, rng.choice(HOSTILE), side) for side in range(2))
        return HandExplained(Rules(), score, sides, tuple(rng.choices(HOSTILE, k=4)))
    if is_dataclass(kind) or hasattr(kind, "_fields"):
        hints = get_type_hints(kind)
        return kind(**{name: made_up(hints[name], rng, name) for name in kind.__match_args__})
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    if kind is str:
        return FIXED.get(name) or rng.choice(HOSTILE)
    return {NoneType: None, bool: rng.random() < 0.5, int: rng.randrange(14), float: rng.random()}[kind]


def by_django(value):
    """Django prints a tuple as Python does, so those of a fragment's blanks are joined first."""
    if isinstance(value, tuple):
        return SafeString("".join(map(by_django, value)))
    if not hasattr(value, "template"):
        return value
    whole = replace(value, **{name: by_django(getattr(value, name)) for name in value.blanks})
    return get_template(value.template).render({"it": whole})


def spaced_alike(html):
    return " ".join(re.sub(r"([<>])", r" \1 ", html).split())


@pytest.mark.parametrize("kind", [kind for kind in kinds() if hasattr(kind, "template")], ids=lambda it: it.template)
def test_a_fragment_is_what_django_would_render_and_its_text_stays_text(kind):
    rng = Random(0)
    for fragment in (made_up(kind, rng) for _ in range(30)):
        html = str(fragment)
        assert spaced_alike(html) == spaced_alike(by_django(fragment))
        assert "<script" not in html
        assert '" onclick' not in html


def test_the_fragments_that_have_no_template_keep_text_as_text_too():
    without = {kind.__name__: kind for kind in kinds() if not hasattr(kind, "template")}
    assert set(without) == {"HandExplained", "News", "Clock", "NoChat"}  # the last two hold no text
    for kind in without["HandExplained"], without["News"]:
        html = "".join(str(made_up(kind, Random(seed))) for seed in range(30))
        assert "&lt;script&gt;" in html
        assert "<script" not in html


def test_what_marks_a_blank_is_only_text_in_a_name():
    assert "<span>\0text\0 %s</span>" in str(Prompt("\0text\0 %s", yours=False))


def plate(name):
    return Plate(0, "s", 0, name, name[0], "", False, True, False, False, False, Tally(Bid(3), 1))


def test_fragments_that_differ_only_in_their_blanks_share_one_rendering(monkeypatch):
    ann = str(plate("Ann"))
    monkeypatch.setattr(fragments, "get_template", None)
    assert str(plate("Bob")) == ann.replace("Ann", "Bob").replace(">A<", ">B<")


def test_each_language_has_renderings_and_phrases_of_its_own():
    for phrase, esperanto in {"You": "Vi", "Took": "Prenis", "big joker": "granda ĵokero"}.items():
        trans_real.translation("eo")._catalog[phrase] = esperanto
    shown = plate("Ann")

    def words():
        html = str(shown)
        return re.findall(r"You|Vi|Took|Prenis", html), fragments.gettext("You"), card_name("BJ")

    assert words() == (["You", "Took"], "You", "big joker")
    with translation.override("eo"):
        assert words() == (["Vi", "Prenis"], "Vi", "granda ĵokero")
    assert words() == (["You", "Took"], "You", "big joker")


def test_a_pinned_language_lasts_for_its_own_task_only():
    def pin_esperanto():
        with translation.override("eo"):
            fragments.pin_language()
        return fragments.active_language()

    assert copy_context().run(pin_esperanto) == "eo"
    assert fragments.active_language() == "en"
