"""The page on which a friend is challenged: to a rated game, or to a casual one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.friends import challenges as casual_challenges
from games.friends.circle import circle_of
from games.friends.forms import SeatsForm
from games.live.refusals import Forbidden, Refused, TooMany
from games.players.accounts.identity import logged_in
from games.players.models import Player
from games.players.web.throttling import count_request
from leagues.ranked import challenges
from leagues.ranked.models import Partnership
from leagues.ranked.web.forms import ChallengeForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def challenge(request: HttpRequest, player_id: int) -> HttpResponse:
    player, friend = logged_in(request), get_object_or_404(Player, pk=player_id)
    friends = [each.player for each in circle_of(player).friends]
    if friend not in friends:
        raise Forbidden(_("You can challenge only your friends."))
    wish = Partnership.objects.filter(player=player).select_related("partner").first()
    partner = wish.partner if wish and wish.accepted else None
    is_casual, is_rated = "casual" in request.POST, request.method == "POST" and "casual" not in request.POST
    rated = ChallengeForm(request.POST if is_rated else None, initial={"partner": wish and wish.partner.name})
    casual = SeatsForm(request.POST if is_casual else None, friend=friend, friends=friends, prefix="seats")
    try:
        if rated.is_valid():
            count_request(request, "invitations")
            challenges.challenge(player, friend, rated.cleaned_data["rule_set"].pk, rated.cleaned_data["partner"])
            return redirect("ranked")
        if casual.is_valid():
            count_request(request, "tables-address")
            table_id = casual_challenges.challenge(player, friend, **casual.cleaned_data)
            messages.success(request, _("You have challenged %(name)s.") % {"name": friend.name})
            return redirect("table", table_id)
    except TooMany:
        raise
    except Refused as refusal:
        (casual if is_casual else rated).add_error(None, str(refusal))
    if partner:
        del rated.fields["partner"]
    context = {
        "friend": friend,
        "partner": partner,
        "rated": rated,
        "allowance": challenges.allowance([player, partner] if partner else [player], [friend]),
        "most": challenges.MOST_MEETINGS,
        "days": challenges.PERIOD.days,
        "casual": casual,
        "game": casual_challenges.game_of(player),
        "sent": casual_challenges.unanswered(player, friend),
    }
    return render(request, "ranked/challenge.html", context)
