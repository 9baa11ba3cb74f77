from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.tables.models import ID_LENGTH, Table, new_table_id


class Upload(models.Model):
    """A record that someone brought to view, kept for a while so that links to its moments work."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    record = models.TextField()  # not JSON: PostgreSQL's cannot hold every string that a file's can
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id


class Review(models.Model):
    """The expert's review of a table or an upload, as far as it has got."""

    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="+")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="+")
    decisions = models.PositiveIntegerField()
    judged = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=list)  # each is a `review.findings.Finding`
    is_claimed = models.BooleanField(default=False)
    worked_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["worked_at"], condition=Q(finished_at=None), name="review_unfinished")]
        constraints = [
            models.CheckConstraint(condition=Q(table=None) ^ Q(upload=None), name="review_of_one_game"),
            models.UniqueConstraint(fields=["is_claimed"], condition=Q(is_claimed=True), name="one_review_at_a_time"),
        ]

    def __str__(self) -> str:
        return f"review of {self.table_id or self.upload_id}"

    @property
    def skipped(self) -> int:
        return self.judged - len(self.findings)
