"""What is alive on the site, for the home page."""

from typing import Any

from games.friends.rows import home_box
from games.players.models import Player
from games.tables.web.lobby import game_to_watch, games_of, open_tables
from leagues.daily.boards import day_board, named
from leagues.daily.standing import standing_of
from leagues.ratings.boards import leading_places

_LEADERS = 3


def whats_on(player: Player | None) -> dict[str, Any]:
    games, daily = games_of(player), standing_of(player)
    return {
        "games": games,
        "is_playing": any(not game.table.is_over for game in games),
        "daily": daily,
        "daily_leaders": named(day_board(daily.field).places[:_LEADERS]),
        "open_tables": open_tables(),
        "friends": home_box(player),
        "to_watch": game_to_watch(player),
        "leaders": leading_places(_LEADERS),
    }
