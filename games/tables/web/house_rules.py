"""Laying chosen options over a game's own. A choice is never changed: it is played, or refused."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from games.engine import Option, RefusedRules, Rules

# What a game can do without, and the value that turns it off. Turning one off must never make a clash.
_EXTRAS: dict[str, Option] = {
    "min_team_bid": 0,
    "blind_nil": 0,
    "blind_six": False,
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
    players = int(chosen.get("players") or game.players)
    has_teams = players > game.team_size and not players % game.team_size
    rules = _changed(game, {"team_size": game.team_size if has_teams else 1, **_EXTRAS, **chosen})
    for name in _EXTRAS:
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


def _changed(rules: Rules, options: Mapping[str, Option]) -> Rules:
    return replace(rules, **options)  # type: ignore[arg-type]
