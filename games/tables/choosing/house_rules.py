"""Laying chosen options over a game's own. A choice is never changed: it is played, or refused."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from games.engine import Option, RefusedRules, Rules

_HIGHEST_BLIND = 13

# What a game can do without, and the value that turns it off. Turning one off must never make a clash.
# Where only one of two can stay, the earlier does.
_EXTRAS: dict[str, Option] = {
    "blind_six": False,
    "min_team_bid": 0,
    "blind_nil": 0,
    "nil_pass": 0,
    "blind_nil_pass": 0,
    "max_sets": None,
    "sets_in_a_row": None,
    "min_bid": 0,
    "misdeal": "never",
    "opening_lead": "dealers-left",
    "boston_wins": False,
    "first_hand_least": 0,
}


def lay_over(game: Rules, chosen: Mapping[str, Option]) -> Rules:
    """The game keeps its teams if the players can form them, and each extra that the choices leave room for."""
    is_backward = int(chosen.get("blind_from") or 0) > int(chosen.get("blind_to") or _HIGHEST_BLIND)
    if is_backward and chosen.get("blind_six") is False:
        chosen = {name: value for name, value in chosen.items() if name not in ("blind_from", "blind_to")}  # idle
    players = int(chosen.get("players") or game.players)
    has_teams = players > game.team_size and not players % game.team_size
    extras = ({"bidding": "free"} if game.bids_as_team else {}) | _EXTRAS  # any other way to bid is the game itself
    fitted = {"team_size": game.team_size if has_teams else 1, **_blind_range(game, chosen)}
    rules = _changed(game, {**fitted, **extras, **chosen})
    for name in extras:
        with suppress(RefusedRules):
            rules = _changed(rules, {name: chosen.get(name, getattr(game, name))})
    return rules


def at_fault(game: Rules, chosen: Mapping[str, Option], refusal: RefusedRules) -> list[str]:
    """The choices that bring this refusal about. The options that it names may not be among them."""
    needed = dict(chosen)
    for name in chosen:
        others = {other: value for other, value in needed.items() if other != name}
        try:
            lay_over(game, others)
        except RefusedRules as still:
            if str(still) == str(refusal):
                needed = others
    return list(needed)


def _blind_range(game: Rules, chosen: Mapping[str, Option]) -> dict[str, Option]:
    """The game's blind bids, moved to meet a chosen end, and cut off below a chosen board."""
    board = int(chosen.get("min_team_bid") or 0) if chosen.get("blind_six", game.blind_six) else 0
    needed = min(board, _HIGHEST_BLIND) if chosen.get("blind_six") else 0
    high = int(chosen.get("blind_to") or max(game.blind_to, int(chosen.get("blind_from") or 0), needed))
    return {"blind_from": board if game.blind_from < board <= high else min(game.blind_from, high), "blind_to": high}


def _changed(rules: Rules, options: Mapping[str, Option]) -> Rules:
    return replace(rules, **options)  # type: ignore[arg-type]
