"""The forms of a host's controls. Each knows what it is about, says what it will do, and calls its service."""

from secrets import token_hex
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.urls import reverse
from django.utils.timesince import timesince
from django.utils.translation import gettext, gettext_lazy as _

from games.live.refusals import NotFound, Refused
from games.players.models import Player
from games.tables.board.scores import with_minus_sign
from leagues.pairing.states import State
from leagues.seasons.pages.fields import StepForm, Username
from leagues.tournaments import controls
from leagues.tournaments.changes import require_live
from leagues.tournaments.models import Entry, EntryStatus, Game, Outcome, Seeding, Status, Tournament
from leagues.tournaments.queries import entries_of, people_in, with_names
from leagues.tournaments.running.field import in_seed_order

_MOST_POINTS = 99_999
_MOST_GUESTS = 20
_TIE = "tie"


def controls_url(tournament: Tournament) -> str:
    return reverse("hall-desk" if tournament.is_in_a_hall else "tournament-host", args=[tournament.pk])


class HostForm(StepForm):
    """`pk` is that of the entry, place or game that it is about, if any."""

    subject: Tournament
    title: Any = ""
    done: Any = ""
    is_dangerous = False
    page = "tournaments/hosting/step.html"
    rate_limits: tuple[str, ...] = ()

    once = forms.CharField(required=False, initial=token_hex, widget=forms.HiddenInput)  # one showing of the form

    def __init__(self, *args: Any, pk: int = 0, **kwargs: Any) -> None:
        self.pk = pk
        super().__init__(*args, **kwargs)
        if "reason" in self.fields:
            self.fields["reason"] = self.fields.pop("reason")  # last on the page

    def require_open_to_it(self) -> None:
        """So that no form is shown which could only be refused. The service checks again."""
        require_live(self.subject)

    def act(self) -> None:
        raise NotImplementedError

    @classmethod
    def leads_to(cls, tournament: Tournament, pk: int) -> str:
        return controls_url(tournament)


class ExplainedForm(HostForm):
    reason = forms.CharField(
        label=_("Reason (optional)"), max_length=300, required=False, help_text=_("It goes into the public log.")
    )


class BeforeTheDrawForm(HostForm):
    def require_open_to_it(self) -> None:
        super().require_open_to_it()
        if self.subject.status != Status.OPEN:
            raise Refused(gettext("The draw has been made."))


class StartForm(BeforeTheDrawForm):
    title, done = _("Start now"), _("The start was brought forward.")

    def prepare(self) -> None:
        if not self.subject.is_checking_in:
            self.note = gettext("The check-in opens now, and the draw is made in five minutes.")
            return
        here = list(self.subject.entrants.filter(entry__status=EntryStatus.ENTERED).values_list("checked_in"))
        text = gettext("Checked in: %(here)d of %(all)d. The draw is made now, without anyone who has not.")
        self.note = text % {"here": here.count((True,)), "all": len(here)}

    def act(self) -> None:
        controls.start_now(self.actor, self.subject)


class PauseForm(HostForm):
    title, done = _("Pause"), _("Paused.")

    def prepare(self) -> None:
        self.note = gettext("No game starts and no time limit runs. The games in play go on.")

    def act(self) -> None:
        controls.set_paused(self.actor, self.subject, True)


class ResumeForm(HostForm):
    title, done = _("Resume"), _("Resumed.")

    def act(self) -> None:
        controls.set_paused(self.actor, self.subject, False)


class TimeForm(HostForm):
    title, done = _("Add time"), _("The time was added.")

    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=controls.MOST_ADDED, initial=5)

    def prepare(self) -> None:
        if self.subject.status == Status.OPEN:
            self.note = gettext("Added time puts off the start.")
        elif self.subject.closes:
            self.note = gettext("Added time makes the arena longer.")
        else:
            self.note = gettext("Added time goes to every game in play.")

    def act(self) -> None:
        controls.add_time(self.actor, self.subject, self.cleaned_data["minutes"])


