"""The friends page, and the buttons that change a friendship."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.friends import friendships
from games.friends.circle import circle_of
from games.friends.forms import AskForm
from games.friends.friendships import Relation
from games.friends.rows import friend_list
from games.friends.suggestions import suggestions_for
from games.live.refusals import Forbidden, Refused, TooMany
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.players.web.views import redirect_back


def member_or_refuse(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None or player.is_guest:
        raise Forbidden(_("Friends are for members. Log in or register first."))
    return player


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and not request.user.is_authenticated:
        return render(request, "friends/register.html")
    player = member_or_refuse(request)
    form = AskForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            messages.success(request, ask(player, form.cleaned_data["username"]))
            return redirect("friends")
        except TooMany:
            raise
        except Refused as refusal:
            form.add_error("username", str(refusal))
    if form.errors:
        form.fields["username"].widget.attrs["autofocus"] = True  # the form may lie below a long list
    circle = circle_of(player)
    context = {
        "form": form,
        "circle": circle,
        "friends": friend_list(player, circle.friends),
        "suggestions": suggestions_for(player, circle.player_ids),
    }
    return render(request, "friends/friends.html", context)


@require_POST
def button(request: HttpRequest, player_id: int, step: Callable[[Player, Player], str]) -> HttpResponse:
    """`step` is one of the functions below, which each return what to tell the player."""
    player = member_or_refuse(request)
    other = get_object_or_404(Player, pk=player_id)
    try:
        messages.success(request, step(player, other))
    except TooMany:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect_back(request, "friends")


def ask(player: Player, other: Player) -> str:
    if friendships.ask(player, other) == Relation.FRIENDS:
        return _("You and %(name)s are friends.") % {"name": other.name}
    return _("You have asked %(name)s to be your friend.") % {"name": other.name}


def accept(player: Player, other: Player) -> str:
    friendships.accept(player, other)
    return _("You and %(name)s are friends.") % {"name": other.name}


def decline(player: Player, other: Player) -> str:
    friendships.end(player, other, Relation.RECEIVED)
    return _("You have declined the request. They are not told.")


def cancel(player: Player, other: Player) -> str:
    friendships.end(player, other, Relation.SENT)
    return _("Your request is canceled.")


def unfriend(player: Player, other: Player) -> str:
    friendships.end(player, other, Relation.FRIENDS)
    return _("You are no longer friends. They are not told.")
