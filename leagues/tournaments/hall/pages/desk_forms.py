"""The steps at a director's desk. Each says what it will do, and calls its service."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy as _, ngettext

from games.live.refusals import NotFound, Refused
from games.players.web.forms import Title
from leagues.pairing.states import State
from leagues.rosters.rows import LONGEST_NAME, LONGEST_TEAM
from leagues.tournaments.changes import require_live
from leagues.tournaments.controls import Unconfirmed
from leagues.tournaments.hall import directing, entries
from leagues.tournaments.hall.entries import ABSENT, Names
from leagues.tournaments.models import Entry, Game, Status, Tournament
from leagues.tournaments.pages import host_forms
from leagues.tournaments.pages.host_forms import BeforeTheDrawForm, HostForm, controls_url, in_words
from leagues.tournaments.queries import entries_of, unfinished, with_names
from leagues.tournaments.running.field import undrawn
from leagues.tournaments.setup import MOST_TABLES

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}


class UndoingForm(forms.Form):
    """A step that may wipe out games. It then comes back with their list, having done nothing, to be sent again."""

    undone: tuple[tuple[str, str], ...] = ()  # who meets in each, and what becomes of it

    undoing = forms.RegexField(r"^\d{1,18}(,\d{1,18})*$", required=False, widget=forms.HiddenInput)

    @contextmanager
    def asking_first(self, tournament: Tournament) -> Iterator[list[int]]:
        """It gives the ids of the games that were shown."""
        shown = [int(pk) for pk in self.cleaned_data["undoing"].split(",") if pk]
        try:
            yield shown
        except Unconfirmed as warning:
            named = entries_of(tournament)
            self.undone = tuple(_fate_of(game, named) for game in warning.games)
            self.data = {**dict(self.data.items()), "undoing": ",".join(str(game.pk) for game in warning.games)}
            if shown:
                raise
            raise Refused(gettext("Nothing has changed yet. Check what this undoes, and confirm.")) from warning


def _fate_of(game: Game, named: dict[int, Entry]) -> tuple[str, str]:
    title, result = in_words(game, named)
    if game.state == State.FINAL:
        return title, gettext("This wipes out its result. %(result)s") % {"result": result}
    if game.table_number:
        return title, gettext("This stops the game at table %(number)d.") % {"number": game.table_number}
    return title, gettext("It is still waiting for a table.")


class DeskForm(HostForm):
    page = "tournaments/hall/desk/step.html"


class NamesForm(UndoingForm, DeskForm):
    one = Title(label=_("Player"), max_length=LONGEST_NAME, required=False, widget=forms.TextInput(_AS_TYPED))
    other = Title(label=_("Partner"), max_length=LONGEST_NAME, required=False, widget=forms.TextInput(_AS_TYPED))
    team = Title(label=_("Team (optional)"), max_length=LONGEST_TEAM, required=False, widget=forms.TextInput(_AS_TYPED))

    def prepare(self) -> None:
        if self.subject.entry_size == 1:
            del self.fields["other"], self.fields["team"]

    def clean(self) -> None:
        data = self.cleaned_data
        self.names = Names([data[name] for name in ("one", "other") if data.get(name)], data.get("team", ""))
        if self.names.team and len(self.names.people) < 2 and not self.errors:
            raise ValidationError(gettext("A team needs both of its players' names."))


class WalkInForm(NamesForm):
    title = _("Add a walk-in")

    def act(self) -> None:
        values = {"names": " & ".join(self.names.people)}
        with self.asking_first(self.subject) as undoing:
            if entries.add(self.actor, self.subject, [self.names], undoing):
                text = gettext("The list has %(names)s already. For someone else of that name, add an initial.")
                raise Refused(text % values)
        self.done = gettext("Added %(names)s.") % values
        if self.subject.status == Status.RUNNING and undrawn(self.subject):
            self.done += " " + gettext("Whoever has no partner gets no game until you add one, or another comes alone.")

    @classmethod
    def leads_to(cls, tournament: Tournament, pk: int) -> str:
        return f"{controls_url(tournament)}#walk-in"


class EntryForm(DeskForm):
    """About one entry. It leads back to that entry's row."""

    def prepare(self) -> None:
        super().prepare()
        if (entry := with_names(self.subject.entries.filter(pk=self.pk)).first()) is None:
            raise NotFound(gettext("That entry is no longer in the tournament."))
        self.entry = entry

    def require_open_to_it(self) -> None:
        if not self.entry.place:  # a slip can be mended after the end
            super().require_open_to_it()

    @classmethod
    def leads_to(cls, tournament: Tournament, pk: int) -> str:
        return f"{controls_url(tournament)}#entry-{pk}"


class RenameForm(EntryForm, NamesForm):
    title, done = _("Change the names"), _("The names are changed.")

    def prepare(self) -> None:
        super().prepare()
        people = (entrant.typed_name for entrant in self.entry.entrants.all())
        self.initial = {"team": self.entry.team, **dict(zip(("one", "other"), people, strict=False))}
        if self.entry.seed:
            self.note = gettext("The entry keeps its results and its place in the draw.")

    def act(self) -> None:
        with self.asking_first(self.subject) as undoing:
            entries.rename(self.actor, self.subject, self.pk, self.names, undoing)


