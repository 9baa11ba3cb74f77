"""Why one bid or card is better than another, in a player's words.

`who` is the name of the player who had the choice, or empty if that is the reader.
"""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _, ngettext

from games.bots.search.explaining.reasons import Fact, Measure, Reason, Seen
from games.engine import Action, Bid, Play, Say
from games.tables.wording.cards import bid_name, card_name, suit_name


def reason_in_words(reason: Reason, better: Action, names: Sequence[str], who: str = "") -> str:
    values = {"name": who, "choice": _choice(better), "rival": "" if reason.rival is None else names[reason.rival]}
    consequence = _consequence(reason.measure, bool(who)) % (values | _figures(reason))
    if reason.fact is None:
        return consequence
    _seen, card, number = reason.fact
    values["card"] = card and card_name(card)
    if reason.fact.seen == Seen.RIVAL_VOID:
        values["suit"] = suit_name(card[1])  # never of a trump, so the card's printed suit is its own
    return f"{_fact(reason.fact, bool(who)) % (values | {'count': number})} {consequence}"


def why_not(worse: Action, reason: Reason, better: Action, names: Sequence[str]) -> str:
    return f"{_('Why not %(choice)s?') % {'choice': _choice(worse)}} {reason_in_words(reason, better, names)}"


def _choice(action: Action) -> str:
    match action:
        case Play(card):
            return _("the %(card)s") % {"card": card_name(card)}
        case Bid():
            return bid_name(action) if action.nil else _("a bid of %(bid)s") % {"bid": bid_name(action)}
        case Say():
            return _("an ordinary bid")
    return _("a look at the cards first")


def _figures(reason: Reason) -> dict[str, str]:
    better, worse = reason.better, reason.worse
    if reason.measure == Measure.POINTS:
        count = round(better - worse)
        return {"points": ngettext("%(count)d point", "%(count)d points", count) % {"count": count}}
    if reason.measure in (Measure.BAGS, Measure.TRICKS):
        return {"better": number_format(round(better, 1), 1), "worse": number_format(round(worse, 1), 1)}
    if reason.measure == Measure.NIL_WOULD_FAIL:
        better = worse
    elif reason.measure in (Measure.NIL_WOULD_STAND, Measure.HIGHER_BID_MADE):
        worse = better
    # Tenths would blur a small difference, and would turn "nearly always" into "always".
    is_fine = 0 < abs(better - worse) < 0.15 or any(0 < min(chance, 1 - chance) <= 0.05 for chance in (better, worse))
    out_of = 100 if is_fine else 10
    count = round(better * out_of)
    often = ngettext("%(count)d time in %(out_of)d", "%(count)d times in %(out_of)d", count)
    return {"often": often % {"count": count, "out_of": out_of}, "worse": str(round(worse * out_of))}


def _consequence(measure: str, is_named: bool) -> str:
    match measure:
        case Measure.BID_MADE if is_named:
            return _("With %(choice)s, %(name)s's side makes its bid %(often)s, not %(worse)s.")
        case Measure.BID_MADE:
            return _("With %(choice)s, your side makes its bid %(often)s, not %(worse)s.")
        case Measure.OWN_NIL | Measure.PARTNERS_NIL:
            return _("With %(choice)s, the nil is made %(often)s, not %(worse)s.")
        case Measure.NIL_SET:
            return _("With %(choice)s, that nil is set %(often)s, not %(worse)s.")
        case Measure.RIVALS_SET:
            return _("With %(choice)s, %(rival)s's side is set %(often)s, not %(worse)s.")
        case Measure.HIGHER_BID_MADE:
            return _("With %(choice)s there is more to gain, and the bid is still made %(often)s.")
        case Measure.NIL_WOULD_STAND:
            return _("A nil here is made %(often)s.")
        case Measure.NIL_WOULD_FAIL:
            return _("A nil here fails %(often)s.")
        case Measure.BAGS if is_named:
            return _("With %(choice)s, %(name)s's side averages %(better)s bags this hand, not %(worse)s.")
        case Measure.BAGS:
            return _("With %(choice)s, your side averages %(better)s bags this hand, not %(worse)s.")
        case Measure.TRICKS if is_named:
            return _("With %(choice)s, %(name)s's side averages %(better)s books this hand, not %(worse)s.")
        case Measure.TRICKS:
            return _("With %(choice)s, your side averages %(better)s books this hand, not %(worse)s.")
    return _("With %(choice)s, the hand goes about %(points)s better on average, counting bags.")


