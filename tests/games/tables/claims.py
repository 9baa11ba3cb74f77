"""A table whose player can claim the rest."""

from games.engine import Deal, Rules, Standing
from games.engine.records.record import write_deal
from games.tables import terms
from games.tables.models import By, Kind
from games.tables.play.practice import open_practice
from games.tables.state import MoveEntry
from tests.games.engine.positions import dealt
from tests.games.tables.builders import act, run_due

SURE = "AS KS QS JS TS 9S 8S AH KH AD KD AC KC"


def on_lead(player, hand=SURE, kind=terms.PRACTICE, **options):
    copied = [MoveEntry(Kind.DEAL, By.COPY, data=write_deal(Deal(3, dealt(hand).hand.held)))]
    rules = Rules(blind_nil=0, spades_lead="any", **options)
    return run_due(act(open_practice(rules, Standing((0, 0), (0, 0)), copied, player, 0, "easy", kind), "bid 7"))
