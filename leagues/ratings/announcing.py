"""A rated game's result, as a notice to each of its players."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.players.notices import notify
from leagues.ratings.models import LedgerEntry, Outcome, RatedGame


def announce(game: RatedGame, entries: Iterable[LedgerEntry]) -> None:
    results: dict[str, str] = {
        Outcome.WIN: _("You won a rated game."),
        Outcome.LOSS: _("You lost a rated game."),
        Outcome.DRAW: _("You drew a rated game."),
        Outcome.LEFT: _("You left a rated game."),
        Outcome.SPARED: _("Your partner left a rated game, so you are spared the loss."),
    }
    for entry in entries:
        rating = _("Your rating is %(rating)d (%(change)+d).") % {"rating": entry.new, "change": entry.change}
        notify(entry.player, f"{results[entry.outcome]} {rating}", game.get_absolute_url())
