"""Opening a table whose result will be rated."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.tables.models import new_table_id
from games.tables.play import opening
from games.tables.state import Occupant, TableState
from games.tables.terms import RANKED, RANKED_PARTNERS
from leagues.ratings.models import Pool, RatedGame


@transaction.atomic
def open_rated_table(pool: str, rules: Rules, seats: Sequence[Occupant]) -> TableState:
    game = RatedGame(table_id=new_table_id(), pool=pool)
    label = _("Ranked: %(pool)s") % {"pool": Pool(pool).label}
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
