"""A match's summary, laid out for a person."""

from typing import Any


def report(summary: dict[str, Any], sides: int) -> str:
    a, b = summary["bots"]
    low, high = summary["win_rate_ci95"]
    margins = summary["margin_per_hand_ci95"]
    margin_interval = (
        f"95% interval {margins[0]:+.1f} to {margins[1]:+.1f}" if margins else "one pair gives no interval"
    )
    rows = {
        "": ["A", "B"],
        "Wins": summary["wins"],
        "Sets": map(_out_of, summary["sets"], summary["contracts"]),
        "Bags": summary["bags"],
        "Nils made": map(_out_of, summary["nils_made"], summary["nils_bid"]),
        "Move, mean": [f"{ms:.2f} ms" for ms in summary["move_ms_mean"]],
        "Move, p95": [f"{ms:.2f} ms" for ms in summary["move_ms_p95"]],
    }
    lines = [
        f"A: {a}",
        f"B: {b}" + (f", on {sides - 1} sides; an equal A wins {1 / sides:.1%}" if sides > 2 else ""),
        f"{summary['games']} games ({summary['draws']} drawn), {summary['hands']} hands, seed {summary['seed']}",
        "",
        f"A wins {summary['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"A's margin is {summary['margin_per_hand']:+.1f} points a hand ({margin_interval})",
        "",
        *(f"{label:<10}" + "".join(f"{cell:>22}" for cell in cells) for label, cells in rows.items()),
    ]
    return "\n".join(lines)


def _out_of(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")
