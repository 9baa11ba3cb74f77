"""docs/dealing.md as a reader would program it. It shares no code with the site."""

import hashlib
import hmac
from itertools import count

PROMOTED = {  # from docs/rules.md
    "standard": [],
    "deuces-high": ["2S", "2D", "2C", "2H"],
    "jokers": ["BJ", "LJ"],
    "joker-joker-deuce": ["BJ", "LJ", "2S"],
    "joker-joker-deuce-deuce": ["BJ", "LJ", "2D", "2S"],
}


def commitment(seed):
    return hashlib.sha256(seed).hexdigest()


def key_of(seed, entropy):
    for text in entropy:
        seed = hmac.digest(seed, text.encode("ascii"), "sha256")
    return seed


def pack(players, deck, trim_suits="CDH"):
    cards = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    if "BJ" in PROMOTED[deck]:
        cards += ["BJ", "LJ"]
    copies = 2 if players >= 6 else 1
    cards = [card for card in cards for _ in range(copies)]
    lowest = [rank + suit for rank in "23" for suit in trim_suits]
    spare = [card for card in lowest if card not in PROMOTED[deck] for _ in range(copies)]
    while len(cards) != 52 if players == 2 else len(cards) % players:
        cards.remove(spare.pop(0))
    return cards


def stream(key, label):
    for number in count():
        block = hmac.digest(key, f"{label} {number}".encode("ascii"), "sha256")
        yield from (int.from_bytes(block[start : start + 4], "big") for start in range(0, 32, 4))


def draw_below(words, n):
    return next(word % n for word in words if word < 2**32 - 2**32 % n)


def dealer(key, players, hand):
    return (draw_below(stream(key, "dealer"), players) + hand) % players


def shuffled(key, players, deck, hand, trim_suits="CDH"):
    cards, words = pack(players, deck, trim_suits), stream(key, f"hand {hand}")
    for i in range(len(cards) - 1, 0, -1):
        j = draw_below(words, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def deals_of(record):
    """The dealer and cards that each of the record's hands should have, in the shape of `deals_in`."""
    players, deck, proof = record["rules"]["players"], record["rules"]["deck"], record["proof"]
    key = key_of(bytes.fromhex(proof["seed"]), proof["entropy"])
    for hand in range(len(record["hands"])):
        cards = shuffled(key, players, deck, hand, record["rules"].get("trim_suits", "CDH"))
        k = len(cards) // players
        shares = [sorted(cards[seat * k : seat * k + k]) for seat in range(players)]
        yield dealer(key, players, hand), cards if players == 2 else shares


def deals_in(record):
    for hand in record["hands"]:
        yield hand["dealer"], hand["stock"].split() if "stock" in hand else [sorted(s.split()) for s in hand["deal"]]
