"""Reading a roster again in another encoding. The page carries the file, so it need not be chosen twice."""

import zlib
from typing import Self

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from leagues.rosters import LARGEST_FILE, may_be_text

ENCODING_NAMES = {
    "utf-8": _("Unicode (UTF-8)"),
    "cp1252": _("Western European (Windows-1252)"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp1250": _("Central European (Windows-1250)"),
    "iso8859-2": _("Central European (ISO 8859-2)"),
    "cp1256": _("Arabic (Windows-1256)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "gb18030": _("Chinese, simplified (GB 18030)"),
    "big5hkscs": _("Chinese, traditional (Big5)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "koi8-r": _("Cyrillic (KOI8-R)"),
    "cp866": _("Cyrillic (DOS)"),
    "cp1253": _("Greek (Windows-1253)"),
    "iso8859-7": _("Greek (ISO 8859-7)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp932": _("Japanese (Shift JIS)"),
    "cp949": _("Korean (Windows-949)"),
    "cp874": _("Thai (Windows-874)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "iso8859-9": _("Turkish (ISO 8859-9)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "ascii": _("Unaccented letters (ASCII)"),
    "utf-16": _("Unicode (UTF-16)"),
    "utf-16-le": _("Unicode (UTF-16 LE)"),
    "utf-16-be": _("Unicode (UTF-16 BE)"),
    "utf-32": _("Unicode (UTF-32)"),
    "utf-32-le": _("Unicode (UTF-32 LE)"),
    "utf-32-be": _("Unicode (UTF-32 BE)"),
}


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
        packed = urlsafe_base64_encode(zlib.compress(content))
        if len(packed) + 1000 > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        return cls(initial={"content": packed, "encoding": encoding})

    @property
    def encoding_name(self) -> str:
        return str(ENCODING_NAMES.get(self.initial["encoding"], ""))

    def clean_content(self) -> SimpleUploadedFile:
        try:
            packed = urlsafe_base64_decode(self.cleaned_data["content"])
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(packed, LARGEST_FILE + 1)
        except (ValueError, zlib.error) as error:
            raise ValidationError("damaged") from error
        if not unpacker.eof:
            raise ValidationError("cut short, or too large")
        return SimpleUploadedFile("roster", content)
