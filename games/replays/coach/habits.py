"""Mistakes, grouped by their reasons."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.bots.search.explaining.reasons import Measure, Reason, Seen
from games.engine import Action, Bid


class Habit(models.TextChoices):
    OVERBIDDING = "overbidding", _("Bidding too high")
    UNDERBIDDING = "underbidding", _("Bidding too low")
    RISKY_NILS = "risky-nils", _("Going nil when it is not worth the risk")
    MISSED_NILS = "missed-nils", _("Passing up a good nil")
    BIDDING_BLIND = "bidding-blind", _("Misjudging a blind bid")
    OWN_NIL = "own-nil", _("Putting your own nil at risk")
    COVERING = "covering", _("Leaving your partner's nil uncovered")
    LETTING_NILS_OFF = "letting-nils-off", _("Letting an opponent's nil off")
    OVERTAKING = "overtaking", _("Taking a book that your partner was winning")
    OWN_BID = "own-bid", _("Putting your side's bid at risk")
    MISSED_SETS = "missed-sets", _("Missing a chance to set your opponents")
    BAGS = "bags", _("Taking needless bags")
    LOOSE_PLAY = "loose-play", _("Giving away books and points")


_BY_MEASURE: dict[str, Habit] = {
    Measure.OWN_NIL: Habit.OWN_NIL,
    Measure.PARTNERS_NIL: Habit.COVERING,
    Measure.NIL_SET: Habit.LETTING_NILS_OFF,
    Measure.BID_MADE: Habit.OWN_BID,
    Measure.RIVALS_SET: Habit.MISSED_SETS,
    Measure.BAGS: Habit.BAGS,
}


def habit_of(reason: Reason, made: Action, better: Action) -> Habit:
    if isinstance(made, Bid):
        if made.blind:
            return Habit.BIDDING_BLIND
        if made.nil or not isinstance(better, Bid):  # only a nil is chosen over an estimate
            return Habit.RISKY_NILS
        if better.nil:
            return Habit.MISSED_NILS
        return Habit.OVERBIDDING if made.tricks > better.tricks else Habit.UNDERBIDDING
    if reason.fact and reason.fact.seen == Seen.PARTNER_WINNING:
        return Habit.OVERTAKING
    return _BY_MEASURE.get(reason.measure, Habit.LOOSE_PLAY)
