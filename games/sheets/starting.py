"""Starting a sheet from a page, whose button may be pressed twice."""

from collections.abc import Sequence

from django.db import transaction

from games.engine import Rules
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet


@transaction.atomic
def start_once(
    keeper: Player, rules: Rules, names: Sequence[str], renege_penalty: str, dealer: int, rules_name: str
) -> Sheet:
    """The same choices lead to the sheet that they made, for as long as nothing is written on it."""
    Player.objects.select_for_update(no_key=True).get(pk=keeper.pk)
    blank = keeper.sheets.filter(
        version=0, event_url="", renege_penalty=renege_penalty, dealer=dealer, rules_name=rules_name
    )
    same = next((sheet for sheet in blank if (sheet.game_rules, sheet.names) == (rules, list(names))), None)
    return same or keeping.start(keeper, rules, names, renege_penalty, dealer, rules_name=rules_name)


def play_again(keeper: Player, sheet: Sheet) -> Sheet:
    """The deal goes on from where it was, and those who watch are shown the way. The new sheet is no event's."""
    again = start_once(keeper, sheet.game_rules, sheet.names, sheet.renege_penalty, sheet.dealer, sheet.rules_name)
    if Sheet.objects.filter(pk=sheet.pk, event_url="").exclude(pk=again.pk).update(next_game=again):
        keeping.tell_followers(sheet.pk)
    return again
