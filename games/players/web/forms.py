from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm
from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.live.broadcast import broadcast
from games.live.words import is_english
from games.players.accounts.bans import ban_sentence, is_still_banned
from games.players.accounts.guests import clean_guest_name
from games.players.accounts.identity import note_proof
from games.players.models import Player
from games.players.names import tidy_title
from games.players.notices import player_group
from games.players.preferences import DEFAULTS, zone_choices
from games.players.signals import preferences_saved
from games.players.web.account_forms import Relabelled


class Title(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy_title(super().to_python(value) or "")


class AvatarSelect(forms.RadioSelect):
    template_name = "players/avatar_select.html"


class SettingsForm(forms.ModelForm[Player]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("League matches are shown in it."),
        choices=lambda: {"": _("Each league's own"), **zone_choices()}.items(),
        required=False,
    )

    class Meta:
        model = Player
        fields = ["guest_name", "time_zone", "avatar"]
        widgets = {"avatar": AvatarSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["time_zone" if self.instance.is_guest else "guest_name"]
        self.fields["avatar"].widget.attrs["owner"] = self.instance.name

    def clean_guest_name(self) -> str:
        name = self.cleaned_data["guest_name"]
        return clean_guest_name(name) if name else self.instance.guest_name

    def save(self, commit: bool = True) -> Player:
        # Only these fields: writing the whole row could undo a ban made a moment ago.
        self.instance.save(update_fields=list(self.fields))
        if "avatar" in self.changed_data:
            preferences_saved.send(Player, player=self.instance)
        return self.instance


class PreferencesForm(forms.ModelForm[Player]):
    """If `only` is sent, it names the preferences to save. The others stay as they are."""

    class Meta:
        model = Player
        fields = [name for name in DEFAULTS if name != "avatar"]  # its pictures are on the settings page alone

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_english():
            del self.fields["words"]
        if "only" in self.data:
            self.fields = {name: field for name, field in self.fields.items() if name in self.data["only"].split()}

    def save(self, commit: bool = True) -> Player:
        self.instance.save(update_fields=list(self.fields))
        preferences_saved.send(Player, player=self.instance)
        broadcast(player_group(self.instance.pk), {"type": "preferences.changed"})
        return self.instance


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.player, self.cleaned_data["password"]):  # which counts the guesses
            raise forms.ValidationError(_("That is not your password."))


class BanAwareLoginForm(Relabelled, LoginForm):  # type: ignore[misc]
    """Explains a ban, but only to someone who has given the right password."""

    labels = {"login": _("Username or e-mail address")}

    def clean(self) -> Any:
        cleaned = super().clean()
        if self.user and is_still_banned(self.user):
            note_proof(self.request, self.user)
            offer = _("You can still download or delete your data.")
            link = format_html('<a href="{}">{}</a>', reverse("delete-account"), offer)
            raise forms.ValidationError([ban_sentence(self.user), link])
        return cleaned


class AdminLoginForm(AdminAuthenticationForm):
    """Django's own goes round allauth's count of wrong passwords, and anyone can reach it."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter(self.request).authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data
