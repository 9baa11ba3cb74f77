"""Results as they are typed: a row for each game of a round, and the forms that correct one that is in."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy as _

from games.tables.board.scores import with_minus_sign
from leagues.pairing.states import State
from leagues.tournaments.hall import results
from leagues.tournaments.hall.directing import Official
from leagues.tournaments.hall.pages.desk_forms import UndoingForm
from leagues.tournaments.hall.results import Result
from leagues.tournaments.models import Entry, Game, Tournament
from leagues.tournaments.pages.host_forms import in_words, side_names

_DASH = re.compile("[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}]")
_LONGEST_SCORE = 12  # characters, with room for spaces

Typed = dict[str, Any]  # by field


class Score(forms.IntegerField):
    """Phones and word processors make a dash of a hyphen."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "maxlength": _LONGEST_SCORE})
    default_error_messages = {"invalid": _("A score is a whole number, such as 310 or −40.")}

    def to_python(self, value: Any) -> int | None:
        return super().to_python(_DASH.sub("-", "".join(str(value or "").split())))


class Side(NamedTuple):
    name: str
    people: str  # where the name is a team's
    score: forms.BoundField
    won: forms.BoundField


class FaultsTogether(forms.Form):
    def faults(self) -> list[str]:
        """The reason has a place of its own on the page."""
        listed = (str(fault) for name, faults in self.errors.items() if name != "reason" for fault in faults)
        return list(dict.fromkeys(listed))


class ResultForm(FaultsTogether):
    score_0, score_1 = Score(required=False), Score(required=False)
    # Tab goes from score to score. W in a score's box ticks its side (desk.js).
    won_0 = forms.BooleanField(required=False, widget=forms.CheckboxInput({"tabindex": -1, "autocomplete": "off"}))
    won_1 = forms.BooleanField(required=False, widget=forms.CheckboxInput({"tabindex": -1, "autocomplete": "off"}))

    def clean(self) -> None:
        data = self.cleaned_data
        if data["won_0"] and data["won_1"]:
            raise ValidationError(gettext("Only one side can have won."))
        points = [data[name] for name in ("score_0", "score_1") if data.get(name) is not None]
        self.result = Result(points, next((side for side in (0, 1) if data[f"won_{side}"]), None))


class GameForm(FaultsTogether):
    """About one game. `named` has its tournament's entries."""

    def __init__(self, *args: Any, game: Game, named: dict[int, Entry], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game, self.named = game, named
        self.names = side_names(game, named)
        self.title, self.outcome = in_words(game, named)

    @property
    def is_over(self) -> bool:
        return self.game.state == State.FINAL

    def sides(self) -> list[Side]:
        """For one that is also a `ResultForm`."""
        teams = [[self.named[pk] for pk in side if self.named[pk].team] for side in self.game.sides]
        people = [" & ".join(it.name for entry in side for it in entry.entrants.all()) for side in teams]
        return [Side(self.names[n], people[n], self[f"score_{n}"], self[f"won_{n}"]) for n in (0, 1)]


class RowForm(GameForm, ResultForm):
    """One game among a round's. Its fields' names begin with its id, so no score can go to the table's next game."""

    def __init__(self, game: Game, named: dict[int, Entry], typed: Typed, refusals: Sequence[str] = ()) -> None:
        """It gives back what was typed, which may be half a score, and finds no fault with it."""
        super().__init__(initial=typed, prefix=str(game.pk), game=game, named=named)
        self.refusals = refusals
        for name in ("score_0", "score_1") if refusals else ():
            self.fields[name].widget.attrs |= {"aria-invalid": "true", "aria-describedby": f"faults-{game.pk}"}

    def report(self) -> str:
        """What the table sent from its score sheet."""
        if not (report := self.game.report) or self.is_over:
            return ""
        points = [with_minus_sign(total) for total in report["points"]]
        scores = [f"{name} {total}" for name, total in zip(self.names, points, strict=True)]
        winner = report["winner"]
        text = gettext("Sent from the table: %(scores)s.") % {"scores": ", ".join(scores)}
        if winner is not None and report["points"][winner] <= report["points"][1 - winner]:
            text += " " + gettext("%(name)s won.") % {"name": self.names[winner]}
        return text

    def acceptance(self) -> str:
        """The button holds the score that was shown, so it never accepts one that was sent since."""
        report = self.game.report or {}
        return " ".join(map(str, [self.game.pk, *report["points"], *{report["winner"]} - {None}]))


def typed_rows(data: Mapping[str, Any]) -> dict[int, Typed]:
    """By game, for the rows that have anything in them."""
    rows: dict[int, Typed] = {}
    for name, value in data.items():
        if (match := re.fullmatch(r"(\d{1,18})-((?:score|won)_[01])", name)) and value.strip():
            rows.setdefault(int(match[1]), {})[match[2]] = value
    return rows


def accepted(button: str) -> dict[int, Result]:
    """The way back from `RowForm.acceptance`."""
    if not (match := re.fullmatch(r"(\d{1,18}) (-?\d{1,9}) (-?\d{1,9})(?: ([01]))?", button)):
        return {}
    pk, ours, theirs, winner = match.groups()
    return {int(pk): Result([int(ours), int(theirs)], int(winner) if winner else None)}


class CorrectionForm(UndoingForm, GameForm):
    heading: Any
    done: Any

    reason = forms.CharField(label=_("Reason"), max_length=300, help_text=_("It goes into the public log."))

    def act(self, official: Official, tournament: Tournament) -> None:
        raise NotImplementedError


class ChangeForm(CorrectionForm, ResultForm):
    heading, done = _("Change the result"), _("The result is changed.")

    def act(self, official: Official, tournament: Tournament) -> None:
        with self.asking_first(tournament) as undoing:
            results.change(official, tournament, self.game.pk, self.result, self.cleaned_data["reason"], undoing)


class ReopenForm(CorrectionForm):
    heading, done = _("Reopen the game"), _("The game is reopened.")

    def act(self, official: Official, tournament: Tournament) -> None:
        with self.asking_first(tournament) as undoing:
            results.reopen(official, tournament, self.game.pk, self.cleaned_data["reason"], undoing)
