"""The chat, as one person hears it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.live.fragments import Fragment, fragment
from games.players.models import Player
from games.tables.seats.chat import heard_by
from games.tables.state import TableState


class Said(NamedTuple):
    id: int
    seat: int | None
    name: str
    text: str
    is_own: bool


@fragment("board/chat_log.html")
class ChatLog(Fragment):
    lines: tuple[Said, ...] = ()
    is_off: bool = False


@dataclass(frozen=True)
class NoChat(Fragment):
    """A spectator's page has no place for a log, and htmx reports a fragment without one as an error."""

    def html(self, language: str) -> SafeString:
        return SafeString()


def chat_log(state: TableState, player: Player | None, is_empty: bool = False) -> ChatLog | NoChat:
    """It makes no query if the chat is known to be empty."""
    if player is None or state.seat_of(player.pk) is None:
        return NoChat()
    if not player.show_chat:
        return ChatLog(is_off=True)
    names, lines = state.names, []
    for line in () if is_empty else heard_by(state.id, player):
        seat = state.seat_of(line.player_id)
        name = line.player.name if seat is None else names[seat]
        lines.append(Said(line.pk, seat, name, line.text, line.player_id == player.pk))
    return ChatLog(tuple(lines))
