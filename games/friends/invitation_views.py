from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.friends import invitations
from games.friends.circle import circle_of
from games.friends.rows import Row, rows_at
from games.friends.views import member_or_refuse
from games.live.htmx import HtmxRequest
from games.live.refusals import Refused, TooMany
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.players.web.throttling import rate_limited
from games.tables.storage.store import load


@require_safe
@never_cache
def table_invitations(request: HttpRequest, table_id: str) -> HttpResponse:
    """A part of the table's page. It is empty for someone who cannot invite to this table."""
    player, state = current_player(request), load(table_id)
    rows = None
    if player and invitations.may_invite(state, player):
        rows = rows_at(state, circle_of(player).friends)
    return render(request, "friends/invite.html", {"rows": rows, "table_id": table_id})


@require_POST
def invite(request: HtmxRequest, table_id: str, player_id: int) -> HttpResponse:
    friend = get_object_or_404(Player, pk=player_id)
    try:
        invitations.invite(table_id, member_or_refuse(request), friend)
    except Refused as refusal:
        if isinstance(refusal, TooMany) or not request.htmx:
            raise
        # htmx shows nothing of an error status, and a toast would lie under the dialog.
        return render(request, "friends/not_invited.html", {"friend": friend, "refusal": refusal})
    return render(request, "friends/invite_button.html", {"row": Row(friend, is_online=False, is_invited=True)})


@rate_limited("tables-address")
@require_POST
def play(request: HttpRequest, player_id: int) -> HttpResponse:
    friend = get_object_or_404(Player, pk=player_id)
    table_id = invitations.play_with(member_or_refuse(request), friend)
    messages.success(request, _("You have invited %(name)s to this table.") % {"name": friend.name})
    return redirect("table", table_id)
