"""Writing on a sheet. Only a keeper may, and whatever is sent twice is written once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.engine import EngineError, Game, IllegalAction, Rules
from games.engine.records.written import Penalty, check_bids, check_tricks
from games.live import limits
from games.live.broadcast import broadcast
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.live.words import in_readers_words
from games.players.models import Player
from games.players.names import tidy_title
from games.sheets.models import LONGEST_NAME, LONGEST_NOTE, Sheet, SheetHand, as_bids, as_calls, new_key
from games.sheets.totals import ScoredRow, Totals, add_up

MOST_ROWS = 400  # removed ones too. No game is longer than 100 hands
LARGEST_ADJUSTMENT = 10_000

Calls = Sequence[str | None]
Tricks = Sequence[int | None]
Reneged = tuple[int, int] | None  # by which side, and against which


def sheet_group(sheet_id: str) -> str:
    return f"sheet.{sheet_id}"


def find(sheet_id: str) -> Sheet:
    if (sheet := Sheet.objects.filter(pk=sheet_id).first()) is None:
        raise NotFound(_("There is no such score sheet."))
    return sheet


def keeps(player: Player | None, sheet: Sheet) -> bool:
    return player is not None and sheet.keepers.filter(pk=player.pk).exists()


def require_keeper(player: Player | None, sheet: Sheet) -> None:
    if not keeps(player, sheet):
        raise Forbidden(_("Only whoever keeps this score can change it. Ask them for the keeper's link."))


@transaction.atomic
def start(
    keeper: Player,
    rules: Rules,
    names: Sequence[str],
    renege_penalty: str = Penalty.TRICKS,
    dealer: int = 0,
    **columns: str | bool,
) -> Sheet:
    """`columns` are the rules' name, and the event that it is for."""
    _require_seat(rules, dealer)
    names = _tidy_names(rules, names)
    limits.spend("sheets", keeper.pk)
    sheet = Sheet.objects.create(
        rules=rules.options(), names=names, renege_penalty=renege_penalty, dealer=dealer, **columns
    )
    sheet.keepers.add(keeper)
    return sheet


def require_key(sheet: Sheet, key: str) -> None:
    if not constant_time_compare(key, sheet.key):
        raise NotFound(_("This keeper's link has been replaced, or was not copied whole."))


def take_up(player: Player, sheet: Sheet, key: str) -> None:
    """By the keeper's link. Whoever kept it before still does."""
    require_key(sheet, key)
    sheet.keepers.add(player)


def take_back(keeper: Player, sheet: Sheet) -> None:
    """The keeper's link is replaced, and whoever else had followed it only watches."""
    with _writing(keeper, sheet):
        sheet.key = new_key()
        sheet.keepers.set([keeper])


def give_up(keeper: Player, sheet: Sheet) -> None:
    with _writing(keeper, sheet):
        sheet.keepers.remove(keeper)
    delete_unkept([sheet.pk])


def delete_unkept(sheet_ids: Sequence[str]) -> None:
    """An event's sheet stays, as it may be all that shows what a disputed score was."""
    Sheet.objects.filter(pk__in=sheet_ids, keepers=None, event_url="").delete()


def amend(
    keeper: Player, sheet: Sheet, names: Sequence[str], renege_penalty: str, rules: Rules, rules_name: str
) -> None:
    """Every hand is scored again. An event's sheet keeps the event's rules."""
    with _writing(keeper, sheet):
        old = sheet.game_rules
        if (sheet.event_url and rules != old) or (sheet.is_penalty_fixed and renege_penalty != sheet.renege_penalty):
            raise Refused(_("This sheet is for %(event)s, which sets its rules.") % {"event": sheet.event_label})
        if (rules.players, rules.team_size) != (old.players, old.team_size):
            raise BadRequest(_("Those rules are for other players or sides than this sheet has. Start a new one."))
        sheet.names, sheet.renege_penalty = _tidy_names(rules, names), renege_penalty
        sheet.rules, sheet.rules_name = rules.options(), rules_name


def set_dealer(keeper: Player, sheet: Sheet, seat: int) -> None:
    """For the next hand, as after a misdeal."""
    _require_seat(sheet.game_rules, seat)
    with _writing(keeper, sheet):
        sheet.dealer = seat


def enter_bids(keeper: Player, sheet: Sheet, number: int, bids: Calls | None) -> None:
    """Of the hand in play, for all to see. None takes them back. Hands are numbered from 0."""
    with _writing(keeper, sheet) as totals:
        _require_next(totals.game, number)
        with _in_words(sheet):
            if bids is not None:
                check_bids(totals.game, as_bids(bids))
        sheet.bids = bids and as_calls(as_bids(bids))


def add_hand(
    keeper: Player, sheet: Sheet, number: int, bids: Calls, tricks: Tricks, reneged: Reneged = None, token: str = ""
) -> None:
    with _writing(keeper, sheet) as totals:
        if not _was_added(totals, token):
            _require_next(totals.game, number)
            hand = SheetHand(sheet=sheet, position=_next_position(totals), token=token, dealer=sheet.dealer)
            _write_hand(totals.game, hand, bids, tricks, reneged)
            sheet.bids, sheet.dealer = None, sheet.game_rules.left_of(hand.dealer)


def correct_hand(
    keeper: Player, sheet: Sheet, position: int, bids: Calls, tricks: Tricks, reneged: Reneged = None
) -> None:
    with _writing(keeper, sheet) as totals:
        hand, before, *_rest = row_at(totals, position)
        if not isinstance(hand, SheetHand):
            raise NotFound(_("That is not a hand."))
        _write_hand(before, hand, bids, tricks, reneged)


