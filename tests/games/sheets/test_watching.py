from games.live.consumer import RECONNECT
from games.sheets import keeping
from games.sheets.web.consumer import SheetConsumer, find_lost_pushes
from tests.games.sheets.sheets import enter, sheet_of
from tests.games.tables.builders import client_for, guest
from tests.games.tables.pages import words_in

HAND = "3 3 3 3 / 4 3 3 3"


def watch(sockets, sheet, player=None):
    return sockets.open(f"/ws/sheets/{sheet.pk}", client_for(player))


def test_a_hand_reaches_everyone_and_only_a_keeper_is_offered_its_correction(sockets):
    sheet = sheet_of()
    watcher, keeper = watch(sockets, sheet), watch(sockets, sheet, sheet.keeper)
    enter(sheet, HAND)
    seen, kept = watcher.receive(), keeper.receive()
    assert "Renée & Dana 61 1 bag" in words_in(seen)
    assert ("Correct" in seen, "Correct" in kept, sheet.key in seen + kept) == (False, True, False)


def test_a_push_that_changes_nothing_on_the_sheet_still_tells_the_page_to_ask_its_event(sockets):
    socket = watch(sockets, sheet := sheet_of())
    keeping.broadcast(keeping.sheet_group(sheet.pk), {"type": "sheet.changed"})
    assert 'data-pushes="1"' in socket.receive()


def test_a_lost_push_is_made_up_for(sockets, monkeypatch):
    socket = watch(sockets, sheet := sheet_of())
    monkeypatch.setattr(keeping, "broadcast", lambda group, message: None)
    enter(sheet, HAND)
    socket.run(find_lost_pushes(list(SheetConsumer.periodic_check.sockets)))
    assert "Hand 1" in words_in(socket.receive())


def test_a_page_is_loaded_again_when_its_keeper_is_dropped_or_its_sheet_is_deleted(sockets):
    sheet = sheet_of()
    keeping.take_up(friend := guest("Fay"), sheet, sheet.key)
    watcher, former = watch(sockets, sheet), watch(sockets, sheet, friend)
    keeping.take_back(sheet.keeper, sheet)
    assert former.close_code() == RECONNECT
    watcher.receive()
    keeping.give_up(sheet.keeper, sheet)
    assert watcher.close_code() == RECONNECT
