from django.dispatch import Signal

# Sent with `table_id` after a table's end has committed. A crash can lose it, so a listener must also catch up from
# the database.
table_finished = Signal()
