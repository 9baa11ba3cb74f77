from django import forms
from django.forms.renderers import DjangoTemplates

from spadesite.forms import SiteFormRenderer


def test_a_list_of_choices_has_the_markup_that_django_gives_it():
    choices = [("", "None"), (1000, 2000), ('"><b>', "<i> & co"), ("<Suits>", [("S", "Spades"), ("H", "Hearts")])]
    widget = forms.SelectMultiple({"required": True, "disabled": False, "title": '"'}, choices)

    ours, djangos = (widget.render("pick", [1000, "H"], renderer=it) for it in (SiteFormRenderer(), DjangoTemplates()))

    assert ours.split() == djangos.split()
