"""Everything that an organiser or a player can do in a league: what it is about, its form, and the service behind it.

One view serves them all (`acting.py`), on the site and in the admin, so none can miss the check of who may do it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.live.refusals import Forbidden
from games.players.models import Player
from leagues.seasons import setup, stopping
from leagues.seasons.club import membership, running, tables
from leagues.seasons.entries import entering, invitations
from leagues.seasons.models import Announcement, Entry, Fixture, League, Member, Membership, Round, Season
from leagues.seasons.pages import entry_forms, fixture_forms, league_forms
from leagues.seasons.pages.fields import ReasonForm, StepForm
from leagues.seasons.results import no_shows, open_play, recording, sheets
from leagues.seasons.schedule import arranging, rounds


@dataclass(frozen=True)
class Step:
    """`run` gets the actor, the subject and the valid form. It may return where to go next."""

    model: type[Model]
    title: Any
    run: Callable[[Player, Any, Any], Any]
    form: type[StepForm] = StepForm
    note: Any = ""
    template: str = "seasons/parts/step_fields.html"
    rate_limits: tuple[str, ...] = ()


def _create_season(actor: Player, league: League, form: league_forms.SeasonForm) -> Season:
    season = form.edited()
    setup.create_season(actor, season, form.cleaned_data["divisions"])
    return season


def _open_for_league(actor: Player, league: League, form: league_forms.LeagueTableForm) -> str:
    data = form.cleaned_data
    state = tables.open_for_league(actor, league, data["rules"], data["clock"], form.rules_name())
    form.save_if_named(actor)
    return reverse("table", args=[state.id])


def _add_entry(actor: Player, season: Season, form: entry_forms.AddEntryForm) -> Entry:
    data = form.cleaned_data
    return entering.add_entry(actor, season, form.members(), data.get("team", ""), data["division"], data["reason"])


def _start(actor: Player, season: Season, form: StepForm) -> str:
    rounds.start_season(actor, season)
    return reverse("season-schedule", args=[season.pk])


def sign_up(actor: Player, season: Season, form: entry_forms.SignUpForm, by_link: bool = False) -> Entry:
    data = form.cleaned_data
    entry = entering.sign_up(actor, season, data.get("partner"), data.get("team", ""), by_link)
    form.save_zone()
    return entry


def _withdraw_own(actor: Player, entry: Entry, form: ReasonForm) -> None:
    if not entry.members.filter(player=actor).exists():
        raise Forbidden(_("That is not your entry."))
    entering.withdraw(actor, entry, **form.cleaned_data)


def _propose(actor: Player, fixture: Fixture, form: fixture_forms.ProposeForm) -> None:
    arranging.propose(actor, fixture, form.cleaned_data["moment"])
    Player.objects.filter(pk=actor.pk).update(time_zone=form.cleaned_data["zone"])


def _check_in(actor: Player, fixture: Fixture, form: StepForm) -> str | None:
    arranging.check_in(actor, fixture)
    return reverse("table", args=[fixture.table_id]) if fixture.table_id else None


def _with_fields(service: Callable[..., Any]) -> Callable[[Player, Any, StepForm], Any]:
    """For a service whose other arguments are named as the form's fields are."""
    return lambda actor, subject, form: service(actor, subject, **form.cleaned_data)


def _on_the_member_list(service: Callable[..., Any]) -> Callable[[Player, Any, StepForm], str]:
    def run(actor: Player, subject: League | Membership, form: StepForm) -> str:
        service(actor, subject, **form.cleaned_data)
        return reverse("league-members", args=[subject.league.slug])

    return run


_WITHDRAWAL = _("Results so far stand. Matches still to be played are forfeited. This cannot be undone.")
_STOPS_THE_GAME = _("If the game is being played, this ends it for good: undoing the ruling does not resume it.")