def adjust(keeper: Player, sheet: Sheet, side: int, points: int, note: str, token: str = "") -> None:
    note = tidy_title(note)
    if side not in range(sheet.game_rules.sides):
        raise BadRequest(_("Choose a side."))
    if not 0 < abs(points) <= LARGEST_ADJUSTMENT:
        raise BadRequest(_("Add or take away from 1 to %(most)d points.") % {"most": LARGEST_ADJUSTMENT})
    if not 0 < len(note) <= LONGEST_NOTE:
        raise BadRequest(_("Say what it is for, in up to %(most)d characters.") % {"most": LONGEST_NOTE})
    with _writing(keeper, sheet) as totals:
        if not _was_added(totals, token):
            sheet.adjustments.create(position=_next_position(totals), token=token, side=side, points=points, note=note)


def set_removed(keeper: Player, sheet: Sheet, position: int, removed: bool) -> None:
    """Of a hand or an adjustment. The deal goes back with the last hand, and on with it again."""
    with _writing(keeper, sheet) as totals:
        row = row_at(totals, position).row
        if row.is_removed == removed:
            return
        row.is_removed = removed
        row.save()
        later = sheet.hands.filter(position__gt=position, is_removed=False)
        if isinstance(row, SheetHand) and not sheet.bids and not later.exists():
            sheet.dealer = row.dealer if removed else sheet.game_rules.left_of(row.dealer)


def row_at(totals: Totals, position: int) -> ScoredRow:
    if position not in range(len(totals.rows)):
        raise NotFound(_("That is not on this sheet."))
    return totals.rows[position]


def doubt_about(sheet: Sheet, hand: SheetHand, before: Game) -> str | None:
    """Why its bids would be refused, now that something before it has changed. It still scores as it was played."""
    try:
        with _in_words(sheet):
            check_bids(before, hand.written.bids)
    except BadRequest as refusal:
        return str(refusal)
    return None


def tell_followers(sheet_id: str) -> None:
    """Of a change that no keeper made, as when the sheet's event has confirmed its result."""
    Sheet.objects.filter(pk=sheet_id).update(version=F("version") + 1)
    transaction.on_commit(partial(broadcast, sheet_group(sheet_id), {"type": "sheet.changed"}))


@transaction.atomic
def reseat(sheet_id: str, names: Mapping[int, str]) -> None:
    """For its event, when it gives these seats to other people."""
    if sheet := Sheet.objects.select_for_update(no_key=True).filter(pk=sheet_id).first():
        sheet.names = [names.get(seat, name) for seat, name in enumerate(sheet.names)]
        sheet.save(update_fields=["names"])
        tell_followers(sheet_id)


@contextmanager
def _writing(keeper: Player, sheet: Sheet) -> Iterator[Totals]:
    """Keepers take turns. `sheet` is read again and then saved, and those who follow it are told."""
    with transaction.atomic():
        try:
            sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update(no_key=True))
        except Sheet.DoesNotExist as error:
            raise NotFound(_("This score sheet has been deleted.")) from error
        require_keeper(keeper, sheet)
        yield add_up(sheet)
        sheet.version, sheet.changed_at = sheet.version + 1, timezone.now()
        sheet.save()
        transaction.on_commit(partial(broadcast, sheet_group(sheet.pk), {"type": "sheet.changed"}))


@contextmanager
def _in_words(sheet: Sheet) -> Iterator[None]:
    try:
        yield
    except IllegalAction as error:
        raise BadRequest(f"{sheet.names[error.seat]} {in_readers_words(error.reason)}.") from error
    except EngineError as error:
        raise BadRequest(in_readers_words(str(error))) from error


def _write_hand(before: Game, hand: SheetHand, bids: Calls, tricks: Tricks, reneged: Reneged) -> None:
    """Bids that stand already are not judged again, or a change further up would lock the hand."""
    with _in_words(hand.sheet):
        calls = as_calls(as_bids(bids))
        if calls != hand.bids:
            check_bids(before, as_bids(calls))
        hand.bids, hand.tricks, hand.reneged = calls, list(tricks), reneged
        check_tricks(before.rules, hand.written)
    hand.save()


def _was_added(totals: Totals, token: str) -> bool:
    return bool(token) and any(scored.row.token == token for scored in totals.rows)


def _require_next(game: Game, number: int) -> None:
    if game.outcome:
        raise Refused(_("The game is over. To go on, correct a hand or start a new sheet."))
    if number != len(game.sheet):
        raise Refused(_("That is not the next hand: the sheet has %(count)d so far.") % {"count": len(game.sheet)})


def _next_position(totals: Totals) -> int:
    if len(totals.rows) >= MOST_ROWS:
        raise BadRequest(_("A sheet holds %(most)d hands and adjustments. Start a new one.") % {"most": MOST_ROWS})
    return len(totals.rows)


def _require_seat(rules: Rules, seat: int) -> None:
    if seat not in range(rules.players):
        raise BadRequest(_("Choose who deals."))


def _tidy_names(rules: Rules, names: Sequence[str]) -> list[str]:
    if len(names) != rules.players:
        text = _("These rules are for %(players)d players, so give that many names, not %(count)d.")
        raise BadRequest(text % {"players": rules.players, "count": len(names)})
    tidy = [tidy_title(name) for name in names]
    if not all(0 < len(name) <= LONGEST_NAME for name in tidy):
        raise BadRequest(_("Give each player a name of up to %(most)d characters.") % {"most": LONGEST_NAME})
    return tidy
