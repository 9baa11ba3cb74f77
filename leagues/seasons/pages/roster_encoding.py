"""Reading a roster again in another encoding. The page carries the file, so it need not be chosen twice."""

import zlib
from typing import Self

from django import forms
from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from leagues.rosters import may_be_text

_BY_SCRIPT = (
    (_("Unicode"), {"utf-8": "UTF-8"}),
    (_("Western European"), {"cp1252": "Windows-1252", "mac-roman": "Mac", "cp850": "DOS"}),
    (_("Central European"), {"cp1250": "Windows-1250", "iso8859-2": "ISO 8859-2"}),
    (_("Arabic"), {"cp1256": "Windows-1256"}),
    (_("Baltic"), {"cp1257": "Windows-1257"}),
    (_("Chinese, simplified"), {"gb18030": "GB 18030"}),
    (_("Chinese, traditional"), {"big5hkscs": "Big5"}),
    (_("Cyrillic"), {"cp1251": "Windows-1251", "koi8-r": "KOI8-R", "cp866": "DOS"}),
    (_("Greek"), {"cp1253": "Windows-1253", "iso8859-7": "ISO 8859-7"}),
    (_("Hebrew"), {"cp1255": "Windows-1255"}),
    (_("Japanese"), {"cp932": "Shift JIS"}),
    (_("Korean"), {"cp949": "Windows-949"}),
    (_("Thai"), {"cp874": "Windows-874"}),
    (_("Turkish"), {"cp1254": "Windows-1254", "iso8859-9": "ISO 8859-9"}),
    (_("Vietnamese"), {"cp1258": "Windows-1258"}),
    (_("Unaccented letters"), {"ascii": "ASCII"}),
    (_("Unicode"), {f"utf-{bits}{end}": f"UTF-{bits}{end.upper()}" for bits in (16, 32) for end in ("", "-le", "-be")}),
)
ENCODING_NAMES = {code: format_lazy("{} ({})", script, names[code]) for script, names in _BY_SCRIPT for code in names}
_signer = signing.Signer(salt="roster-file")


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=ENCODING_NAMES,
        widget=forms.Select({"autocomplete": "off"}),  # or Back would restore a choice that the page does not show
    )
    content = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def for_file(cls, content: bytes, encoding: str | None) -> Self | None:
        """None for a workbook, and for a file too large to send back. Any text shrinks enough, but noise does not."""
        if not content or not may_be_text(content):
            return None
        packed = _signer.sign(urlsafe_base64_encode(zlib.compress(content)))
        if len(packed) + 1000 > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        return cls(initial={"content": packed, "encoding": encoding})

    @property
    def encoding_name(self) -> str:
        return str(ENCODING_NAMES.get(self.initial["encoding"], ""))

    def clean_content(self) -> SimpleUploadedFile:
        try:
            packed = _signer.unsign(self.cleaned_data["content"])
        except signing.BadSignature as error:
            raise ValidationError("not what the preview sent") from error
        return SimpleUploadedFile("roster", zlib.decompress(urlsafe_base64_decode(packed)))
