"""The forms of a roster's preview. The page carries the sheet, so it need not be chosen twice or kept on disk."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.template.defaultfilters import filesizeformat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.engine.records.text import detect_encoding
from leagues.rosters import LARGEST_FILE, BadRoster, Plan, Reading, Use, may_be_text, read_columns, read_sheet
from leagues.rosters.rows import MOST_COLUMNS, MOST_ROWS
from leagues.seasons.pages.roster.encodings import ENCODING_NAMES

USES = {
    "": _("Not used"),
    Use.NAME: _("Name, or “A & B”"),
    Use.PAIR: _("Two names, such as “A, B”"),
    Use.FIRST_NAME: _("First name"),
    Use.LAST_NAME: _("Last name"),
    Use.EMAIL: _("E-mail"),
    Use.PARTNER: _("Partner"),
    Use.PARTNER_FIRST_NAME: _("Partner's first name"),
    Use.PARTNER_LAST_NAME: _("Partner's last name"),
    Use.PARTNER_EMAIL: _("Partner's e-mail"),
    Use.TEAM: _("Team"),
}
_FRESH = {"autocomplete": "off"}  # or Back would restore a choice that the page does not show
_signer = signing.Signer(salt="roster-file")


@dataclass(frozen=True)
class Source:
    content: bytes
    encoding: str | None
    is_pasted: bool = False

    @property
    def has_encoding(self) -> bool:
        return not self.is_pasted and may_be_text(self.content)

    def own_plan(self) -> Plan | None:
        try:
            return read_columns(read_sheet(self.content, self.encoding)).plan
        except BadRoster:
            return None

    def packed(self) -> str:
        content = urlsafe_base64_encode(zlib.compress(self.content))
        return _signer.sign(f"{self.encoding or ''},{self.is_pasted:d},{content}")

    @classmethod
    def unpack(cls, packed: str) -> Self:
        encoding, is_pasted, content = _signer.unsign(packed).split(",")
        return cls(zlib.decompress(urlsafe_base64_decode(content)), encoding or None, is_pasted == "1")


class SheetForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a list"),
        help_text=_("A pair or a player on each line, or cells copied from a spreadsheet."),
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "placeholder": "Renée Adams & Dana Lee"}),
        required=False,
        strip=False,  # a first cell may be blank
    )
    file = forms.FileField(
        label=_("Or choose a roster file"),
        help_text=_("CSV, Excel (.xlsx) or text. If you choose one, it is read in place of the list above."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        required=False,
    )

    def clean_file(self) -> Source | None:
        if not (upload := self.cleaned_data["file"]):
            return None
        if upload.size > LARGEST_FILE:
            raise ValidationError(_("A roster is at most %(size)s."), params={"size": filesizeformat(LARGEST_FILE)})
        content = upload.read()
        return Source(content, detect_encoding(content) if may_be_text(content) else None)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["file"] or self.cleaned_data["text"].strip()):
            raise ValidationError(_("Paste a list, or choose a file."))

    def source(self) -> Source:
        return self.cleaned_data["file"] or Source(self.cleaned_data["text"].encode(), "utf-8", is_pasted=True)


class ReadingForm(forms.Form):
    """How the sheet is read. As sent it takes any column; `showing` makes one with only those that the sheet has."""

    content = forms.CharField(widget=forms.HiddenInput)
    first_row = forms.IntegerField(
        label=_("The players start at row"),
        min_value=1,
        max_value=MOST_ROWS,
        required=False,
        widget=forms.NumberInput(_FRESH),
    )
    in_turn = forms.NullBooleanField(
        label=_("Players without a partner"),
        required=False,
        widget=forms.Select(
            _FRESH,
            [
                ("", _("Pair them if nobody has one")),
                (True, _("Pair them two by two")),
                (False, _("Leave them alone")),
            ],
        ),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        help_text=_("Do any letters look wrong? A text file does not say which alphabet it was saved in."),
        choices=ENCODING_NAMES,
        required=False,
        widget=forms.Select(_FRESH),
    )

    @classmethod
    def sent(cls, data: Mapping[str, Any]) -> Self:
        form = cls(data)
        for at in range(MOST_COLUMNS):
            if f"column_{at}" in data:
                form._add_column(at)
        return form

    @classmethod
    def showing(cls, source: Source, reading: Reading | None, in_turn: bool | None, is_for_pairs: bool) -> Self:
        form = cls(initial={"content": source.packed(), "encoding": source.encoding, "in_turn": in_turn})
        if not source.has_encoding:
            del form.fields["encoding"]
        if not (is_for_pairs and reading and any(not it.team for it in reading.players)):
            del form.fields["in_turn"]
        if not reading or not reading.columns:
            del form.fields["first_row"]
            return form
        form.initial["first_row"] = reading.plan.first_row
        for at, letter, heading, example in reading.columns:
            label = f"{letter}: {Truncator(heading).chars(40)}" if heading else _("Column %s") % letter
            form._add_column(at, label=label, example=Truncator(example).chars(40))
            form.initial[f"column_{at}"] = reading.plan.uses.get(at, "")
        return form

    def _add_column(self, at: int, label: str = "", example: str = "") -> None:
        self.fields[f"column_{at}"] = forms.ChoiceField(
            label=label, help_text=example, choices=USES, required=False, widget=forms.Select(_FRESH)
        )

    @property
    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column_")]

    @property
    def options(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.name.startswith("column_")]

    def clean_content(self) -> Source:
        try:
            return Source.unpack(self.cleaned_data["content"])
        except (signing.BadSignature, ValueError) as error:
            raise ValidationError("not what the preview sent") from error

    def choices(self) -> tuple[Source, Plan | None, bool | None]:
        """In another encoding the columns may be quite different, so they are found afresh unless they were chosen."""
        sent = self.cleaned_data
        source, in_turn = sent["content"], sent["in_turn"]
        uses = {at: Use(use) for at in range(MOST_COLUMNS) if (use := sent.get(f"column_{at}"))}
        plan = Plan(uses, sent["first_row"] or 1) if self.columns else None
        if source.has_encoding and sent["encoding"] not in ("", source.encoding):
            return replace(source, encoding=sent["encoding"]), None if plan == source.own_plan() else plan, in_turn
        return source, plan, in_turn
