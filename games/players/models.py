from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.players.names import LONGEST_NAME, name_key


class Player(AbstractUser):
    """A member or a guest. A guest has a made-up username and no password, and is never logged in."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    username_key = models.CharField(max_length=450, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    guest_name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    always_look = models.BooleanField(
        _("Always show my cards"),
        default=False,
        help_text=_("Your cards are turned up as they are dealt. You will not be offered blind bids."),
    )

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
        return self.guest_name if self.is_guest else self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


def member_named(name: str) -> Player | None:
    return Player.objects.filter(username_key=name_key(name), is_guest=False).first()