class SeedsForm(BeforeTheDrawForm):
    """Only those who move need a number, so one change among 128 entries is one number."""

    title, done = _("Set the seeds"), _("The seeds are set.")
    page = "tournaments/hosting/seeds.html"

    def prepare(self) -> None:
        self.entries = list(with_names(self.subject.entries.filter(status=EntryStatus.ENTERED)))
        if self.subject.seeding != Seeding.LOT:  # whose order is a secret until the draw
            self.entries = in_seed_order(self.subject, self.entries)
        count = len(self.entries)
        out_of_range = gettext("A seed is from 1 to %(count)d.") % {"count": count}
        for entry in self.entries:
            self.fields[f"seed-{entry.pk}"] = forms.IntegerField(
                label=entry.name,
                required=False,
                min_value=1,
                max_value=count,
                error_messages=dict.fromkeys(("min_value", "max_value", "invalid"), out_of_range),
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )

    def clean(self) -> None:
        self.moved: dict[int, Entry] = {}
        for entry in self.entries:
            seed = self.cleaned_data.get(f"seed-{entry.pk}")
            if seed and (rival := self.moved.setdefault(seed, entry)) != entry:
                text = gettext("You gave seed %(seed)d to %(name)s too.") % {"seed": seed, "name": rival.name}
                self.add_error(f"seed-{entry.pk}", text)

    def act(self) -> None:
        order = [entry for entry in self.entries if entry not in self.moved.values()]
        for seed, entry in sorted(self.moved.items()):
            order.insert(seed - 1, entry)
        controls.set_seeds(self.actor, self.subject, [entry.pk for entry in order])

    @classmethod
    def leads_to(cls, tournament: Tournament, pk: int) -> str:
        """To see the new order."""
        return reverse("tournament-host-step", args=[tournament.pk, "seeds"])


class RemoveForm(ExplainedForm):
    title, done, is_dangerous = _("Remove"), _("Removed."), True

    def prepare(self) -> None:
        if (entry := with_names(self.subject.entries.filter(pk=self.pk)).first()) is None:
            raise NotFound(gettext("That entry is no longer in the tournament."))
        if entry.status == EntryStatus.ENTERED:
            text = gettext("%(name)s will be left out of the draw, and cannot enter again.")
        elif self.subject.entry_size == 1:
            text = gettext("%(name)s will play no more, and cannot come back. A bot finishes any game in play.")
        else:
            text = gettext("%(name)s will forfeit any game in play, and cannot come back.")
        self.note = text % {"name": entry.name}

    def act(self) -> None:
        controls.remove(self.actor, self.subject, self.pk, self.cleaned_data["reason"])


class SwapForm(ExplainedForm):
    title, done, is_dangerous = _("Swap a player"), _("The player was swapped."), True
    rate_limits = ("invitations",)  # it sends a notice to any member

    who = forms.ChoiceField(label=_("Give the place to"), widget=forms.RadioSelect, initial="member")
    username = Username(
        label=_("The member's username"),
        required=False,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}),
    )

    def prepare(self) -> None:
        tournament = self.subject
        if (entrant := tournament.entrants.filter(pk=self.pk).first()) is None:
            raise NotFound(gettext("That player is no longer in the tournament."))
        self.note = gettext("%(name)s will lose their place.") % {"name": entrant.name}
        self.guests = {} if tournament.members_only else self._guests_who_spoke()
        choices = {"member": gettext("A member, by username")}
        if entrant.entry.status != EntryStatus.ENTERED:
            self.note += " " + gettext("A bot plays until the newcomer has checked in and the hand is over.")
            if entrant.player and not tournament.rated:
                choices["bot"] = gettext("A bot")
        for key, guest in self.guests.items():  # two guests can have one name
            values = {"name": guest.name, "ago": timesince(guest.spoke_at, depth=1)}
            choices[key] = gettext("%(name)s (guest, spoke %(ago)s ago)") % values
        who: Any = self.fields["who"]
        who.choices = choices
        who.error_messages["invalid_choice"] = gettext("That choice can no longer have the place. Choose another.")
        if not tournament.members_only:
            who.help_text = gettext("A guest is listed here after saying something in the tournament's chat.")

    def _guests_who_spoke(self) -> dict[str, Any]:
        guests = Player.objects.filter(is_guest=True, is_active=True, tournament_chat__tournament=self.subject)
        free = guests.exclude(pk__in=people_in(self.subject)).annotate(spoke_at=Max("tournament_chat__at"))
        return {f"guest-{guest.pk}": guest for guest in free.order_by("-spoke_at")[:_MOST_GUESTS]}

    def clean(self) -> None:
        if self.has_error("who") or self.has_error("username"):
            return
        is_for_a_member, member = self.cleaned_data["who"] == "member", self.cleaned_data["username"]
        if is_for_a_member and not member:
            self.add_error("username", gettext("Enter the username of the member who takes the place."))
        elif member and not is_for_a_member:
            self.add_error("username", gettext("Clear this, or choose to give the place to a member."))

    def act(self) -> None:
        data = self.cleaned_data
        player = data["username"] or self.guests.get(data["who"])
        controls.swap(self.actor, self.subject, self.pk, player, data["reason"])


