from django.dispatch import Signal

# Sent with `table_id` after a table's end has committed. A crash can lose it, so a listener must also catch up from
# the database.
table_finished = Signal()

# Sent with `state`, for a table of members that has no event. A receiver returns True if it would count for a league.
league_game_asked = Signal()

# For lists of games. A receiver returns a `Q` for the tables whose results its event has thrown out.
void_games_requested = Signal()

# For lists of games. A receiver returns a `Q` for the seats whose people its event counts as having left.
leavers_requested = Signal()

# Sent with `lines`, a deleted player's chat, inside the transaction that is about to erase them.
erasing_chat = Signal()

# Sent with `table_id`, for a table with steady bots. A receiver returns the fingerprint of those that its event keeps.
kept_bots_asked = Signal()
