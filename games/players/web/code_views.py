"""Codes by e-mail: to log in, and to show again who one is. A new code is asked for just as the first was."""

from typing import Any

from allauth.account import forms, views
from allauth.account.mixins import NextRedirectMixin
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form, HiddenInput
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.players.accounts.addresses import confirmed_by
from games.players.web.account_forms import Relabelled

_TOO_MANY = _("Too many codes have been sent to that address. Try again later.")


class AddressForm(Relabelled, forms.RequestLoginCodeForm):  # type: ignore[misc]
    labels = {"email": _("E-mail address")}

    def clean_email(self) -> str:
        try:
            address: str = super().clean_email()
        except ValidationError:
            raise ValidationError(_TOO_MANY, "too_many") from None
        # allauth's choice takes in unconfirmed addresses, and leaves out the banned, who need a way to their data.
        member = confirmed_by(address)
        self._user = member if member and (member.is_active or member.is_banned) else None
        return address


class OwnAddressForm(forms.RequestReauthenticationCodeForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["recipient"]
        field.widget, field.initial, field.disabled = HiddenInput(), field.choices[0][0], True

    def clean(self) -> Any:
        cleaned = super().clean()
        if self.errors.pop("recipient", None):
            raise ValidationError(_TOO_MANY, "too_many")
        return cleaned


class CodeForm(Relabelled, forms.ConfirmLoginCodeForm):  # type: ignore[misc]
    labels = {"code": _("Code")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs |= {"autofocus": True, "autocapitalize": "characters", "spellcheck": "false"}

    def clean_code(self) -> Any:
        self.cleaned_data["code"] = "".join(self.cleaned_data["code"].split())  # allauth knows only ASCII's spaces
        return super().clean_code()


class AskingForACode(NextRedirectMixin):  # type: ignore[misc]
    entered_at: str

    def form_invalid(self, form: Form) -> Any:
        """The last code still works for someone who is refused another."""
        was_refused = any(form.has_error(field, "too_many") for field in form.errors)
        enter_url = self.passthrough_next_url(reverse(self.entered_at)) if was_refused else ""
        return self.render_to_response(self.get_context_data(form=form, enter_url=enter_url))


class AskToLogIn(AskingForACode, views.RequestLoginCodeView):  # type: ignore[misc]
    entered_at = "account_confirm_login_code"
    form_class = AddressForm
    template_name = "account/codes/log_in.html"


class AskToReauthenticate(AskingForACode, views.RequestReauthenticationCodeView):  # type: ignore[misc]
    entered_at = "account_confirm_reauthentication_code"
    form_class = OwnAddressForm
    template_name = "account/codes/reauthenticate.html"


class EnteringACode(NextRedirectMixin):  # type: ignore[misc]
    """allauth goes back to the start without saying why, and forgets where the player was going."""

    form_class = CodeForm
    template_name = "account/codes/enter.html"
    asked_at: str

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        is_sent_back = response.get("Location", "").startswith(reverse(self.asked_at))
        if is_sent_back and request.method == "POST" and not getattr(self, "_process", None):
            return self.start_again(_("That code has expired. Ask for a new one."))
        return response

    def form_invalid(self, form: Form) -> Any:
        if self._process.record_invalid_attempt():
            return self.render_to_response(self.get_context_data(form=form))
        return self.start_again(_("That was too many wrong codes. Ask for a new one."))

    def start_again(self, reason: Any) -> Any:
        messages.error(self.request, reason)
        return redirect(self.passthrough_next_url(reverse(self.asked_at)))

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs, asked_at=reverse(self.asked_at), minutes=self._process.timeout // 60)


class EnterToLogIn(EnteringACode, views.ConfirmLoginCodeView):  # type: ignore[misc]
    asked_at = "account_request_login_code"


class EnterToReauthenticate(EnteringACode, views.ConfirmReauthenticationCodeView):  # type: ignore[misc]
    asked_at = "account_request_reauthentication_code"
