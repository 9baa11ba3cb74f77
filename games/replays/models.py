from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.tables.models import ID_LENGTH, Seat, Table, new_table_id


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

    @property
    def lacks_reasons(self) -> bool:
        """Version 0.1 stored four values for each finding, with no accuracy or reason."""
        return self.judged == self.decisions and any(len(row) == 4 for row in self.findings)


class Grade(models.Model):
    """What a review says of one person's game. It hangs on their seat, and so follows a guest who registers."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="grade")
    bidding = models.PositiveSmallIntegerField(null=True)
    play = models.PositiveSmallIntegerField(null=True)
    habits = models.JSONField(default=dict)  # for each `coach.habits.Habit`, what each such mistake cost

    def __str__(self) -> str:
        return f"grade of seat {self.seat_id}"


class Drill(models.Model):
    """A position that its player got wrong. The review's finding at that moment has the answers."""

    grade = models.ForeignKey(Grade, models.CASCADE, related_name="drills", db_index=False)
    at = models.PositiveIntegerField()
    cost = models.FloatField()
    misses = models.PositiveIntegerField(default=1)  # the first was in the game
    answer = models.CharField(max_length=20, blank=True)  # the latest
    due_at = models.DateTimeField(null=True, default=timezone.now)  # None once it has been put right

    class Meta:
        constraints = [models.UniqueConstraint(fields=["grade", "at"], name="one_drill_a_moment")]

    def __str__(self) -> str:
        return f"drill {self.pk}"

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()
