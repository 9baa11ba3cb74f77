"""A hand's bids and books. The forms offer what the rules allow and pass on what was sent, for the engine to judge."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy as _

from games.engine import Bid, Game, Malformed
from games.engine.actions import parse_bid
from games.engine.hand import Bids
from games.engine.records.written import bids_on_offer
from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.players.web.forms import Title
from games.sheets import keeping
from games.sheets.models import LONGEST_NOTE, Sheet, SheetHand, as_bids, as_calls
from games.sheets.web.parts import step_of
from games.sheets.web.wording import bids_of
from games.tables.wording.cards import bid_name

_NO_BID = "-"


class Stepper(NamedTuple):
    box: forms.BoundField
    side: int
    note: str = ""
    kind: str = ""  # of a count of books: a "side"'s, or where it bid nil a "seat"'s or the "nil" bidder's own
    is_shown: bool = True


class OnceForm(forms.Form):
    token = forms.CharField(max_length=32, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["token"] = secrets.token_hex(16)

    def once(self) -> str:
        """It covers what was typed, or a form that was brought back and filled in afresh would pass for a retry."""
        return sha256(repr(self.cleaned_data).encode()).hexdigest()[:32]


class HandForm(forms.Form):
    """`game` is as it stood before the hand."""

    def __init__(self, data: Any, sheet: Sheet, game: Game) -> None:
        super().__init__(data)
        self.sheet, self.game, self.rules, self.side_names = sheet, game, game.rules, sheet.side_names

    def _value(self, name: str) -> str:
        return str(self[name].value() or "") if name in self.fields else ""


class BidFields(HandForm):
    """A bid for each seat, or with team bidding a contract for each side and any nils. A blind contract overrides."""

    def offer_bids(self, standing: Bids, dealer: int) -> None:
        self.bid_steppers: list[Stepper] = []
        self.extras: list[Stepper] = []
        if self.game.bids_itself and not any(standing):  # it has bids if the first hand was removed
            return
        rules, in_turn = self.rules, self.rules.clockwise_after(dealer)
        for seat in in_turn[: rules.sides] if rules.bids_as_team else in_turn:
            self._offer_stepper(seat, standing)
        for side in range(rules.sides):
            offered, seats = bids_on_offer(self.game, side), rules.seats_of(side)
            blind = next((bid for seat in seats if (bid := standing[seat]) and bid.is_blind_contract), None)
            blinds = [bid for bid in offered if bid.is_blind_contract]
            self._offer_extra(f"blind_{side}", self.side_names[side], side, blinds, blind, gettext("Not blind"))
            for seat in seats if rules.bids_as_team else ():
                nil = bid if (bid := standing[seat]) and bid.nil else None
                nils = [bid for bid in offered if bid.nil]
                self._offer_extra(f"nil_{seat}", self.sheet.names[seat], side, nils, nil, gettext("No nil"))

    def calls(self) -> list[str | None]:
        calls: list[str | None] = [None] * self.rules.players
        for side in range(self.rules.sides):
            seats = self.rules.seats_of(side)
            if blind := self._value(f"blind_{side}"):
                calls[side] = blind
                continue
            for seat in seats:
                calls[seat] = self._value(f"nil_{seat}") or self._value(f"bid_{seat}") or None
            for seat in [seat for seat in seats if not calls[seat]][:1]:
                calls[seat] = self._value(f"contract_{side}") or None
        return calls

    def _offer_stepper(self, seat: int, standing: Bids) -> None:
        rules, side = self.rules, self.rules.side_of(seat)
        offered = [bid for bid in bids_on_offer(self.game, side) if not bid.is_blind_contract]
        if rules.bids_as_team:
            name, label, seats = f"contract_{side}", self.side_names[side], list(rules.seats_of(side))
            offered = [bid for bid in offered if not bid.nil]
            numbers = [bid.tricks for seat in seats if (bid := standing[seat]) and not bid.nil]
            made = Bid(sum(numbers)) if numbers else None
        else:
            name, label, seats = f"bid_{seat}", self.sheet.names[seat], [seat]
            made = bid if (bid := standing[seat]) and not bid.is_blind_contract else None
        fair_share = rules.tricks_in_hand * len(seats) // rules.players
        usual = next((bid for bid in offered if bid.tricks >= fair_share), Bid(fair_share))
        self._add_choice(name, label, offered, made or usual)
        self.bid_steppers.append(Stepper(self[name], side))

    def _offer_extra(self, name: str, label: str, side: int, bids: list[Bid], made: Bid | None, blank: str) -> None:
        if bids or made or self.data.get(name):
            self._add_choice(name, label, bids, made, blank)
            self.extras.append(Stepper(self[name], side))

    def _add_choice(self, name: str, label: str, bids: list[Bid], initial: Bid | None, blank: str = "") -> None:
        """A bid that stands, or has just been sent, is shown even if it is no longer on offer."""
        shown = dict.fromkeys(filter(None, [*bids, initial, _bid_or_none(self.data.get(name))]))
        choices = [("", blank)] * bool(blank) + [(bid.call, capfirst(bid_name(bid))) for bid in shown]
        self.fields[name] = forms.CharField(
            label=label, required=False, initial=initial and initial.call, widget=forms.Select(choices=choices)
        )


class BookFields(HandForm):
    """A side's books are one number, unless it bid nil. Both kinds are on the page, since a bid can be corrected."""

    reneged = forms.TypedChoiceField(label=_("Who reneged"), coerce=int, required=False, empty_value=None)
    against = forms.TypedChoiceField(label=_("Against"), coerce=int, required=False, empty_value=None)

    def offer_books(self, bids: Bids, books: Sequence[int | None]) -> None:
        rules, self.bids = self.rules, bids
        self.book_steppers: list[Stepper] = []
        for side, name in enumerate(self.side_names):
            seats, is_split = rules.seats_of(side), self._is_split(side)
            counts = [count for seat in seats if (count := books[seat]) is not None]
            self._add_count(f"side_books_{side}", name, sum(counts))
            self.book_steppers.append(
                Stepper(self[f"side_books_{side}"], side, _as_bid(bids, seats), "side", not is_split)
            )
            for seat in seats:
                own = books[seat] if len(counts) == len(seats) else None
                self._add_count(f"books_{seat}", self.sheet.names[seat], own)
                kind = "nil" if (bid := bids[seat]) and bid.nil else "seat"
                self.book_steppers.append(Stepper(self[f"books_{seat}"], side, _as_bid(bids, [seat]), kind, is_split))
        sides = list(enumerate(self.side_names))
        self.fields["reneged"].choices = [("", _("Nobody")), *sides]  # type: ignore[attr-defined]
        self.fields["against"].choices = [("", _("Choose")), *sides]  # type: ignore[attr-defined]
        if rules.sides == 2:
            del self.fields["against"]

    def clean(self) -> dict[str, Any]:
        for stepper in self.book_steppers:
            if not stepper.is_shown:
                self.errors.pop(stepper.box.name, None)
        if "against" in self.fields and self._value("reneged") and not self._value("against"):
            self.add_error("against", _("Choose who the renege was against."))
        return self.cleaned_data

    def books(self) -> list[int | None]:
        books: list[int | None] = [None] * self.rules.players
        for side in range(self.rules.sides):
            if self._is_split(side):
                for seat in self.rules.seats_of(side):
                    books[seat] = self.cleaned_data[f"books_{seat}"]
            else:
                books[side] = self.cleaned_data[f"side_books_{side}"]
        return books

    def renege(self) -> keeping.Reneged:
        side = self.cleaned_data["reneged"]
        return None if side is None else (side, self.cleaned_data.get("against", 1 - side))

    def _is_split(self, side: int) -> bool:
        return any((bid := self.bids[seat]) and bid.nil for seat in self.rules.seats_of(side))

    def _add_count(self, name: str, label: str, initial: int | None) -> None:
        most = self.rules.tricks_in_hand
        advice = gettext("Give %(name)s a number of books from 0 to %(most)d.") % {"name": label, "most": most}
        self.fields[name] = field = forms.IntegerField(label=label, required=False, initial=initial)
        field.error_messages["invalid"] = advice
        field.widget.attrs |= {"min": 0, "max": most, "inputmode": "numeric", "autocomplete": "off"}


