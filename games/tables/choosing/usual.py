"""What "Play now" deals: the game that a player last chose, or last sat down to with friends."""

from typing import NamedTuple

from django.db import transaction

from games.engine import Rules, outdated_options
from games.players.models import Player
from games.tables.choosing.links import rules_link
from games.tables.models import Table, UsualGame
from games.tables.play import opening
from games.tables.state import Occupant, Person, TableState
from games.tables.storage.codec import stored_rules
from games.tables.wording.rules import rules_title


class Usual(NamedTuple):
    rules: Rules = Rules()
    name: str = ""
    bot: str = opening.DEFAULT_BOT

    @property
    def title(self) -> str:
        return self.name or rules_title(self.rules)

    @property
    def link(self) -> str:
        return rules_link(self.rules, self.name)


def usual_game(player: Player | None) -> Usual:
    row = UsualGame.objects.filter(player=player).first() if player else None
    return Usual(stored_rules(row.rules), row.rules_name, row.bot) if row else Usual()


@transaction.atomic
def play_bots(player: Player, game: Usual) -> TableState:
    state = opening.play_now(player, game.rules, game.bot, game.name)
    remember(player, game)
    return state


@transaction.atomic
def wait_for_friends(player: Player, game: Usual) -> TableState:
    host = Person.of(player)
    seats = [Occupant(host), *[Occupant()] * (game.rules.players - 1)]
    state = opening.open_table(game.rules, seats, host, rules_name=game.name)
    remember(player, game)
    return state


def remember_table(player: Player, state: TableState) -> None:
    """Only where the players chose the rules: not an event's, a copied game's or a stranger's listed table."""
    is_host = state.host_id == player.pk
    if not is_host and Table.objects.filter(pk=state.id, listed=True).exists():
        return
    if state.terms.rematch and not state.terms.practice and not outdated_options(state.rules):
        bots = [seat.bot for seat in state.seats if seat.bot and not seat.person and is_host]
        remember(player, Usual(state.rules, state.rules_name, bots[0] if bots else usual_game(player).bot))


def remember(player: Player, game: Usual) -> None:
    columns = {"rules": game.rules.options(), "rules_name": game.name, "bot": game.bot}
    UsualGame.objects.update_or_create(player=player, defaults=columns)
