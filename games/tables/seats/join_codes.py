"""A table's short code. It is all digits: none looks or sounds like another, and they spell nothing."""

import re
import unicodedata
from contextlib import suppress
from string import digits

from django.db import IntegrityError
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from games.live import limits
from games.live.refusals import BadRequest, NotFound
from games.tables.models import ID_LENGTH, LIVE, JoinCode, Table
from games.tables.state import TableState

_LENGTH = 8  # docs/friends.md gives the odds of a guess
_LINK = re.compile(rf"/tables/([a-z0-9]{{{ID_LENGTH}}})\b")
_MISREAD = str.maketrans("oil", "011")


def code_of(state: TableState) -> str:
    """As it is shown, or empty if nobody could join. It is made when first asked for, so few exist to be guessed."""
    if state.is_over or not state.terms.latecomers:
        return ""
    while not (code := JoinCode.objects.filter(table_id=state.id).values_list("code", flat=True).first()):
        JoinCode.objects.exclude(table__status__in=LIVE).exclude(table_id=state.id).delete()
        with suppress(IntegrityError):  # another table has that code
            JoinCode.objects.get_or_create(table_id=state.id, defaults={"code": get_random_string(_LENGTH, digits)})
    return f"{code[: _LENGTH // 2]} {code[_LENGTH // 2 :]}"


def table_for(typed: str, network: str) -> str:
    """The id of the table whose code or link this is. Only wrong codes count against the `network`."""
    typed = unicodedata.normalize("NFKC", typed).lower()
    if link := _LINK.search(typed):
        if not Table.objects.filter(pk=link[1]).exists():
            raise NotFound(_("No table on this site has that link."))
        return link[1]
    code = re.sub(r"[\W_]", "", typed).translate(_MISREAD)
    if not re.fullmatch(f"[0-9]{{{_LENGTH}}}", code):
        raise BadRequest(_("A table's code is eight digits, such as 1234 5678. You can also paste its link."))
    found = JoinCode.objects.filter(code=code, table__status__in=LIVE).first()
    if found is None:
        limits.spend("codes-address", network)
        raise NotFound(_("No table has that code. Check it with your host: a code ends when its game does."))
    limits.refuse_if_spent("codes-address", network)  # or guessing could go on past the limit
    return found.table_id
