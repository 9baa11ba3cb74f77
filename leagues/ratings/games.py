"""A rated game's start and end: opening its table, and telling each player the result."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import Rules
from games.players.notices import notify
from games.tables.models import new_table_id
from games.tables.play import opening
from games.tables.state import Occupant, TableState
from games.tables.terms import RANKED, RANKED_PARTNERS
from leagues.ratings.models import LedgerEntry, Outcome, Pool, RatedGame


@transaction.atomic
def open_rated_table(pool: str, rules: Rules, seats: Sequence[Occupant]) -> TableState:
    game = RatedGame(table_id=new_table_id(), pool=pool)
    label = _("Rated: %(pool)s") % {"pool": Pool(pool).label}
    state = opening.open_table(
        rules,
        seats,
        host=None,
        terms=RANKED if pool == Pool.PEOPLE else RANKED_PARTNERS,
        id=game.table_id,
        event_label=label,
        event_url=game.get_absolute_url(),
    )
    game.save(force_insert=True)
    return state


def announce(game: RatedGame, entries: Iterable[LedgerEntry]) -> None:
    results: dict[str, str] = {
        Outcome.WIN: _("You won a rated game."),
        Outcome.LOSS: _("You lost a rated game."),
        Outcome.DRAW: _("You tied a rated game."),
        Outcome.LEFT: _("You left a rated game."),
        Outcome.SPARED: _("Your partner left a rated game, so you are spared the loss."),
    }
    for entry in entries:
        rating = _("Your rating is %(rating)d (%(change)+d).") % {"rating": entry.new, "change": entry.change}
        notify(entry.player, f"{results[entry.outcome]} {rating}", game.get_absolute_url())
