"""Whose an e-mail address is. Anyone can type any address into an account, so only a confirmed one is a way in."""

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from games.players.models import Player


def confirmed_by(address: str) -> Player | None:
    return Player.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True).first()


def holders_of(address: str) -> QuerySet[Player]:
    """Those who have confirmed it or get their mail there, but not those who have only asked to change to it."""
    confirmed = EmailAddress.objects.filter(email=address.lower(), verified=True).values("user")
    return Player.objects.filter(email__iexact=address) | Player.objects.filter(pk__in=confirmed)


def has_confirmed(player: Player) -> bool:
    return bool(EmailAddress.objects.filter(user=player, verified=True).exists())


def confirm_own(player: Player) -> None:
    """For when they have shown in some other way that the address in use is theirs."""
    address, _is_new = EmailAddress.objects.get_or_create(user=player, email=player.email.lower())
    if address.set_verified():
        address.set_as_primary()


def drop_claims_on(address: str) -> None:
    EmailAddress.objects.filter(email=address.lower(), verified=False).delete()


def drop_other_ways_in(player: Player) -> None:
    """After a password reset, which is also how someone takes back an address that a stranger registered with."""
    EmailAddress.objects.filter(user=player, verified=False).exclude(email__iexact=player.email).delete()
    if not has_confirmed(player):
        player.tokens.all().delete()
        confirm_own(player)  # the link can have gone nowhere else