class PadForm(HandForm):
    """For the hand in play. It says which hand it was drawn for, as the sheet may have moved on."""

    number = forms.IntegerField(min_value=0, max_value=keeping.MOST_ROWS, widget=forms.HiddenInput)
    step = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, sheet: Sheet, game: Game) -> None:
        super().__init__(data, sheet, game)
        self.step_now = step_of(sheet, game)
        self.initial.update(number=len(game.sheet), step=self.step_now)

    def is_stale(self) -> bool:
        return self._value("step") != self.step_now


class BidsForm(PadForm, BidFields):
    part = "bids"

    def __init__(self, data: Any, sheet: Sheet, game: Game) -> None:
        super().__init__(data, sheet, game)
        self.offer_bids(as_bids(sheet.bids or [None] * self.rules.players), sheet.dealer)

    def write(self, keeper: Player) -> None:
        if self.is_stale() and self.sheet.bids not in (None, self.calls()):
            raise Refused(gettext("Another keeper has entered other bids for this hand."))
        keeping.enter_bids(keeper, self.sheet, self.cleaned_data["number"], self.calls())


class BooksForm(PadForm, OnceForm, BookFields):
    """It carries the bids that it showed, so those are the ones that are scored. Books start at what was bid."""

    part = "books"
    calls = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, sheet: Sheet, game: Game) -> None:
        super().__init__(data, sheet, game)
        standing = [None] * self.rules.players if game.bids_itself else sheet.bids or []
        self.initial["calls"] = " ".join(call or _NO_BID for call in standing)
        bids = tuple(map(_bid_or_none, self._value("calls").split()))
        if len(bids) != self.rules.players:
            raise BadRequest(gettext("Enter the bids before the books."))
        fair_share = self.rules.tricks_in_hand // self.rules.players
        self.offer_books(bids, [bid.tricks if bid else 0 if any(bids) else fair_share for bid in bids])

    def write(self, keeper: Player) -> None:
        number, calls = self.cleaned_data["number"], as_calls(self.bids)
        keeping.add_hand(keeper, self.sheet, number, calls, self.books(), self.renege(), self.once())


