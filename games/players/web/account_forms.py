"""allauth's forms, in the site's own words."""

from typing import Any, ClassVar

from allauth.account import forms
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.players.accounts.addresses import drop_claims_on, holders_of

_ADDRESS = {"email": _("E-mail address")}
_NEW_PASSWORD = {"password1": _("New password"), "password2": _("New password (again)")}


class Relabelled(Form):
    labels: ClassVar[dict[str, Any]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in self.labels.items():
            self.fields[name].label = label
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)  # it repeats allauth's label


class Registering(Relabelled):
    """An address that a member has only asked to change to is still free. Its owner could not get it back otherwise."""

    labels = _ADDRESS
    taken: ClassVar[Any]

    def validate_unique_email(self, value: str) -> str:
        if holders_of(value).exists():
            raise ValidationError(self.taken)
        return value

    def save(self, request: HttpRequest) -> Any:
        drop_claims_on(self.cleaned_data["email"])  # or allauth would leave the new member without it
        return super().save(request)  # type: ignore[misc]


class SignupForm(Registering, forms.SignupForm):  # type: ignore[misc]
    taken = _("An account already has this address. Log in to it, or reset its password.")


class ResetPasswordForm(Relabelled, forms.ResetPasswordForm):  # type: ignore[misc]
    labels = _ADDRESS

    def clean_email(self) -> str:
        address: str = super().clean_email()
        holders = holders_of(address)  # allauth would also write to an address that someone has only asked to change to
        self.users: list[Any] = [member for member in self.users if member in holders]
        return address


class SetPasswordForm(Relabelled, forms.SetPasswordForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD


class ResetPasswordKeyForm(Relabelled, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD


class ChangePasswordForm(Relabelled, forms.ChangePasswordForm):  # type: ignore[misc]
    labels = {"oldpassword": _("Current password"), **_NEW_PASSWORD}


class ChangeEmailForm(Relabelled, forms.AddEmailForm):  # type: ignore[misc]
    labels = {"email": _("New e-mail address")}

    def save(self, request: HttpRequest) -> Any:
        # allauth's own drops the address in use if that was never confirmed, and the member would get no mail.
        EmailAddress.objects.filter(user=self.user, verified=False).exclude(email__iexact=self.user.email).delete()
        return EmailAddress.objects.add_email(request, self.user, self.cleaned_data["email"], confirm=True)
