"""Verdicts on records, as `spadesite referee` and `spadesite verify` print them."""

from typing import Any

from games.engine.records.files import FoundRecord
from games.engine.records.proof import is_practice, verify
from games.engine.records.record import BadRecord, replay


def verdict(entry: FoundRecord) -> dict[str, Any]:
    try:
        game = replay(entry.record())
    except BadRecord as error:
        return _refusal(error)
    return {
        "ok": True,
        "hands": [
            {"tricks": list(score.tricks), "points": [side.points for side in score.sides]} for score in game.sheet
        ],
        "totals": list(game.standing.totals),
        "bags": list(game.standing.bags),
        "over": game.outcome is not None,
        "winner": game.outcome.winner if game.outcome else None,
        "to_act": game.to_act,
        "legal": [] if game.to_act is None else [str(action) for action in game.legal_actions(game.to_act)],
    }


def proof_verdict(entry: FoundRecord) -> dict[str, Any]:
    """`ok` is null for a legal practice game. It is never true, or calling a game practice would get it passed."""
    try:
        if is_practice(entry.record()):
            replay(entry.record())
            return {"ok": None, "skipped": "A practice game has no proof."}
        return {"ok": True, "deals": verify(entry.record()), "commitment": entry.record()["proof"]["commitment"]}
    except BadRecord as error:
        return _refusal(error)


def _refusal(error: BadRecord) -> dict[str, Any]:
    return {"ok": False, "hand": error.hand, "action": error.action, "error": str(error)}