class ResultForm(ExplainedForm):
    """If it would undo other games than the host has been shown, it comes back with the list and does nothing."""

    title, done, is_dangerous = _("Set the result"), _("The result is set."), True
    page = "tournaments/hosting/result.html"

    winner = forms.ChoiceField(label=_("Winner"), widget=forms.RadioSelect)
    undoing = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        if (game := self.subject.games.exclude(outcome=Outcome.BYE).filter(pk=self.pk).first()) is None:
            raise NotFound(gettext("That game is no longer part of the tournament."))
        self.game, self.entries = game, entries_of(self.subject)
        self.undone: list[tuple[str, str]] = []
        names = side_names(game, self.entries)
        self.note = ". ".join(in_words(game, self.entries))
        winner: Any = self.fields["winner"]
        winner.choices = [*enumerate(names), *([] if self.subject.is_knockout else [(_TIE, gettext("A tie"))])]
        for side, name in enumerate(names):
            self.fields[f"points-{side}"] = forms.IntegerField(
                label=gettext("Score of %(name)s (optional)") % {"name": name},
                required=False,
                min_value=-_MOST_POINTS,
                max_value=_MOST_POINTS,
            )
        if game.state == State.IN_PLAY:
            winner.help_text = gettext("Setting a result ends this game at once.")
        elif game.points:
            self.fields["points-1"].help_text = gettext("If you leave both empty, the game has no score.")

    def require_open_to_it(self) -> None:
        if self.subject.status == Status.CANCELLED:
            raise Refused(gettext("This tournament is over."))

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.side = None if data["winner"] == _TIE else int(data["winner"])
        self.points = [data[name] for name in ("points-0", "points-1") if data[name] is not None]
        if len(self.points) == 1:
            raise ValidationError(gettext("Enter both scores, or neither."))
        if self.points and self.side is None and self.points[0] != self.points[1]:
            raise ValidationError(gettext("In a tie the scores must be equal."))
        if self.points and self.side is not None and self.points[self.side] <= self.points[1 - self.side]:
            raise ValidationError(gettext("The winner must have the higher score."))

    def act(self) -> None:
        undone = controls.undone_by(self.subject, self.game, self.side)
        ids, shown = sorted(game.pk for game in undone), self.cleaned_data["undoing"]
        if (token := ",".join(map(str, ids))) != shown:
            self.undone = [in_words(game, self.entries) for game in undone]
            self.data = {**{name: self.data.get(name) for name in self.fields}, "undoing": token}
            if shown:
                raise Refused(gettext("The games that this would undo have changed. Check them, and confirm again."))
            raise Refused(gettext("Nothing has changed yet. Check what this undoes, and confirm."))
        controls.correct(self.actor, self.subject, self.pk, self.side, self.points, self.cleaned_data["reason"], ids)


class CancelForm(ExplainedForm):
    title, done, is_dangerous = _("Cancel the tournament"), _("The tournament is canceled."), True

    def prepare(self) -> None:
        self.note = gettext("Any games in play end, and nobody wins. This cannot be undone.")
        if self.subject.repeat:
            choices = {"one": gettext("Only this one"), "series": gettext("This one and all that follow")}
            self.fields["extent"] = forms.ChoiceField(
                label=gettext("Cancel"), choices=choices, initial="one", widget=forms.RadioSelect
            )

    def act(self) -> None:
        data = self.cleaned_data
        controls.cancel(self.actor, self.subject, data["reason"], data.get("extent") == "series")


class HideForm(ExplainedForm):
    title, done, hides = _("Hide the tournament"), _("The tournament is hidden."), True

    def prepare(self) -> None:
        self.note = gettext("While it is hidden, only its host, its players and the staff can see it.")

    def require_open_to_it(self) -> None:
        """One that is over can be hidden too."""

    def act(self) -> None:
        controls.set_hidden(self.actor, self.subject, self.hides, self.cleaned_data["reason"])


class ShowForm(HideForm):
    title, done, hides = _("Show the tournament"), _("The tournament can be seen again."), False


def in_words(game: Game, entries: dict[int, Entry]) -> tuple[str, str]:
    """Who met, and how it went."""
    return gettext(" vs. ").join(side_names(game, entries)), _result_of(game, entries)


def side_names(game: Game, entries: dict[int, Entry]) -> list[str]:
    return [" & ".join(entries[pk].name for pk in side) for side in game.sides]


def _result_of(game: Game, entries: dict[int, Entry]) -> str:
    """Such as "Round 2: Aces won, 510 to 340."."""
    if game.state != State.FINAL:
        words = gettext("in play")
    elif game.winner is not None:
        words = gettext("%(name)s won") % {"name": side_names(game, entries)[game.winner]}
    else:
        words = gettext("no winner") if game.absent or game.outcome == Outcome.VOID else gettext("a tie")
    if game.points:
        first, second = map(with_minus_sign, game.points[:: -1 if game.winner else 1])
        words = gettext("%(result)s, %(first)s to %(second)s") % {"result": words, "first": first, "second": second}
    if game.outcome not in ("", Outcome.PLAYED):
        words += f" ({Outcome(game.outcome).label.lower()})"
    return gettext("Round %(number)d: %(result)s.") % {"number": game.round, "result": words}
