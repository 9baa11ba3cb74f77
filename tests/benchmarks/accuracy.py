"""The review's accuracy for each bot level: python -m tests.benchmarks.accuracy GAMES [FILE]

The four levels sit at one table, and go through every seating in turn. A game is to 200, or three hands at most.
FILE gets each mistake's position and reason, to be read.
"""

import sys
from collections import defaultdict
from itertools import pairwise, permutations
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

import django
from django.conf import settings

from games.bots.levels import LEVELS, choose_action, prepare
from games.bots.search.assessing import judge_action
from games.engine import Bid, Rules
from games.tables.wording.reasons import reason_in_words
from tests.games.bots.table import turns

RULES = Rules(target=200, max_hands=3)
SEATINGS = list(permutations(LEVELS))


def judged(number):
    """Each (level, view, action, judgement) of one game."""
    seating = SEATINGS[number % len(SEATINGS)]
    bots = [lambda view, rng: choose_action(seating[view.seat], view, rng)] * 2
    for index, (_game, view, action) in enumerate(turns(RULES, bots, f"accuracy {number}")):
        if judgement := judge_action(view, action, Random(index)):
            yield seating[view.seat], view, action, judgement


def written_out(view, action, judgement):
    reason = judgement.reason and reason_in_words(judgement.reason, judgement.best, ["S0", "S1", "S2", "S3"])
    plays = [f"{seat}:{card}" for seat, card in view.plays]
    tricks = " | ".join(" ".join(plays[start : start + 4]) for start in range(0, len(plays), 4))
    bids = " ".join(bid.call if bid else "-" for bid in view.bids)
    return (
        f"S{view.seat} holds {' '.join(view.hand or ())}; bids {bids}; taken {view.tricks}; "
        f"score {view.totals}, bags {view.bags}\n  {tricks}\n  {judgement.best}, not {action}: {reason}\n"
    )


def interval(values):
    return f"{fmean(values):5.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f} ({len(values)})"


def main(games, path=None):
    settings.configure()
    django.setup()
    prepare("expert")
    by_game, mistakes, began = defaultdict(dict), [], process_time()
    for number in range(int(games)):
        marks = defaultdict(list)
        for level, view, action, judgement in judged(number):
            if judgement.accuracy is not None:
                marks["bidding" if isinstance(action, Bid) else "play", level].append(judgement.accuracy)
            if judgement.is_mistake:
                mistakes.append((judgement.reason, written_out(view, action, judgement)))
        for key, values in marks.items():
            by_game[key][number] = 100 * fmean(values)
        if path:
            Path(path).write_text("".join(text for _reason, text in mistakes))
    for part in ("bidding", "play"):
        print(f"{part}: mean, 95% interval (games)")
        for level in LEVELS:
            print(f"  {level:16}{interval(list(by_game[part, level].values()))}")
        for lower, higher in pairwise(LEVELS):
            low, high = by_game[part, lower], by_game[part, higher]
            print(f"  {higher + ' - ' + lower:16}{interval([high[game] - low[game] for game in low.keys() & high])}")
    with_reason = sum(reason is not None for reason, _text in mistakes)
    print(f"{with_reason} of {len(mistakes)} mistakes have a reason. {process_time() - began:.0f} s of CPU.")


if __name__ == "__main__":
    main(*sys.argv[1:])
