from django.db import models
from django.utils import timezone

from games.tables.models import ID_LENGTH, new_table_id


class Upload(models.Model):
    """A record that someone brought to view, kept for a while so that links to its moments work."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    record = models.TextField()  # not JSON: PostgreSQL's cannot hold every string that a file's can
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id