class CorrectionForm(BidFields, BookFields):
    def __init__(self, data: Any, sheet: Sheet, before: Game, hand: SheetHand) -> None:
        super().__init__(data, sheet, before)
        self.hand = hand
        self.initial.update(zip(("reneged", "against"), hand.reneged or (), strict=False))
        self.offer_bids(hand.written.bids, hand.dealer)
        self.offer_books(tuple(map(_bid_or_none, self.calls())), hand.tricks)

    def write(self, keeper: Player) -> None:
        keeping.correct_hand(keeper, self.sheet, self.hand.position, self.calls(), self.books(), self.renege())


class AdjustmentForm(OnceForm):
    """A phone's number pad has no minus sign."""

    side = forms.TypedChoiceField(label=_("Whose score"), coerce=int, widget=forms.RadioSelect)
    sign = forms.TypedChoiceField(
        label=_("Change"), choices={1: _("Add"), -1: _("Take away")}, coerce=int, initial=1, widget=forms.RadioSelect
    )
    points = forms.IntegerField(
        label=_("Points"),
        min_value=1,
        max_value=keeping.LARGEST_ADJUSTMENT,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    note = Title(label=_("What for"), max_length=LONGEST_NOTE, help_text=_("Everyone who sees the sheet sees this."))

    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        self.sheet = sheet
        self.fields["side"].choices = list(enumerate(sheet.side_names))  # type: ignore[attr-defined]

    def write(self, keeper: Player) -> None:
        side, sign, points, note = (self.cleaned_data[name] for name in ("side", "sign", "points", "note"))
        keeping.adjust(keeper, self.sheet, side, sign * points, note, self.once())


def _bid_or_none(call: str | None) -> Bid | None:
    with suppress(Malformed):
        return parse_bid(call or "")
    return None


def _as_bid(bids: Bids, seats: Iterable[int]) -> str:
    return gettext("bid %(bid)s") % {"bid": made} if (made := bids_of(bids, seats)) else ""
