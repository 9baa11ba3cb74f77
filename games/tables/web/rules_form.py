"""Choosing rules: a preset or a saved game, and house rules that are left blank to follow it."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst, get_text_list
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Option, RefusedRules, Rules, nearest_preset, outdated_options
from games.live.refusals import Refused
from games.players.models import Player
from games.tables.storage.codec import stored_rules
from games.tables.web.house_rules import at_fault, lay_over
from games.tables.wording.rules import PRESET_WORDS, differences

MOST_SAVED = 20
_TOO_MANY = _("You have %(most)d saved games already. Delete one first.")
_NAME_USED = _("You already have a saved game called “%(name)s”. Choose another name, or replace it.")
_NONE = "none"
_YES_NO = {"yes": _("Yes"), "no": _("No")}
_SHOWN_AT_FIRST = 3
_OPTIONS = tuple(Rules().options())

_GROUPS = (
    (_("Table and cards"), "players team_size deck trim_suits misdeal"),
    (_("Bidding"), "bidding min_team_bid min_bid first_hand_bids_itself first_hand_least"),
    (_("Nil"), "nil nil_pass failed_nil_tricks"),
    (_("Blind bids"), "blind_nil blind_nil_pass blind_six blind_from blind_to blind_behind"),
    (_("Playing"), "opening_lead spades_lead first_trick_trumps"),
    (_("Scoring"), "set_penalty ten_for_200 ten_points ten_set_points boston"),
    (_("Sandbags"), "bag_value bag_limit bag_penalty bags_reset"),
    (_("Ending"), "target floor max_hands max_sets sets_in_a_row boston_wins fixed_hands"),
)


class Number(forms.IntegerField):
    def __init__(self, label: Any, help_text: Any = "", least: int = 0, most: int = 100_000) -> None:
        super().__init__(label=label, help_text=help_text, required=False, min_value=least, max_value=most)


class NumberOrNone(forms.RegexField):
    def __init__(self, label: Any, help_text: Any) -> None:
        invalid = {"invalid": _("Enter a whole number, or the word none.")}
        pattern = rf"(?i)^([-−]?[0-9]{{1,6}}|{_NONE})\Z"
        super().__init__(pattern, label=label, help_text=help_text, required=False, strip=True, error_messages=invalid)


class Choice(forms.ChoiceField):
    def __init__(self, label: Any, choices: dict[str, Any], help_text: Any = "") -> None:
        self.labels = choices
        super().__init__(label=label, help_text=help_text, required=False)

    def valid_value(self, value: Any) -> bool:
        return value in self.labels


class RulesForm(forms.Form):
    """There is a field for each option of the rules. Once valid, `cleaned_data["rules"]` holds them."""

    player: Player | None = None  # whose saved games are offered; set it before calling __init__

    preset = forms.ChoiceField(label=_("Game"), initial="classic", widget=forms.RadioSelect)
    save_as = forms.CharField(
        label=_("Save these rules as"),
        help_text=_("Optional. They are then offered whenever you create a table or a season."),
        max_length=40,
        required=False,
    )
    replace_saved = forms.BooleanField(
        label=_("Replace my saved game of that name"),
        required=False,
        widget=forms.CheckboxInput({"autocomplete": "off", "data-once": ""}),
    )

    players = Choice(_("Players"), {str(count): count for count in range(2, 9)})
    team_size = Choice(_("Team size"), {"1": _("Each alone"), "2": _("Pairs"), "3": _("Threes")})
    deck = Choice(
        _("Deck"),
        {
            "standard": _("Standard"),
            "deuces-high": _("Deuces high"),
            "jokers": _("Jokers"),
            "joker-joker-deuce": _("Joker, joker, deuce"),
            "joker-joker-deuce-deuce": _("Joker, joker, deuce, deuce"),
        },
    )
    spades_lead = Choice(_("Spades may be led"), {"broken": _("Once broken"), "any": _("At any time")})
    bidding = Choice(
        _("Bidding"),
        {
            "free": _("Each alone"),
            "team": _("As a team"),
            "mirror": _("Mirror"),
            "whiz": _("Whiz"),
            "suicide": _("Suicide"),
        },
    )
    min_team_bid = Number(_("Minimum team bid"), most=20)
    first_hand_bids_itself = Choice(_("First hand bids itself"), _YES_NO)
    nil = Number(_("Nil"), _("Its value. 0 turns it off."))
    blind_nil = Number(_("Blind nil"), _("Many tables play 200. 0 turns it off."))
    blind_six = Choice(_("Blind six"), _YES_NO)
    blind_behind = Number(_("Points behind to bid blind"), _("0: always open."))
    nil_pass = Number(_("Cards passed on nil"), most=4)
    blind_nil_pass = Number(_("Cards passed on blind nil"), most=4)
    failed_nil_tricks = Choice(
        _("A failed nil's tricks"),
        {"bags": _("Are bags"), "help": _("Help the contract"), "ignored": _("Count for nothing")},
    )
    set_penalty = Number(_("Set penalty"), _("Points a trick bid."))
    ten_for_200 = Choice(_("Ten for 200"), _YES_NO)
    bag_limit = Number(_("Bag limit"), _("0: bags are not counted."))
    bag_penalty = Number(_("Bag penalty"))
    target = Number(_("Target score"), least=1)
    floor = NumberOrNone(_("Floor"), _("Sinking to it ends the game: -200, say, or none."))
    max_hands = NumberOrNone(_("Most hands"), _("A number, or none."))
    max_sets = NumberOrNone(_("Set limit"), _("A side set this often loses. Or none."))
    fixed_hands = NumberOrNone(_("Fixed hands"), _("Exactly this many, each scored from zero. Or none."))
    min_bid = Number(_("Least bid for one player"), most=2)
    blind_from = Number(_("Lowest blind bid"), least=6, most=13)
    blind_to = Number(_("Highest blind bid"), least=6, most=13)
    misdeal = Choice(
        _("Misdeal"),
        {"never": _("Never"), "no-trumps": _("With no spades"), "no-trumps-or-no-faces": _("No spades, or no faces")},
    )
    opening_lead = Choice(
        _("Opening lead"),
        {
            "dealers-left": _("Left of the dealer"),
            "high-bid": _("The high bidder"),
            "low-club": _("The lowest club"),
            "all-low-clubs": _("Everyone's lowest club"),
        },
    )
    first_trick_trumps = Choice(_("Spades on the first book"), _YES_NO)
    trim_suits = Choice(
        _("Low cards come out of"), {order: order for order in ("CDH", "CHD", "DCH", "DHC", "HCD", "HDC")}
    )
    bag_value = Number(_("Points a bag"), least=-10, most=1)
    bags_reset = Choice(_("Bags go back to 0 after a penalty"), _YES_NO)
    ten_points = Number(_("Points for making 10"))
    ten_set_points = NumberOrNone(_("Points lost when set on 10"), _("Or none, for the usual."))
    boston = Number(_("Boston bonus"), _("For taking every book."))
    boston_wins = Choice(_("A Boston wins the game"), _YES_NO)
    sets_in_a_row = NumberOrNone(_("Sets in a row"), _("A side set this often running loses. Or none."))
    first_hand_least = Number(_("Least books in the first hand"), _("A side that takes fewer loses."), most=8)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        saved = list(self.player.saved_rules.all()) if self.player else []
        self.saved = {game.name: stored_rules(game.rules) for game in saved}
        self.games = {f"saved-{game.pk}": self.saved[game.name] for game in saved} | PRESETS
        words = {f"saved-{game.pk}": (game.name, _summary(self.saved[game.name])) for game in saved} | PRESET_WORDS
        self.fields["preset"].choices = [  # type: ignore[attr-defined]
            (name, format_html("<strong>{}</strong> <small>{}</small>", *words[name])) for name in words
        ]
        self.shown_at_first = len(saved) + _SHOWN_AT_FIRST
        self.base_rules = self.games.get(self["preset"].value(), PRESETS["classic"])
        chosen = self._chosen()
        try:
            self.shown = lay_over(self.base_rules, chosen).options()
        except RefusedRules:
            self.shown = self.base_rules.options() | chosen
        for name in _OPTIONS:
            _hint(self.fields[name], _as_text(getattr(self.base_rules, name) if name in chosen else self.shown[name]))

    def usual_games(self) -> list[Any]:
        return list(self["preset"])[: self.shown_at_first]

    def more_games(self) -> list[Any]:
        return list(self["preset"])[self.shown_at_first :]

    def chose_from_more(self) -> bool:
        return any(game.data["selected"] for game in self.more_games())

    def house_rules(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names.split()]) for title, names in _GROUPS]

    def has_house_rules(self) -> bool:
        return any(self[name].value() not in ("", None) or self[name].errors for name in (*_OPTIONS, "save_as"))

    def chosen_number(self, name: str) -> int:
        """An option as it stands on the page so far, whether or not the rest is valid."""
        return int(self.shown[name] or 0)

    def clean(self) -> dict[str, Any]:
        if not self.errors.keys() & {"preset", *_OPTIONS}:
            self._clean_rules(self.games[self.cleaned_data["preset"]], self._chosen())
        return self.cleaned_data

    def save_if_named(self, player: Player) -> None:
        if name := self.cleaned_data["save_as"]:
            save_rules(player, name, self.cleaned_data["rules"])

    def _chosen(self) -> dict[str, Option]:
        """The options that are filled in, and can be read."""
        chosen = {}
        for name in _OPTIONS:
            with suppress(ValidationError):
                if (value := self.fields[name].clean(self[name].value())) not in ("", None):
                    chosen[name] = _as_option(value)
        return chosen

    def _clean_rules(self, game: Rules, chosen: dict[str, Option]) -> None:
        try:
            rules = self.cleaned_data["rules"] = lay_over(game, chosen)
        except RefusedRules as refusal:
            self._refuse(at_fault(game, chosen, refusal), str(refusal))
        else:
            if not self.fields["preset"].disabled:  # frozen rules play on as they are
                for name, reason in outdated_options(rules).items():
                    self._refuse([name], reason)
            self._check_name(self.cleaned_data.get("save_as"), rules)

    def _refuse(self, names: list[str], reason: str) -> None:
        reason = self._with_labels(reason)
        labels = get_text_list([f"“{self.fields[name].label}”" for name in names], str(_("or")))
        self.add_error(None, _("Change %(options)s, or choose another game.") % {"options": labels} + f" {reason}")
        for name in names:
            self.add_error(name, reason)

    def _check_name(self, name: str | None, rules: Rules) -> None:
        if name and name not in self.saved and len(self.saved) >= MOST_SAVED:
            fault = _TOO_MANY % {"most": MOST_SAVED}
        elif name and self.saved.get(name, rules) != rules and not self.cleaned_data["replace_saved"]:
            fault = _NAME_USED % {"name": name}
        else:
            return
        self.add_error(None, fault)  # the field is far down the page
        self.add_error("save_as", fault)

    def _with_labels(self, message: str) -> str:
        """The engine names options as a record does, and this page by their labels."""

        def label(name: re.Match[str]) -> str:
            return str(self.fields[name[0]].label).lower() if name[0] in self.fields else name[0]

        return str(capfirst(re.sub(r"[a-z]+(_[a-z0-9]+)+", label, message.replace("null", _NONE))))


def initial_for(rules: Rules) -> dict[str, str]:
    """What to fill a `RulesForm` with, for it to come to these rules."""
    preset = nearest_preset(rules)
    differing = rules.options().items() - PRESETS[preset].options().items()
    return {"preset": preset, **{name: _as_text(value) for name, value in differing}}


def _summary(rules: Rules) -> str:
    return Truncator(" ".join(differences(rules))).chars(90)


def _hint(field: forms.Field, value: str) -> None:
    """Show what a blank field stands for. Every value has an entry of its own too, so a choice outlasts a redraw."""
    if isinstance(field, Choice):
        field.choices = {"": _("%(value)s (default)") % {"value": field.labels[value]}, **field.labels}
    else:
        field.widget.attrs["placeholder"] = value


def _as_text(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return _NONE if option is None else str(option)


def _as_option(value: int | str) -> Option:
    if isinstance(value, int):
        return value
    text = value.lower().replace("−", "-")
    words: dict[str, Option] = {_NONE: None, "yes": True, "no": False}
    return int(text) if text.lstrip("-").isdecimal() else words.get(text, text)


def save_rules(player: Player, name: str, rules: Rules) -> None:
    """A name that is in use is given the new rules. Tables and seasons keep copies, so none of them changes."""
    if player.saved_rules.exclude(name=name).count() >= MOST_SAVED:
        raise Refused(_TOO_MANY % {"most": MOST_SAVED})
    player.saved_rules.update_or_create(name=name, defaults={"rules": rules.options()})
