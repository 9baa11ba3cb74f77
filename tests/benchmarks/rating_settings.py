"""How well each setting of luck predicts games and orders players: python -m tests.benchmarks.rating_settings"""

from argparse import ArgumentParser

from leagues.ratings import scale
from tests.leagues.ratings.simulation import COIN, simulate

OPENSKILL_DEFAULT = scale.START_DOUBT / 2


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--games-each", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"A coin's log-loss is {COIN:.3f}.\nspread  luck  log-loss  best possible  order")
    for spread in (75, 150):
        for luck in (OPENSKILL_DEFAULT, scale.LUCK / 2, scale.LUCK, scale.LUCK * 2):
            result = simulate(options.players, options.games_each, spread, luck, options.seed)
            print(f"{spread:6}  {luck:4.0f}  {result.log_loss:8.3f}  {result.best_log_loss:13.3f}  {result.order:5.2f}")


if __name__ == "__main__":
    main()
