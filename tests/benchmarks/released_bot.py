"""A level from another checkout, for the arena's exec: python tests/benchmarks/released_bot.py CHECKOUT LEVEL

`games` is imported only once the checkout is first on the path, and by the names that the release has.
"""

import json
import subprocess
import sys
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random


@cache
def current_defaults():
    """Asked of another process, since this one's `games` is the checkout's."""
    script = "import json; from games.engine import Rules; print(json.dumps(Rules().options()))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2]))


@cache
def rules_of(options):
    """An option that is newer than the checkout changes nothing at its default, and cannot be played otherwise."""
    from games.engine.errors import RefusedRules
    from games.engine.rules import Rules

    known = Rules().options()
    if newer := [name for name, value in options if name not in known and value != current_defaults()[name]]:
        sys.exit(f"That checkout cannot play these rules: it has no {', '.join(newer)}.")
    try:
        return Rules(**{name: value for name, value in options if name in known})
    except RefusedRules as error:
        sys.exit(f"That checkout cannot play these rules: {error}")


def seat_view_of(seen, previous):
    """The checkout's `SeatView`, from the JSON one and from this seat's previous `SeatView`, if it has had one."""
    from games.engine import actions
    from games.engine.hand import Phase, SeatCard
    from games.engine.view import SeatView

    rules = rules_of(tuple(seen["rules"].items()))
    parts = {name: tuple(value) if isinstance(value, list) else value for name, value in seen.items()}
    said = seen["said"] if rules.bidding == "team" else ()
    parts |= {
        "rules": rules,
        "outcome": None,
        "phase": Phase(seen["phase"]),
        "legal": tuple(map(actions.parse_action, seen["legal"])),
        "bids": tuple(call and actions.parse_bid(call) for call in seen["bids"]),
        "said": tuple(call and actions.parse_estimate(call) for call in said),
        "plays": tuple(SeatCard(int(seat), card) for seat, card in map(str.split, seen["plays"])),
        "sheet": sheet_of(seen, previous),
    }
    parts |= {"face_down": face_down(parts), "cards_passed": cards_passed(parts)}
    return SeatView(**{field.name: parts[field.name] for field in fields(SeatView) if field.name in parts})


def sheet_of(seen, previous):
    """The JSON has no score sheet, and bots count its sets. A seat sees all of a hand but who takes the last book, and
    the new score gives that away, or shows that it made no difference."""
    from games.engine.scoring import score_hand

    if not seen["hands_played"]:
        return ()
    if seen["hands_played"] == len(previous.sheet):
        return previous.sheet
    for winner in range(previous.rules.players):
        tricks = tuple(taken + (seat == winner) for seat, taken in enumerate(previous.tricks))
        score = score_hand(previous.rules, previous.bids, tricks, previous.totals, previous.bags)
        if [(side.total, side.bags) for side in score.sides] == list(zip(seen["totals"], seen["bags"], strict=True)):
            return (*previous.sheet, score)
    sys.exit("That checkout scores the last hand differently.")


def face_down(parts):
    """In the arena, nobody looks before their turn."""
    from games.engine.bidding import blind_bids_open, still_to_bid

    rules, said = parts["rules"], parts["said"]
    totals = (0,) * rules.sides if rules.fixed_hands else parts["totals"]
    return frozenset(
        seat
        for seat in range(rules.players)
        if parts["phase"] == "bidding"
        and blind_bids_open(rules, totals, rules.side_of(seat))
        and still_to_bid(rules, parts["bids"], seat)
        and not (said and said[seat])
        and (seat != parts["seat"] or parts["hand"] is None)
    )


def cards_passed(parts):
    from games.engine.passing import parcels

    if parts["phase"] not in ("passing", "playing"):
        return 0
    spans = {parcel.giver: parcel.span for parcel in parcels(parts["rules"], parts["bids"], parts["dealer"])}
    if parts["phase"] == "passing":
        return spans[parts["seat"]].start + len(parts["passed"])
    return sum(map(len, spans.values()))


def main(checkout, level):
    if not Path(checkout, "games/bots/levels.py").is_file():
        sys.exit(f"{checkout} is not a checkout of this project.")
    sys.path.insert(0, str(Path(checkout).resolve()))
    from games.bots.levels import LEVELS, choose_action, prepare

    if level not in LEVELS:
        sys.exit(f"That checkout has no level {level}. Choose from {', '.join(LEVELS)}.")
    prepare(level)
    view = None
    for line in sys.stdin:
        view = seat_view_of(json.loads(line), view)
        print(choose_action(level, view, Random(line.strip())), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__.partition("\n")[0])