def _fact(fact: Fact, is_named: bool) -> str:
    match fact.seen:
        case Seen.RIVAL_ON_NIL:
            return _("%(rival)s is on nil.")
        case Seen.RIVALS_NIL_WINNING:
            return _("%(rival)s is on nil, and is winning this book with the %(card)s.")
        case Seen.RIVALS_NIL_TO_PLAY:
            return _("%(rival)s is on nil, and has yet to play to this book.")
        case Seen.CAN_BEAT:
            return _("An opponent's %(card)s is winning, and can be beaten.")
        case Seen.NEITHER_WINS:
            return _("Neither card beats the %(card)s, so the question is which to keep.")
        case Seen.EITHER_WINS:
            return _("Either card wins this book, so the question is which to keep.")
        case Seen.BEST_LEFT:
            return _("Nobody else has a card of its suit that beats the %(card)s.")
        case Seen.HIGHER_IS_OUT:
            return _("A card that beats the %(card)s is still unplayed, and an opponent has yet to play.")
        case Seen.RIVAL_VOID:
            return _("An opponent has shown out of %(suit)s.")
        case Seen.RIVALS_NEED:
            return ngettext(
                "%(rival)s's side needs one more book.", "%(rival)s's side needs %(count)d more books.", fact.number
            )
    return _about_another(fact) if is_named else _about_the_reader(fact)


def _about_the_reader(fact: Fact) -> str:
    match fact.seen:
        case Seen.ON_NIL:
            return _("You are on nil.")
        case Seen.SAFE_FOR_NIL:
            return _("You are on nil, and the %(card)s cannot win this book.")
        case Seen.PARTNER_ON_NIL:
            return _("Your partner is on nil.")
        case Seen.PARTNERS_NIL_WINNING:
            return _("Your partner is on nil, and is winning this book with the %(card)s.")
        case Seen.PARTNERS_NIL_TO_PLAY:
            return _("Your partner is on nil, and has yet to play to this book.")
        case Seen.PARTNER_WINNING:
            return _("Your partner's %(card)s is already winning.")
        case Seen.BID_IS_MADE:
            return _("Your side has already made its bid.")
        case Seen.NEEDS:
            return ngettext("Your side needs one more book.", "Your side needs %(count)d more books.", fact.number)
        case Seen.BAGS_HELD:
            return ngettext("Your side already has a bag.", "Your side already has %(count)d bags.", fact.number)
    if not fact.number:
        return _("You hold no trumps.")
    return ngettext(
        "Your only trump is the %(card)s.", "You hold %(count)d trumps, headed by the %(card)s.", fact.number
    )


def _about_another(fact: Fact) -> str:
    match fact.seen:
        case Seen.ON_NIL:
            return _("%(name)s is on nil.")
        case Seen.SAFE_FOR_NIL:
            return _("%(name)s is on nil, and the %(card)s cannot win this book.")
        case Seen.PARTNER_ON_NIL:
            return _("%(name)s's partner is on nil.")
        case Seen.PARTNERS_NIL_WINNING:
            return _("%(name)s's partner is on nil, and is winning this book with the %(card)s.")
        case Seen.PARTNERS_NIL_TO_PLAY:
            return _("%(name)s's partner is on nil, and has yet to play to this book.")
        case Seen.PARTNER_WINNING:
            return _("%(name)s's partner is already winning with the %(card)s.")
        case Seen.BID_IS_MADE:
            return _("%(name)s's side has already made its bid.")
        case Seen.NEEDS:
            return ngettext(
                "%(name)s's side needs one more book.", "%(name)s's side needs %(count)d more books.", fact.number
            )
        case Seen.BAGS_HELD:
            return ngettext(
                "%(name)s's side already has a bag.", "%(name)s's side already has %(count)d bags.", fact.number
            )
    if not fact.number:
        return _("%(name)s holds no trumps.")
    return ngettext(
        "%(name)s's only trump is the %(card)s.",
        "%(name)s holds %(count)d trumps, headed by the %(card)s.",
        fact.number,
    )
