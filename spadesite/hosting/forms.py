from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.venue.logos import MOST_MEGABYTES, as_logo
from games.venue.models import Document, Venue
from spadesite.hosting.documents import BLANK, blanks, default_text


class VenueForm(forms.ModelForm[Venue]):
    new_logo = forms.FileField(
        label=_("New logo"),
        required=False,
        help_text=format_lazy(
            _("PNG, JPEG, WebP or GIF, up to {most} MB. It is shown on dark green."), most=MOST_MEGABYTES
        ),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_new_logo(self) -> bytes:
        upload = self.cleaned_data["new_logo"]
        return as_logo(upload) if upload else b""

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.cleaned_data.get("new_logo"):  # a browser empties the field when the form comes back
            self.add_error("new_logo", _("The logo was not saved. Choose the file again."))


class DocumentForm(forms.ModelForm[Document]):
    """It starts from the default text. Saved unchanged, the page goes on following the default."""

    use_default = forms.BooleanField(label=_("Discard this text, and go back to the default"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["text"] = self.instance.text or default_text(self.instance.topic)

    def clean(self) -> None:
        text = self.cleaned_data.get("text", "").replace("\r\n", "\n")
        if self.cleaned_data["use_default"] or text == default_text(self.instance.topic):
            text = ""
        if unknown := sorted(set(BLANK.findall(text)) - set(blanks())):
            message = _("There is no blank called {%(name)s}. They are listed below.") % {"name": unknown[0]}
            raise ValidationError({"text": message})
        self.cleaned_data["text"] = text
