"""Settling who plays: those who checked in, partners for those who came alone, bots, and the seeds."""

from collections.abc import Iterator
from itertools import count

from django.utils.translation import gettext as _

from games.players.accounts.blocks import blocked_pairs
from games.players.notices import notify_all
from games.tables.characters import CHARACTERS
from games.tables.seats.leaving import STAND_IN
from leagues.pairing.events import takes_late_entry
from leagues.pairing.knockout import depth
from leagues.ratings.ledger import ratings_of
from leagues.ratings.models import Pool
from leagues.ratings.scale import START
from leagues.tournaments.changes import log, notices_for, tell
from leagues.tournaments.models import Bots, Entrant, Entry, EntryStatus, Seeding, Tournament
from leagues.tournaments.queries import event_of, with_names

MOST_BOT_PAIRS = 16
_SEATS = 4


def places_taken(tournament: Tournament) -> int:
    """By entries with a person in them, and for partners who are awaited. Lines of bots keep nobody out."""
    entries = tournament.entries.filter(entrants__player__isnull=False).exclude(status=EntryStatus.REMOVED, seed=None)
    return tournament.entrants.filter(entry__in=entries).count() + tournament.entries.exclude(invitation="").count()


def has_enough(tournament: Tournament) -> bool:
    """Whether those who have checked in would make a game."""
    here = tournament.entrants.filter(checked_in=True, entry__status=EntryStatus.ENTERED).count()
    return here >= {Bots.LINES: 1, Bots.SEAT: _SEATS - 1, Bots.NONE: _SEATS}[Bots(tournament.bots)]


def settle_field(tournament: Tournament) -> None:
    """For the draw."""
    _leave_out_absentees(tournament)
    tournament.entries.update(invitation="")
    give_partners(tournament)
    for entry in undrawn(tournament):
        if len(entry.entrants.all()) < tournament.entry_size:
            _leave_out(tournament, entry, _("%(name)s was left out, as there was no partner to be had."))
    entries = in_seed_order(tournament, undrawn(tournament))
    give_seeds(
        tournament, entries + [_bot_entry(tournament) for _line in range(_empty_lines(tournament, len(entries)))]
    )


def admit_late_entries(tournament: Tournament) -> None:
    """Online. A hall's director admits a walk-in there and then."""
    if tournament.is_in_a_hall or not tournament.entries.filter(status=EntryStatus.ENTERED).exists():
        return
    if takes_late_entry(event_of(tournament)):
        give_partners(tournament)
    for entry in undrawn(tournament):
        if not takes_late_entry(event_of(tournament)):
            _leave_out(tournament, entry, _("%(name)s was left out, as it was too late to join."))
        elif len(entry.entrants.all()) == tournament.entry_size:
            give_seeds(tournament, [entry])


def add_bot(tournament: Tournament, entry: Entry) -> None:
    Entrant.objects.create(tournament=tournament, entry=entry, bot_name=free_bot_name(tournament), checked_in=True)


def free_bot_name(tournament: Tournament) -> str:
    taken = set(tournament.entrants.values_list("bot_name", flat=True))
    return next(name for name in _bot_names() if name not in taken)


def _bot_names() -> Iterator[str]:
    for number in count(1):
        yield from (name if number == 1 else f"{name} {number}" for name in CHARACTERS[STAND_IN])


def undrawn(tournament: Tournament) -> list[Entry]:
    return list(with_names(tournament.entries.filter(status=EntryStatus.ENTERED)))


def _leave_out_absentees(tournament: Tournament) -> None:
    missing = tournament.entrants.filter(checked_in=False, entry__status=EntryStatus.ENTERED)
    if absentees := [entrant.player for entrant in missing.select_related("player") if entrant.player]:
        names = ", ".join(player.marked for player in absentees)
        log(None, tournament, _("Left out for missing the check-in: %(names)s.") % {"names": names})
        tell(absentees, tournament, _("You missed the check-in, and were left out."))
        missing.delete()
        tournament.entries.filter(entrants=None).delete()


def _leave_out(tournament: Tournament, entry: Entry, why: str) -> None:
    log(None, tournament, why % {"name": entry.marked})
    tell(entry.players, tournament, why % {"name": entry.marked})
    entry.delete()


def give_partners(tournament: Tournament) -> None:
    """In the order that they entered, so that it is the last who may go without. Never across a block."""
    if tournament.entry_size == 1:
        return
    entries = (entry for entry in undrawn(tournament) if len(entry.entrants.all()) == 1 and not entry.invitation)
    alone = [entry.entrants.all()[0] for entry in entries]
    blocked = blocked_pairs(entrant.player_id for entrant in alone if entrant.player_id)
    notices = []
    while alone:
        one = alone.pop(0)
        if other := next((it for it in alone if frozenset((one.player_id, it.player_id)) not in blocked), None):
            alone.remove(other)
            Entrant.objects.filter(pk=other.pk).update(entry=one.entry)
            Entry.objects.filter(pk=one.entry_id).update(team="", lot=min(one.entry.lot, other.entry.lot))
            other.entry.delete()
            for told, partner in (one, other), (other, one):
                text = _("Your partner is %(name)s.") % {"name": partner.marked}
                notices += notices_for([told.player], tournament, text)
        elif tournament.bots != Bots.NONE:
            add_bot(tournament, one.entry)
    notify_all(notices)


def _empty_lines(tournament: Tournament, entries: int) -> int:
    """How many entries of bots to add."""
    per_pair = 2 // tournament.entry_size
    to_fill_a_table = -entries % (2 * per_pair)
    if tournament.bots != Bots.LINES:
        return int(tournament.bots == Bots.SEAT and per_pair == 2 and to_fill_a_table == 1)
    if tournament.size <= MOST_BOT_PAIRS:
        return max(0, tournament.size * per_pair - entries)
    to_fill_the_chart = 2 ** depth(max(entries, 2), 2) - entries
    wanted = min(to_fill_the_chart, MOST_BOT_PAIRS) if tournament.is_knockout else to_fill_a_table
    return max(0, min(wanted, tournament.size * per_pair - entries))


def _bot_entry(tournament: Tournament) -> Entry:
    entry = Entry.objects.create(tournament=tournament)
    for _seat in range(tournament.entry_size):
        add_bot(tournament, entry)
    return entry


def in_seed_order(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """A bot, and anyone with no rating, counts as a newcomer. The lot settles what ratings do not."""
    if tournament.seeding != Seeding.RATING:
        return sorted(entries, key=lambda entry: entry.lot)
    ratings = ratings_of((player.pk for entry in entries for player in entry.players), Pool.PEOPLE)
    return sorted(entries, key=lambda it: (-sum(ratings[player.pk] - START for player in it.players), it.lot))


def give_seeds(tournament: Tournament, entries: list[Entry]) -> None:
    for seed, entry in enumerate(entries, 1 + tournament.entries.exclude(seed=None).count()):
        entry.seed, entry.status = seed, EntryStatus.PLAYING
    Entry.objects.bulk_update(entries, ["seed", "status"])
