from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.friends import challenges, invitations
from games.friends.circle import circle_of
from games.friends.rows import Row, rows_at
from games.friends.views import member_or_refuse
from games.live.htmx import HtmxRequest
from games.live.refusals import Refused, TooMany
from games.players.accounts.identity import current_player, logged_in
from games.players.models import Player
from games.players.web.throttling import rate_limited
from games.tables.storage.store import load
from games.tables.wording.rules import table_title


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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def answer_challenge(request: HttpRequest, table_id: str) -> HttpResponse:
    player, state = logged_in(request), load(table_id)
    if "decline" in request.POST:
        challenges.decline(table_id, player)
        messages.success(request, _("You have declined the challenge."))
        return redirect("friends")
    if request.method == "POST":
        challenges.accept(table_id, player)
    if request.method == "POST" or state.seat_of(player.pk) is not None:
        return redirect("table", table_id)
    context = {}
    if invitation := challenges.waiting_for(table_id, player):
        title = table_title(state.rules, state.terms, state.rules_name)
        context = {"sender": invitation.sender, "title": title, "lineup": challenges.lineup(invitation)}
    return render(request, "friends/challenged.html", context)


@require_POST
def withdraw_challenge(request: HttpRequest, table_id: str) -> HttpResponse:
    player = member_or_refuse(request)
    challenges.withdraw(table_id, player)
    if load(table_id).seat_of(player.pk) is not None:  # it was accepted first
        return redirect("table", table_id)
    messages.success(request, _("Your challenge is withdrawn."))
    return redirect("friends")
