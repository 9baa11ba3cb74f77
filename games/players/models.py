from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy as _

from games.players.mentions import mark
from games.players.names import LONGEST_NAME, name_key
from games.players.preferences import Preferences


class Player(AbstractUser, Preferences):
    """A member or a guest. A guest has a made-up username and no password, and is never logged in."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    username_key = models.CharField(max_length=450, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    guest_name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)
    last_seen = models.DateTimeField(default=timezone.now, editable=False, help_text=_("To within a minute."))
    calendar_resets = models.PositiveIntegerField(
        default=0, editable=False, help_text=_("How often they have had a new address for their calendar feed.")
    )

    # A banned or deleted player is also not `is_active`, which is all that most code need ask.
    ban_reason = models.TextField(blank=True, editable=False)
    banned_until = models.DateTimeField(null=True, editable=False, db_index=True)  # null: for good, or not at all
    deleted_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("player")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if Player.objects.filter(username_key=name_key(self.username or "")).exclude(pk=self.pk).exists():
            raise ValidationError({"username": _("That name is taken.")})

    @property
    def name(self) -> str:
        if self.deleted_at:
            return gettext("Deleted player")
        return self.guest_name if self.is_guest else self.username

    @property
    def mention_key(self) -> str:
        return f"p{self.pk}"

    @property
    def marked(self) -> str:
        return mark(self.name, self.mention_key)

    def addresses(self) -> set[str]:
        """Every e-mail address that they have given, confirmed or not, in lower case."""
        others = self.emailaddress_set.values_list("email", flat=True)  # type: ignore[attr-defined]
        return {address.lower() for address in (self.email, *others) if address}

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest

    @property
    def is_banned(self) -> bool:
        return bool(self.ban_reason)

    def get_full_name(self) -> str:
        return self.name

    get_short_name = get_full_name


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_someone_else"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Notice(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=500, blank=True)
    marked_text = models.TextField(blank=True, help_text=_("If it names anyone. See games.players.mentions."))
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["player"], condition=Q(is_read=False), name="notice_unread")]

    def __str__(self) -> str:
        return self.text


class Token(models.Model):
    """Lets a program act as a player through the API. Only its hash is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


def member_named(name: str) -> Player | None:
    return Player.objects.filter(username_key=name_key(name), is_guest=False, deleted_at=None).first()
