"""How often each level avoids each kind of blunder: python -m tests.benchmarks.blunders [COUNT] [SEED] [LEVEL...]"""

import sys

from games.bots.levels import LEVELS, prepare
from tests.games.bots.blunders.catalogue import FAMILIES
from tests.games.bots.blunders.family import blunders

SHOWN = 3  # wrong positions, for a level that is right less often than 95%


def main(count="200", seed="1", *levels):
    count, levels, examples = int(count), levels or tuple(LEVELS), []
    for level in levels:
        prepare(level)
    width = max(len(family.name) for family in FAMILIES) + 2
    print("* absurd, so easy is held to it too".ljust(width), *(f"{level:>7}" for level in levels))
    for family in FAMILIES:
        wrong = {level: blunders(family, level, count, int(seed)) for level in levels}
        shares = (f"{1 - len(wrong[level]) / count:>7.1%}" for level in levels)
        print(f"{family.name}{' *' * family.absurd}".ljust(width), *shares, flush=True)
        for level in levels:
            if len(wrong[level]) > count / 20 and (level != "easy" or family.absurd):
                examples += ["", f"{level}: {family.name}", *(f"  {each}" for each in wrong[level][:SHOWN])]
    print(*examples, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
