"""Totals as the figures and trends that a page shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy as _, ngettext

from games.stats.chart import Chart, chart_of
from games.stats.counts import added
from games.stats.queries import Totals

FEW = 20  # games, hands or nils: with fewer, a share can be out by more than 20 points
CHARTED_GAMES = 100
_SMOOTHED_OVER = 10
_LEAST_CHARTED = 4


class Figure(NamedTuple):
    label: Any
    value: str
    detail: str
    caution: Any = ""


class Measure(NamedTuple):
    """`part` for each of `whole`."""

    label: Any
    part: Callable[[Totals], int]
    whole: Callable[[Totals], int]
    caution: Any
    is_share: bool = True
    is_signed: bool = False

    def value(self, totals: Totals) -> float | None:
        whole = self.whole(totals)
        return self.part(totals) / whole * (100 if self.is_share else 1) if whole else None

    def written(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.is_share:
            return f"{value:.0f}%"
        value = round(value, 1)
        return ("−" if value < 0 else "+" if value and self.is_signed else "") + number_format(abs(value), 1)

    def figure(self, totals: Totals, detail: str = "") -> Figure:
        part, whole = self.part(totals), self.whole(totals)
        detail = detail or gettext("%(part)s of %(whole)s") % {"part": part, "whole": whole}
        return Figure(self.label, self.written(self.value(totals)), detail, self.caution if 0 < whole < FEW else "")


_FEW_GAMES, _FEW_HANDS, _FEW_NILS = _("Few games"), _("Few hands"), _("Few nils")

WINS = Measure(_("Games won"), lambda it: it.wins, lambda it: it.games, _FEW_GAMES)
CONTRACTS = Measure(
    _("Contracts made"), lambda it: it.counts.contracts_made, lambda it: it.counts.contracts, _FEW_HANDS
)
OVER_BID = Measure(
    _("Books over the bid"),
    lambda it: it.counts.tricks_taken - it.counts.tricks_bid,
    lambda it: it.counts.bids,
    _FEW_HANDS,
    is_share=False,
    is_signed=True,
)
BAGS = Measure(_("Bags a hand"), lambda it: it.counts.bags, lambda it: it.counts.hands, _FEW_HANDS, is_share=False)
NILS = Measure(_("Nils made"), lambda it: it.counts.nils_made, lambda it: it.counts.nils, _FEW_NILS)
COVERS = Measure(_("Nils covered"), lambda it: it.counts.nils_covered, lambda it: it.counts.partner_nils, _FEW_NILS)
SETS = Measure(_("Nils set"), lambda it: it.counts.nils_set, lambda it: it.counts.opponent_nils, _FEW_NILS)


def figures_of(totals: Totals) -> list[Figure]:
    counts = totals.counts
    hands = ngettext("in %(count)d hand", "in %(count)d hands", counts.hands) % {"count": counts.hands}
    bid, took = (number_format(round(n / (counts.bids or 1), 1), 1) for n in (counts.tricks_bid, counts.tricks_taken))
    aim = gettext("bid %(bid)s, took %(took)s") % {"bid": bid, "took": took} if counts.bids else gettext("no bids")
    return [
        WINS.figure(totals),
        CONTRACTS.figure(totals),
        OVER_BID.figure(totals, aim),
        BAGS.figure(totals, hands),
        *(measure.figure(totals) for measure in (NILS, COVERS, SETS)),
        Figure(_("Bostons"), str(counts.bostons), hands),
    ]


class Row(NamedTuple):
    """A line of a table that compares rules, or months."""

    label: Any
    games: int
    figures: list[Figure]


COMPARED = (WINS, CONTRACTS, BAGS)


def row_of(label: Any, totals: Totals) -> Row:
    return Row(label, totals.games, [measure.figure(totals) for measure in COMPARED])


class Trend(NamedTuple):
    label: Any
    chart: Chart
    first: str
    last: str


class Trends(NamedTuple):
    games: int
    smoothed_over: int
    lines: list[Trend]


def trends_of(games: Sequence[Totals]) -> Trends | None:
    """Running averages, as one game's figures are mostly luck."""
    if len(games) < _LEAST_CHARTED:
        return None
    size = min(_SMOOTHED_OVER, len(games) // 2)
    runs = [games[end - size : end] for end in range(size, len(games) + 1)]
    totals = [Totals(size, sum(game.wins for game in run), added(game.counts for game in run)) for run in runs]
    lines = []
    for measure in WINS, CONTRACTS, OVER_BID, BAGS:
        values = [value for value in map(measure.value, totals) if value is not None]
        if len(values) > 1:
            chart = chart_of(values, (10, 25) if measure.is_share else (1, 2, 5), 100 if measure.is_share else None)
            lines.append(Trend(measure.label, chart, measure.written(values[0]), measure.written(values[-1])))
    return Trends(len(games), size, lines)
