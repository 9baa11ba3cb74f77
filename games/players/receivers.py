"""What logging in and out does to a guest's games and to open sockets, and what leaving does to waiting e-mail."""

from functools import partial
from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from games.players import outbox
from games.players.accounts.addresses import drop_other_ways_in
from games.players.accounts.guests import claim_guest
from games.players.accounts.identity import GUEST_KEY, PROOF_KEY, reopen_sockets, session_guest
from games.players.models import Player
from games.players.signals import player_erased


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Registering logs in too, so this serves both."""
    request.session.pop(PROOF_KEY, None)
    if guest := session_guest(request):
        claim_guest(guest, user)
        del request.session[GUEST_KEY]
        transaction.on_commit(partial(reopen_sockets, guest))


@receiver(user_logged_out)
def end_sockets(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        request.session.flush()  # Django would do so only after this signal, when a socket may have got back in
        reopen_sockets(user)


@receiver([password_changed, password_reset, password_set])
def end_other_browsers_sockets(user: Player, **kwargs: Any) -> None:
    """A new password logs the other browsers out, but a socket shows its session only as it opens."""
    transaction.on_commit(partial(reopen_sockets, user))


@receiver(password_reset)
def shut_out_whoever_came_before(user: Player, **kwargs: Any) -> None:
    drop_other_ways_in(user)


@receiver(player_erased)
def forget_waiting_mail(player: Player, **kwargs: Any) -> None:
    outbox.forget_mail_to(player.addresses())