ORGANISER_STEPS = {
    "edit-league": Step(
        League,
        _("Change the league"),
        lambda actor, league, form: setup.save_league(actor, form.league(), form.cleaned_data.get("organisers")),
        league_forms.LeagueForm,
    ),
    "announce": Step(
        League,
        _("Make an announcement"),
        _with_fields(setup.announce),
        league_forms.AnnouncementForm,
        _("Every member gets a notice."),
        rate_limits=("announcements",),
    ),
    "add-member": Step(
        League, _("Add a member"), _on_the_member_list(membership.add_member), league_forms.AddMemberForm
    ),
    "reset-link": Step(
        League,
        _("Get a new link"),
        _on_the_member_list(membership.reset_link),
        note=_("The old invite link stops working at once."),
    ),
    "make-organiser": Step(
        Membership,
        _("Make organizer"),
        _on_the_member_list(running.make_organiser),
        note=_("They can do all that you can, until they step down or the site's staff remove them."),
    ),
    "remove-member": Step(
        Membership,
        _("Remove from the league"),
        _on_the_member_list(membership.remove_member),
        ReasonForm,
        _("They are told why, and cannot come back unless an organizer adds them. Their results stay."),
    ),
    "remove-announcement": Step(Announcement, _("Remove the announcement"), _with_fields(setup.remove_announcement)),
    "new-season": Step(
        League,
        _("Create a season"),
        _create_season,
        league_forms.SeasonForm,
        template="seasons/parts/season_fields.html",
    ),
    "edit-season": Step(
        Season,
        _("Change the season"),
        lambda actor, season, form: setup.change_season(actor, form.edited(), form.cleaned_data["divisions"]),
        league_forms.SeasonForm,
        template="seasons/parts/season_fields.html",
    ),
    "add-entry": Step(
        Season, _("Add an entry"), _add_entry, entry_forms.AddEntryForm, _("Each player is sent an invitation.")
    ),
    "start": Step(
        Season,
        _("Start the season"),
        _start,
        note=_("This freezes the format and the rules, and drafts the pairings for you to review."),
    ),
    "resend-invitations": Step(
        Season,
        _("Resend the invitations"),
        _with_fields(invitations.resend_invitations),
        note=_("Everyone who has been invited and has not yet accepted is sent their link again."),
    ),
    "back-to-entries": Step(
        Season,
        _("Back to entries"),
        _with_fields(stopping.back_to_entries),
        ReasonForm,
        _("The rounds and any agreed times are dropped. The entries stay, and the format and rules can be changed."),
    ),
    "delete-season": Step(
        Season,
        _("Delete the season"),
        _with_fields(stopping.delete_season),
        ReasonForm,
        _("Its entries go with it, and their players are told. This cannot be undone."),
    ),
    "end-season": Step(
        Season,
        _("End the season now"),
        _with_fields(stopping.end_season),
        ReasonForm,
        _(
            "Matches with no confirmed result become void, no more rounds are played, "
            "and the champions are named from the results so far. This cannot be undone."
        ),
    ),
    "next-season": Step(
        Season,
        _("Create the next season"),
        _with_fields(setup.next_season),
        league_forms.NextSeasonForm,
        _("It has the same settings and entries, after promotion and relegation. Both can be changed."),
    ),
    "approve": Step(Entry, _("Let in"), _with_fields(entering.approve), entry_forms.ApproveForm),
    "move": Step(Entry, _("Change division"), _with_fields(entering.move), entry_forms.MoveForm),
    "remove": Step(Entry, _("Withdraw the entry"), _with_fields(entering.withdraw), ReasonForm, _WITHDRAWAL),
    "replace": Step(
        Member,
        _("Replace the player"),
        _with_fields(invitations.replace_member),
        entry_forms.ReplaceForm,
        _("For the rest of the season. The old invitation stops working, and a new one is sent."),
    ),
    "publish": Step(Round, _("Publish the round"), _with_fields(rounds.publish), note=_("Its players are told.")),
    "close": Step(Round, _("Close the round"), _with_fields(open_play.close_round)),
    "dates": Step(Round, _("Change the dates"), _with_fields(rounds.set_dates), fixture_forms.RoundDatesForm),
    "swap": Step(Round, _("Swap two entries"), _with_fields(rounds.swap), fixture_forms.SwapForm),
    "correct": Step(
        Fixture,
        _("Set the result"),
        lambda actor, fixture, form: recording.correct(
            actor, fixture, form.points(), form.cleaned_data["reason"], form.winner()
        ),
        fixture_forms.CorrectForm,
        _STOPS_THE_GAME,
    ),
    "forfeit": Step(
        Fixture, _("Record a forfeit"), _with_fields(recording.forfeit), fixture_forms.ForfeitForm, _STOPS_THE_GAME
    ),
    "void": Step(
        Fixture,
        _("Make it void"),
        _with_fields(recording.void),
        ReasonForm,
        format_lazy("{} {}", _("It will count for nobody."), _STOPS_THE_GAME),
    ),
    "restore": Step(
        Fixture,
        _("Undo the ruling"),
        _with_fields(recording.restore),
        fixture_forms.RestoreForm,
        _("This takes back the last ruling, no-show or confirmation."),
    ),
    "substitute": Step(
        Fixture, _("Name a substitute"), _with_fields(arranging.substitute), fixture_forms.SubstituteForm
    ),
}

