"""A hall's entries: those on the sign-up sheet, walk-ins, no-shows and changed partners."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.players.names import name_key, tidy_title
from leagues.pairing.events import carried_over, takes_late_entry
from leagues.pairing.states import State
from leagues.rosters.rows import LONGEST_NAME, LONGEST_TEAM
from leagues.tournaments import controls
from leagues.tournaments.changes import log, require_live
from leagues.tournaments.entering import take_out
from leagues.tournaments.hall import sheets
from leagues.tournaments.hall.directing import directing
from leagues.tournaments.models import MOST_PAIRS, Entrant, Entry, EntryStatus, Game, Seeding, Status, Tournament
from leagues.tournaments.queries import entries_of, event_of
from leagues.tournaments.running import field

ABSENT = (EntryStatus.WITHDRAWN, EntryStatus.REMOVED)


class Names(NamedTuple):
    """A pair, or one person. In a game for pairs, those who are alone are put together in turn."""

    people: Sequence[str]
    team: str = ""


def add(
    director: Player, tournament: Tournament, listed: Iterable[Names], undoing: Collection[int] = ()
) -> list[Names]:
    """It returns those that were in already. After the draw, `undoing` is as for `controls.correct`."""
    with directing(director, tournament):
        tidy = [_tidy(tournament, names) for names in listed]
        if sum(len(names.people) for names in tidy) > 2 * MOST_PAIRS:
            raise _too_many()
        _drop_those_now_paired(tournament, tidy)
        entries = entries_of(tournament).values()
        known = [{name_key(entrant.typed_name) for entrant in entry.entrants.all()} for entry in entries]
        new: list[Names] = []
        repeated: list[Names] = []
        for names in tidy:
            keys = set(map(name_key, names.people))
            (repeated if any(keys <= it for it in known) else new).append(names)
            known.append(keys)
        present = tournament.entrants.exclude(entry__seed=None, entry__status__in=ABSENT).count()
        if present + sum(len(names.people) for names in new) > 2 * MOST_PAIRS:
            raise _too_many()
        if new:
            _store(tournament, new)
            log(director, tournament, _("Added %(names)s.") % {"names": ", ".join(map(_title, new))})
            _admit(tournament, undoing)
        return repeated


def rename(
    director: Player, tournament: Tournament, entry_id: int, names: Names, undoing: Collection[int] = ()
) -> None:
    """For a changed partner, a slip of the pen, or a walk-in who takes a no-show's place. Its results stay with it."""
    names = _tidy(tournament, names)
    with directing(director, tournament, also_afterward=True):
        entry = _entry(tournament, entry_id)
        entrants = list(entry.entrants.all())
        was = Names([entrant.typed_name for entrant in entrants], entry.team)
        if was == names:
            return
        if entry.seed and len(names.people) < tournament.entry_size:
            raise BadRequest(_("A pair that is in the draw needs both of its names."))
        Entry.objects.filter(pk=entry.pk).update(team=names.team)
        entry.entrants.all().delete()
        Entrant.objects.bulk_create(_entrants(entry, names))
        sheets.follow_the_names(tournament, entry.pk)
        values = {"old": _title(was), "new": _title(names)}
        log(director, tournament, _("%(new)s takes the place of %(old)s.") % values)
        if not entry.seed:  # one who came alone may now have a partner
            _admit(tournament, undoing)


def mark_no_show(director: Player, tournament: Tournament, entry_id: int) -> None:
    """Before the draw it is left out. After it, it forfeits its game, and whichever are still in store for it."""
    with directing(director, tournament):
        entry = _entry(tournament, entry_id)
        if entry.status not in ABSENT:
            take_out(tournament, entry, EntryStatus.WITHDRAWN)
            log(director, tournament, _("Marked %(name)s a no-show.") % {"name": entry.name})


def bring_back(director: Player, tournament: Tournament, entry_id: int, undoing: Collection[int] = ()) -> None:
    """One that missed the draw is a walk-in. Games that it has forfeited stay so, until they are reopened."""
    with directing(director, tournament, also_afterward=True):
        entry = _entry(tournament, entry_id)
        if not entry.seed:
            require_live(tournament)
        if entry.status in ABSENT:
            Entry.objects.filter(pk=entry.pk).update(status=EntryStatus.PLAYING if entry.seed else EntryStatus.ENTERED)
            log(director, tournament, _("%(name)s rejoined.") % {"name": entry.name})
            if not entry.seed:
                _admit(tournament, undoing)


def clear(director: Player, tournament: Tournament) -> None:
    """To start the list again, as after the wrong sheet."""
    with directing(director, tournament):
        if tournament.status != Status.OPEN:
            raise Refused(_("The draw has been made."))
        if tournament.entries.all().delete()[0]:
            log(director, tournament, _("Cleared the list."))


