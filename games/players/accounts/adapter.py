"""Where the site meets django-allauth."""

from datetime import timedelta
from time import time
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from allauth.account.stages import LoginByCodeStage
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_lazy

from games.players import outbox
from games.players.accounts.addresses import confirmed_by, holders_of
from games.players.accounts.bans import is_still_banned
from games.players.accounts.identity import note_proof
from games.players.models import Player, member_named
from games.players.names import name_key, validate_member_name


class CodeStage(LoginByCodeStage):  # type: ignore[misc]
    def is_resumable(self, request: HttpRequest) -> bool:
        return False  # or someone whose code never came would be led back to it from every other way of logging in


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "incorrect_code": gettext_lazy("That is not the code. Only the latest one works.")
    }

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

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.account.stages.LoginByCodeStage": f"{__name__}.CodeStage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def pre_login(self, request: HttpRequest, user: Player, **kwargs: Any) -> Any:
        if is_still_banned(user):
            note_proof(request, user)  # the page that they are sent to then explains
        return super().pre_login(request, user, **kwargs)

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Before anyone connects Google, and before a member with no password changes or deletes their account."""
        member, since = self.request.user, time() - app_settings.REAUTHENTICATION_TIMEOUT
        if member.has_usable_password() and app != "allauth.socialaccount":
            return False
        has_just_logged_in = any(record["at"] > since for record in get_authentication_records(self.request, member))
        return not has_just_logged_in and bool(self.get_reauthentication_methods(member))

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return not email_address.primary  # it may be their only way in

    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None) -> Any:
        if template_prefix == "account/email/login_code":
            lasts = timedelta(seconds=app_settings.LOGIN_BY_CODE_TIMEOUT)
            context |= {"member": confirmed_by(email), "minutes": lasts.seconds // 60}
            return outbox.urgent(super().render_mail(template_prefix, email, context, headers), lasts)
        if template_prefix == "account/email/unknown_account" and holders_of(email).filter(is_active=True).exists():
            template_prefix = "account/email/unconfirmed_address"
            context |= {"reset_url": self.request.build_absolute_uri(reverse("account_reset_password"))}
        return super().render_mail(template_prefix, email, context, headers)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's key holds the Host header, so each port that a guesser wrote there would bring ten more tries.
        return name_key(credentials.get("email") or credentials.get("username") or "")
