"""The proof that a game's deals were settled before it began, and by no one party. docs/dealing.md explains it."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from games.engine.errors import quoted
from games.engine.hand import Deal
from games.engine.records.record import BadRecord, steps
from games.engine.records.shuffle import deal_for
from games.engine.rules import Rules

SCHEME = "spades-deal/1"
ENTROPY = re.compile(r"[0-9a-f]{16,64}")
_DIGEST = re.compile(r"[0-9a-f]{64}")


class Proof(NamedTuple):
    commitment: str
    seed: str
    entropy: list[str]


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def deal_key(seed: str, entropy: Iterable[str]) -> bytes:
    """The seed, with each player's randomness mixed in."""
    key = bytes.fromhex(seed)
    for value in entropy:
        key = hmac.digest(key, value.encode(), "sha256")
    return key


def write_proof(seed: str, entropy: Iterable[str]) -> dict[str, Any]:
    return {"scheme": SCHEME, "commitment": commitment_to(seed), "seed": seed, "entropy": list(entropy)}


def verify(record: Any) -> int:
    """Check that a record is legal and that its deals follow from its proof. Returns how many deals there are."""
    dealt = [(step.hand, step.game.rules, step.deal) for step in steps(record) if step.deal]
    proof = _read_proof(record.get("proof"))
    if commitment_to(proof.seed) != proof.commitment:
        raise BadRecord("The seed is not the one that was committed to: its hash is different.")
    key = deal_key(proof.seed, proof.entropy)
    for number, rules, deal in dealt:
        if fault := _difference(rules, deal, deal_for(rules, key, number or 0)):
            raise BadRecord(fault, number)
    return len(dealt)


def is_practice(record: object) -> bool:
    """Whether a record says that its deals were copied from another game, and so offers no proof."""
    return isinstance(record, dict) and record.get("practice") is True and record.get("proof") is None


def _difference(rules: Rules, dealt: Deal, due: Deal) -> str | None:
    if dealt.dealer != due.dealer:
        return f"The proof makes seat {due.dealer} the dealer, not seat {dealt.dealer}."
    if dealt.stock != due.stock:
        return f"The proof gives another stock: {' '.join(due.stock)}."
    for seat, (cards, due_cards) in enumerate(zip(dealt.held, due.held, strict=True)):
        if rules.ranking.sorted(cards) != due_cards:
            return f"The proof gives seat {seat} other cards: {' '.join(due_cards)}."
    return None


def _read_proof(data: object) -> Proof:
    if data is None:
        raise BadRecord("The record has no proof.")
    if not isinstance(data, dict) or data.get("scheme") != SCHEME:
        raise BadRecord(f'"proof" must be an object whose "scheme" is "{SCHEME}".')
    for name in "commitment", "seed":
        if not _matches(_DIGEST, data.get(name)):
            raise BadRecord(f'The proof\'s "{name}" must be 64 lower-case hex digits, not {quoted(data.get(name))}.')
    entropy = data.get("entropy")
    if not isinstance(entropy, list) or not all(_matches(ENTROPY, value) for value in entropy):
        raise BadRecord('The proof\'s "entropy" must be a list of strings, each of 16 to 64 lower-case hex digits.')
    return Proof(data["commitment"], data["seed"], entropy)


def _matches(pattern: re.Pattern[str], value: object) -> bool:
    return isinstance(value, str) and pattern.fullmatch(value) is not None