def namesakes(entries: Iterable[Entry]) -> list[str]:
    """The names that stand in more than one place. A reunion can have two Mikes, so that is only pointed out."""
    names = [it.typed_name for entry in entries if entry.status not in ABSENT for it in entry.entrants.all()]
    counts = Counter(map(name_key, names))
    return list({name_key(name): name for name in names if counts[name_key(name)] > 1}.values())


def _drop_those_now_paired(tournament: Tournament, listed: Sequence[Names]) -> None:
    """Someone who was waiting alone, and is now listed with a partner, is the same person."""
    paired = {name_key(name) for names in listed if len(names.people) == 2 for name in names.people}
    for entry in field.undrawn(tournament):
        first, *partner = entry.entrants.all()
        if not partner and name_key(first.typed_name) in paired:
            entry.delete()


def _admit(tournament: Tournament, undoing: Collection[int]) -> None:
    """Walk-ins after the draw. The director is told at once if it is too late, and nothing is changed."""
    if tournament.status != Status.RUNNING:
        return
    field.give_partners(tournament)
    displaced: list[Game] = []
    for entry in field.undrawn(tournament):
        is_whole = len(entry.entrants.all()) == tournament.entry_size
        if tournament.is_knockout and is_whole:
            displaced += _make_room(tournament, entry)
        elif not tournament.is_knockout and not takes_late_entry(event_of(tournament)):
            raise _too_late(entry)
        if is_whole:
            field.give_seeds(tournament, [entry])
    controls.check_undoing(tournament, [game for game in displaced if game.table_number], undoing)


def _make_room(tournament: Tournament, entry: Entry) -> list[Game]:
    """Move a bracket's games to their places in the larger one, and wipe out those that have none, if unplayed."""
    kept, games = carried_over(event_of(tournament), entry.pk), list(tournament.games.all())
    displaced = [game for game in games if game.key not in kept]
    if any(game.state != State.DUE and not game.absent for game in displaced):
        raise _too_late(entry)
    if undid := controls.wipe_out(displaced, entries_of(tournament)):
        log(None, tournament, " ".join(undid))
    moved = {game: kept[game.key] for game in games if game.key in kept}
    for game in moved:
        game.key = f"~{game.pk}"  # keys are unique at every row, not only at the end
    Game.objects.bulk_update(moved, ["key"])
    for game, meeting in moved.items():
        game.key, game.round = meeting.key, meeting.round
    Game.objects.bulk_update(moved, ["key", "round"])
    return displaced


def _too_many() -> Refused:
    return Refused(_("A tournament takes %(most)d players at most.") % {"most": 2 * MOST_PAIRS})


def _too_late(entry: Entry) -> Refused:
    text = _("It is too late to fit %(name)s in. They can still take a no-show's place: change its names.")
    return Refused(text % {"name": entry.name})


def _store(tournament: Tournament, new: Sequence[Names]) -> None:
    entries = [Entry(tournament=tournament, team=names.team) for names in new]
    if tournament.seeding == Seeding.HAND:  # as they are listed, until the director says otherwise
        for lot, entry in enumerate(entries, 1 + max(tournament.entries.values_list("lot", flat=True), default=0)):
            entry.lot = lot
    Entry.objects.bulk_create(entries)
    Entrant.objects.bulk_create(it for entry, names in zip(entries, new, strict=True) for it in _entrants(entry, names))


def _entrants(entry: Entry, names: Names) -> list[Entrant]:
    return [
        Entrant(tournament=entry.tournament, entry=entry, typed_name=name, checked_in=True) for name in names.people
    ]


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    if (entry := entries_of(tournament).get(entry_id)) is None:
        raise Refused(_("That entry is no longer in the tournament."))
    return entry


def _tidy(tournament: Tournament, names: Names) -> Names:
    people, team = list(filter(None, map(tidy_title, names.people))), tidy_title(names.team)
    if not people:
        raise BadRequest(_("Type a name."))
    if len(people) > tournament.entry_size:
        raise BadRequest(_("%(names)s are too many for one entry.") % {"names": " & ".join(people)})
    if max(map(len, people)) > LONGEST_NAME or len(team) > LONGEST_TEAM:
        text = _("A name has at most %(name)d characters, and a team's %(team)d.")
        raise BadRequest(text % {"name": LONGEST_NAME, "team": LONGEST_TEAM})
    return Names(people, team if len(people) == 2 else "")


def _title(names: Names) -> str:
    people = " & ".join(names.people)
    return f"{names.team} ({people})" if names.team else people
