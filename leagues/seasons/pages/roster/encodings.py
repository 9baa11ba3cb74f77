"""The encodings that a roster can be read in, by the names that people know."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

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
