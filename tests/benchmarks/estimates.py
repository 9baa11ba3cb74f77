"""How honest the estimates in an arena's records were: python -m tests.benchmarks.estimates FILE"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from games.engine.records.record import steps


def main(path):
    estimates, contracts = defaultdict(list), defaultdict(list)
    for record in map(json.loads, Path(path).read_text().splitlines()):
        for game in (step.game for step in steps(record) if step.game.hand and step.game.hand.phase == "finished"):
            for seat, said in enumerate(game.hand.said):
                side = game.rules.side_of(seat)
                bot, bid = record["arena"]["sides"][side], game.hand.bids[seat]
                if said:
                    estimates[bot].append((said.sure + said.possibles / 2, game.hand.tricks[seat]))
                if said and bid:
                    contracts[bot].append(not game.sheet[-1].sides[side].was_set)
    for bot, pairs in estimates.items():
        said, taken = map(fmean, zip(*pairs, strict=True))
        miss = fmean(abs(estimate - tricks) for estimate, tricks in pairs)
        print(f"{bot}: {len(pairs)} estimates, said {said:.2f}, took {taken:.2f}, mean miss {miss:.2f}; ", end="")
        print(f"made {fmean(contracts[bot]):.0%} of {len(contracts[bot])} contracts that were not blind")


if __name__ == "__main__":
    main(sys.argv[1])
