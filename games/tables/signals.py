from django.dispatch import Signal

# Sent with `table_id` after a table's end has committed. A crash can lose it, so a listener must also catch up from
# the database.
table_finished = Signal()

# Sent with `state` before an API token acts at a table of members. A receiver raises `Forbidden` to keep it out.
token_play_requested = Signal()