class NoShowForm(EntryForm):
    title, is_dangerous = _("Mark a no-show"), True

    def prepare(self) -> None:
        super().prepare()
        game = next((it for it in unfinished(self.subject) if self.pk in it.meeting.entries), None)
        if not self.entry.seed:
            text = gettext("%(name)s will be left out of the draw.")
        elif game is None:
            text = gettext("%(name)s will play no more games.")
        elif game.table_number:
            text = gettext("%(name)s will forfeit the game at table %(number)d, and play no more.")
        else:
            text = gettext("%(name)s will forfeit the game that is waiting for a table, and play no more.")
        self.note = text % {"name": self.entry.name, "number": game and game.table_number}
        self.done = gettext("Marked %(name)s a no-show.") % {"name": self.entry.name}

    def require_open_to_it(self) -> None:
        require_live(self.subject)
        if self.entry.status in ABSENT:
            raise Refused(self.done)

    def act(self) -> None:
        entries.mark_no_show(self.actor, self.subject, self.pk)


class BringBackForm(UndoingForm, EntryForm):
    title = _("Bring back")

    def prepare(self) -> None:
        super().prepare()
        self.note = self.entry.name
        self.done = gettext("%(name)s rejoined.") % {"name": self.entry.name}
        if any(self.pk in absent for absent in self.subject.games.values_list("absent", flat=True)):
            self.done += " " + gettext("To have a forfeited game played, reopen it among the results.")

    def act(self) -> None:
        with self.asking_first(self.subject) as undoing:
            entries.bring_back(self.actor, self.subject, self.pk, undoing)


class DrawForm(BeforeTheDrawForm, DeskForm):
    title, done = _("Make the draw"), _("The draw is made, and the first games have their tables.")

    def prepare(self) -> None:
        sizes = [len(entry.entrants.all()) for entry in undrawn(self.subject)]
        self.note = ngettext("%d player is in the draw.", "%d players are in the draw.", sum(sizes)) % sum(sizes)
        if self.subject.entry_size == 2 and sizes.count(1) > 1:
            self.note += " " + gettext("Those who came alone become partners, in the order that they are listed.")
        self.note += " " + gettext("The first games start now, and the draw cannot be made again.")

    def act(self) -> None:
        directing.make_the_draw(self.actor, self.subject)


class ClearForm(BeforeTheDrawForm, DeskForm):
    title, done, is_dangerous = _("Clear the list"), _("The list is empty."), True

    def prepare(self) -> None:
        self.note = gettext("Every entry is deleted, so that you can start the list again.")

    def act(self) -> None:
        entries.clear(self.actor, self.subject)


class TablesForm(DeskForm):
    title, done = _("Set the tables"), _("The number of tables is set.")

    count = forms.IntegerField(label=_("Tables"), min_value=1, max_value=MOST_TABLES)

    def prepare(self) -> None:
        self.initial = {"count": self.subject.hall_tables}

    def act(self) -> None:
        directing.set_tables(self.actor, self.subject, self.cleaned_data["count"])


class ClockForm(DeskForm):
    title, done = _("Restart the clock"), _("The clock has started again.")

    def prepare(self) -> None:
        self.note = gettext("Every game that is at a table gets its whole time again, from now.")

    def require_open_to_it(self) -> None:
        _require_a_clock(self.subject)
        if self.subject.closes:
            raise Refused(gettext("An arena's clock cannot start again. Add time to it instead."))

    def act(self) -> None:
        self.require_open_to_it()
        directing.restart_clock(self.actor, self.subject)


class TimeForm(host_forms.TimeForm):
    def require_open_to_it(self) -> None:
        _require_a_clock(self.subject)

    def act(self) -> None:
        self.require_open_to_it()
        super().act()


def _require_a_clock(tournament: Tournament) -> None:
    if tournament.status != Status.RUNNING or not tournament.minutes:
        raise Refused(gettext("No clock is running."))


class PauseForm(host_forms.PauseForm):
    def prepare(self) -> None:
        self.note = gettext("The clock stops, and no game is sent to a table. Results can still be entered.")


class ResumeForm(host_forms.ResumeForm):
    def act(self) -> None:
        with directing.moving_on(self.subject):
            super().act()


class VolunteersForm(DeskForm):
    title: Any = _("Make a link for volunteers")
    done, wanted = _("The volunteers' link is ready."), True

    def require_open_to_it(self) -> None:
        """Results can be changed after the end."""

    def act(self) -> None:
        directing.set_volunteers(self.actor, self.subject, self.wanted)

    @classmethod
    def leads_to(cls, tournament: Tournament, pk: int) -> str:
        return f"{controls_url(tournament)}#volunteers"


class NoVolunteersForm(VolunteersForm):
    title, done, wanted, is_dangerous = _("End the link"), _("The volunteers' link no longer works."), False, True

    def prepare(self) -> None:
        self.note = gettext("Nobody who has the volunteers' link will be able to enter results with it.")
