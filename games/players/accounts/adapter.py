"""Where the site meets django-allauth."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.players.models import Player, member_named
from games.players.names import name_key, validate_member_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_member_name(username)
        if not shallow and member_named(username):
            raise ValidationError(_("That name is taken."))
        return str(super().clean_username(username, shallow))

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        super().save_user(request, user, form, commit=False)
        user.password = getattr(form, "password_hash", user.password)
        if commit:
            user.save()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # allauth leaves case to the database, and SQLite folds only ASCII.
        if member := member_named(credentials.get("username") or ""):
            credentials["username"] = member.username
        return super().authenticate(request, **credentials)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's key holds the Host header, so each port that a guesser wrote there would bring ten more tries.
        return name_key(credentials.get("email") or credentials.get("username") or "")