# Open to any member who can see the league. The services check that it is their own entry or fixture.
PLAYER_STEPS = {
    "join": Step(League, _("Join the league"), _with_fields(membership.join)),
    "leave": Step(
        League,
        _("Leave the league"),
        _with_fields(membership.leave),
        note=_("Your results stay. If you are its last member, the league closes."),
    ),
    "step-down": Step(
        League, _("Step down as organizer"), _with_fields(membership.step_down), note=_("You stay a member.")
    ),
    "league-table": Step(
        League,
        _("Open a table for this league"),
        _open_for_league,
        league_forms.LeagueTableForm,
        template="seasons/club/table_fields.html",
        rate_limits=("tables-address",),
    ),
    "sign-up": Step(Season, _("Sign up"), sign_up, entry_forms.SignUpForm),
    "withdraw": Step(Entry, _("Withdraw"), _withdraw_own, ReasonForm, _WITHDRAWAL),
    "open-table": Step(
        Season,
        _("Open a table"),
        lambda actor, season, form: reverse("table", args=[open_play.open_a_table(actor, season).id]),
        rate_limits=("tables-address",),
    ),
    "propose": Step(Fixture, _("Propose a time"), _propose, fixture_forms.ProposeForm),
    "accept-time": Step(
        Fixture, _("Confirm the time"), _with_fields(arranging.accept_time), fixture_forms.AcceptTimeForm
    ),
    "check-in": Step(Fixture, _("Check in"), _check_in),
    "no-show": Step(Fixture, _("Claim a no-show"), _with_fields(no_shows.claim_no_show)),
    "keep-score": Step(
        Fixture,
        _("Keep score with real cards"),
        lambda actor, fixture, form: sheets.open_sheet(actor, fixture),
        rate_limits=("sheets-address",),
    ),
    "report": Step(
        Fixture,
        _("Enter a result"),
        lambda actor, fixture, form: recording.report(actor, fixture, form.points(), form.winner()),
        fixture_forms.PointsForm,
        _("Give each side's final score in a game with real cards. It counts once the other side confirms it."),
    ),
    "confirm": Step(
        Fixture,
        _("Confirm the result"),
        lambda actor, fixture, form: recording.confirm(actor, fixture, form.points(), form.winner()),
        fixture_forms.PointsForm,
    ),
    "dispute": Step(Fixture, _("Dispute the result"), _with_fields(recording.dispute), fixture_forms.DisputeForm),
}

STAFF_STEPS = {
    "hide": Step(
        League,
        _("Hide the league"),
        _with_fields(running.hide),
        ReasonForm,
        _("Only its members and staff will see it, and it can take no new members. Its organizers are told why."),
    ),
    "unhide": Step(League, _("Unhide the league"), _with_fields(running.unhide), ReasonForm),
    "take-over": Step(
        League,
        _("Take over the league"),
        _with_fields(running.take_over),
        ReasonForm,
        _("You become its only organizer. The others stay on as members, and are told why."),
    ),
}

STEPS = ORGANISER_STEPS | PLAYER_STEPS | STAFF_STEPS
