"""What has happened between two views of a table, in words. A screen reader is given it all."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.engine import Phase, trick_winner
from games.engine.passing import parcels
from games.live.fragments import Fragment, gettext as _
from games.tables.board import turning_points
from games.tables.board.bidding import misdeal_call
from games.tables.board.panels import headline
from games.tables.board.table_view import TableView
from games.tables.board.undone import what_was_undone
from games.tables.wording.cards import bid_name, card_list, card_name, table_talk


class NewsKind(StrEnum):
    """static/js/table/ acts on these."""

    PLAIN = "plain"
    DEAL = "deal"
    CARD = "card"
    SEATS = "seats"
    UNDO = "undo"
    CALLOUT = "callout"  # shown on the felt too


class NewsItem(NamedTuple):
    sort: NewsKind
    text: str


_plain = partial(NewsItem, NewsKind.PLAIN)


@dataclass(frozen=True)
class News(Fragment):
    version: int
    lines: tuple[NewsItem, ...]

    def html(self, language: str) -> SafeString:
        # Hardly any is sent twice, so a template and the cache would cost more than they save.
        lines = "".join(f'<p data-sort="{sort}">{escape(text)}</p>' for sort, text in self.lines)
        return SafeString(f'<div id="news" hx-swap-oob="morph" hidden>{lines}</div>')


def news(before: TableView, after: TableView) -> News:
    return News(after.version, tuple(_lines(before, after)))


def _lines(before: TableView, after: TableView) -> Iterator[NewsItem]:
    if (before.seats, before.absent, before.handovers) != (after.seats, after.absent, after.handovers):
        yield from (NewsItem(NewsKind.SEATS, text) for text in _comings_and_goings(before, after))
    if _deals(before) != _deals(after):
        number = _deals(after) - after.game.misdeals + (after.game.phase is Phase.THROWN_IN)
        yield NewsItem(NewsKind.DEAL, _("Hand %(number)d is dealt.") % {"number": number})
        yield from (NewsItem(NewsKind.CALLOUT, text) for text in turning_points.at_the_deal(after))
    elif before.rewound_at != after.rewound_at:
        yield NewsItem(NewsKind.UNDO, what_was_undone(before, after))
    else:
        yield from (_talk if after.rules.bids_as_team else _bids)(before, after)
        yield from _passes(before, after)
        yield from _plays(before, after)
        yield from (NewsItem(NewsKind.CALLOUT, text) for text in turning_points.in_the_play(before, after))
    yield from _own_cards(before, after)
    if after.game.shown and after.game.misdeals > before.game.misdeals:
        text = _("%(call)s, showing %(cards)s.")
        yield _plain(text % {"call": misdeal_call(after), "cards": card_list(after.game.shown)})
    if len(after.game.sheet) > len(before.game.sheet):
        for side in after.sides():
            score = after.game.sheet[-1].sides[side]
            text = _("%(side)s: %(points)d this hand, %(total)d in all.")
            yield _plain(text % {"side": after.side_name(side), "points": score.points, "total": score.total})
    if after.last_hand != before.last_hand and not after.is_over:
        text = _("Time is up: this is the last hand.") if after.last_hand else _("The round has been given more time.")
        yield NewsItem(NewsKind.CALLOUT, text)
    if after.is_over and not before.is_over:
        yield _plain(headline(after))


def _deals(table: TableView) -> int:
    view = table.game
    return len(view.sheet) + view.misdeals + (view.to_act is not None)


def _comings_and_goings(before: TableView, after: TableView) -> Iterator[str]:
    for seat, occupant in enumerate(after.seats):
        name = {"name": after.name(seat)}
        if occupant.is_open and not before.seats[seat].is_open:
            yield _("Seat %(number)d is open.") % {"number": seat + 1}
        elif after.name(seat) != before.name(seat):
            yield _("%(name)s sits down.") % name
        elif after.is_away(seat) != before.is_away(seat):
            yield (_("%(name)s is away.") if after.is_away(seat) else _("%(name)s is back.")) % name
    for seat, taker in set(after.handovers) - set(before.handovers):
        text = _("Someone takes %(name)s's seat next hand.") if taker else _("%(name)s's seat is on offer.")
        yield text % {"name": after.name(seat)}


def _bids(before: TableView, after: TableView) -> Iterator[NewsItem]:
    if before.game.bids != after.game.bids:
        for seat in after.rules.clockwise_after(after.game.dealer or 0):
            if (bid := after.game.bids[seat]) and not before.game.bids[seat]:
                text = _("You bid %(bid)s.") if seat == after.you else _("%(name)s bids %(bid)s.")
                yield _plain(text % {"name": after.name(seat), "bid": bid_name(bid)})


def _talk(before: TableView, after: TableView) -> Iterator[NewsItem]:
    then, now, rules = before.game, after.game, after.rules
    if (then.said, then.bids) == (now.said, now.bids):
        return
    for first in rules.clockwise_after(now.dealer or 0)[: rules.sides]:
        pair = (first, *rules.partners_of(first))
        calls = [(seat, now.said[seat] or now.bids[seat], then.said[seat] or then.bids[seat]) for seat in pair]
        calls += [(seat, now.bids[seat], then.bids[seat]) for seat in pair if now.said[seat]]
        for seat, call, earlier in calls:
            if call and not earlier:
                text = _("You say, “%(talk)s.”") if seat == after.you else _("%(name)s says, “%(talk)s.”")
                yield _plain(text % {"name": after.name(seat), "talk": table_talk(call)})


def _own_cards(before: TableView, after: TableView) -> Iterator[NewsItem]:
    then, now = before.game, after.game
    if now.discarded and now.discarded != then.discarded[: len(now.discarded)]:
        yield _plain(_("You discard the %(card)s.") % {"card": card_name(now.discarded[-1])})
    if now.top_card and now.top_card != then.top_card:
        yield _plain(_("The top card is the %(card)s.") % {"card": card_name(now.top_card)})


def _passes(before: TableView, after: TableView) -> Iterator[NewsItem]:
    """Each parcel as it arrives. Only its giver and its receiver hear what is in it."""
    now = after.game
    if now.cards_passed == before.game.cards_passed or now.dealer is None:
        return
    for giver, receiver, span in parcels(after.rules, now.bids, now.dealer):
        if before.game.cards_passed < span.stop <= now.cards_passed:
            if receiver == after.you:
                text, cards = _("%(giver)s passes you %(cards)s."), now.received
            elif giver == after.you:
                text, cards = _("You pass %(receiver)s %(cards)s."), now.passed
            else:
                text, cards = _("%(giver)s passes to %(receiver)s."), ()
            values = {"giver": after.name(giver), "receiver": after.name(receiver), "cards": card_list(cards)}
            yield NewsItem(NewsKind.CALLOUT, text % values)


def _plays(before: TableView, after: TableView) -> Iterator[NewsItem]:
    plays, players = after.game.plays, after.rules.players
    if after.game.phase is Phase.FINISHED and (left := min(before.game.cards_held)) > 1:
        taken = [now - then for now, then in zip(after.game.tricks, before.game.tricks, strict=True)]
        if max(taken) == sum(taken):
            text = ngettext("%(name)s takes the last %(count)d book.", "%(name)s takes the last %(count)d books.", left)
            yield NewsItem(NewsKind.CALLOUT, text % {"name": after.name(taken.index(max(taken))), "count": max(taken)})
            return
    for index in range(len(before.game.plays), len(plays)):
        seat, card = plays[index]
        text = _("You play the %(card)s.") if seat == after.you else _("%(name)s plays the %(card)s.")
        yield NewsItem(NewsKind.CARD, text % {"name": after.name(seat), "card": card_name(card)})
        if (index + 1) % players == 0:
            winner = trick_winner(after.rules, plays[index + 1 - players : index + 1]).seat
            text = _("You take the book.") if winner == after.you else _("%(name)s takes the book.")
            yield _plain(text % {"name": after.name(winner)})
