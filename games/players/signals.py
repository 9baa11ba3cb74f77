"""How the apps above this one take part in what happens to an account."""

from django.dispatch import Signal

# Sent with `guest` and `member`, inside a transaction, for each app to move what it keeps for the guest.
guest_claimed = Signal()

# Sent with `blocker_id` and `blocked_id`, inside a transaction, for each app to end what the two have between them.
player_blocked = Signal()

# Sent with `player`. Each receiver returns a dict of what it holds about them, for their download. A list that grows
# with play is made by `gather(iterator)`: that is `list` if none is sent, and `iter` when the download is streamed.
data_requested = Signal()

# Sent with `player`, inside a transaction, when they are banned or about to be anonymised: take them out of whatever
# is under way.
player_withdrawn = Signal()

# Sent with `player`, after `player_withdrawn`, for each app to drop what is personal. Games and results stay.
player_erased = Signal()

# Sent with `player`, once their new preferences are saved.
preferences_saved = Signal()

# Sent with `player_ids`. A receiver returns, by player id, the address of a game that is waiting for them to come.
summonses_requested = Signal()
