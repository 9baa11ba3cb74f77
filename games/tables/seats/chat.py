"""Talk among the people at a table. Spectators neither speak nor listen."""

import unicodedata
from functools import partial

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _, gettext_lazy

from games.live import limits
from games.live.broadcast import broadcast
from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.blocks import blocked_by
from games.players.models import Player
from games.players.notices import player_group
from games.tables.models import ChatLine, Mute, Seat
from games.tables.play.moves import seat_or_refuse
from games.tables.storage.store import company_group, load

LONGEST_LINE = 200
LINES_SHOWN = 40
# Each has a picture in static/reactions.svg. Its words are what is stored, logged and spoken.
REACTIONS = {
    "thumbs-up": gettext_lazy("Thumbs up"),
    "laugh": gettext_lazy("Ha ha!"),
    "wow": gettext_lazy("Wow!"),
    "ouch": gettext_lazy("Ouch!"),
    "cool": gettext_lazy("Too smooth"),
}
# None of these says anything about cards, so a rated game can have them.
PHRASES = {
    **REACTIONS,
    "hello": gettext_lazy("Hello!"),
    "luck": gettext_lazy("Good luck"),
    "nice": gettext_lazy("Nice one!"),
    "partner": gettext_lazy("That's my partner!"),
    "lets-go": gettext_lazy("Let's go!"),
    "my-bad": gettext_lazy("My bad"),
    "thanks": gettext_lazy("Thanks"),
    "sorry": gettext_lazy("Sorry, partner"),
    "oops": gettext_lazy("Oops"),
    "moment": gettext_lazy("One moment"),
    "good-game": gettext_lazy("Good game"),
    "again": gettext_lazy("Run it back?"),
}
ONE_TAP = ("thumbs-up", "laugh", "wow", "nice", "my-bad")  # offered at the table, with the chat shut
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def say(table_id: str, player: Player | None, text: object = None, phrase: object = None) -> None:
    state = load(table_id)
    if player is None or state.seat_of(player.pk) is None:
        raise Forbidden(_("Only the people at a table can chat there."))
    if phrase is not None:
        if not isinstance(phrase, str) or phrase not in PHRASES:
            raise BadRequest(_("There is no such phrase."))
        line = str(PHRASES[phrase])
        limits.spend("phrases", player.pk)  # a tap is far less work than typing
    elif not state.terms.free_chat:
        raise Forbidden(_("A rated game has only the quick phrases."))
    else:
        line = tidy(text)
    limits.spend("chat", player.pk)
    ChatLine.objects.create(table_id=table_id, player=player, text=line)
    transaction.on_commit(partial(broadcast, company_group(table_id), {"type": "chat.changed"}))


def tidy(text: object) -> str:
    """One line, without the characters that a database refuses or that would turn the text around it backwards."""
    line = " ".join("".join(filter(_is_safe, text)).split()) if isinstance(text, str) else ""
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in line):
        raise BadRequest(_("Type something to say."))
    if len(line) > LONGEST_LINE:
        raise BadRequest(_("A message can have %(most)d characters at most.") % {"most": LONGEST_LINE})
    return line


def _is_safe(character: str) -> bool:
    return character.isspace() or (
        unicodedata.category(character) not in ("Cc", "Cs")
        and unicodedata.bidirectional(character) not in _DIRECTION_CONTROLS
    )


def heard_by(table_id: str, player: Player) -> list[ChatLine]:
    lines = ChatLine.objects.filter(table_id=table_id).select_related("player")
    heard = lines.exclude(player__in=player.mutes.values("muted")).exclude(player__in=player.blocks.values("blocked"))
    return list(heard.order_by("-id")[:LINES_SHOWN])[::-1]


def last_lines(table_ids: set[str]) -> dict[str, int]:
    """The id of the newest line at each of the tables that has any."""
    return dict(ChatLine.objects.filter(table__in=table_ids).order_by().values_list("table").annotate(Max("id")))


def silenced_by(player: Player) -> set[int]:
    return set(player.mutes.values_list("muted_id", flat=True)) | blocked_by(player)


def copy_mutes(player: Player, other: Player) -> None:
    """Both those that `player` has made, and those of them."""
    mutes = [Mute(player=other, muted_id=mute.muted_id) for mute in player.mutes.exclude(muted=other)]
    of_them = Mute.objects.filter(muted=player).exclude(player=other)
    mutes += [Mute(player_id=mute.player_id, muted=other) for mute in of_them]
    Mute.objects.bulk_create(mutes, ignore_conflicts=True)


def company_of(table_id: str, player: Player) -> QuerySet[Player]:
    """The others who sit at the table, or who spoke at it before they went."""
    seated = Seat.objects.filter(table_id=table_id).order_by().values("player")
    spoke = ChatLine.objects.filter(table_id=table_id).order_by().values("player")
    return Player.objects.filter(pk__in=seated.union(spoke)).exclude(pk=player.pk).order_by("pk")


def set_muted(table_id: str, player: Player, other_id: int, muted: bool) -> None:
    seat_or_refuse(load(table_id), player)
    if (other := company_of(table_id, player).filter(pk=other_id).first()) is None:
        raise BadRequest(_("There is nobody else by that name here."))
    mute(player, other, muted)


def mute(player: Player, other: Player, muted: bool) -> None:
    if muted:
        Mute.objects.get_or_create(player=player, muted_id=other.id)
    elif other.id in blocked_by(player):
        raise Refused(_("You have blocked %(name)s. Unblock them in Settings to hear them.") % {"name": other.name})
    else:
        player.mutes.filter(muted_id=other.id).delete()
    broadcast(player_group(player.pk), {"type": "preferences.changed"})
