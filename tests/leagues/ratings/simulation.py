"""A pool of players whose true ratings are known, playing games that luck mostly decides."""

from math import exp, log
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from leagues.ratings import scale
from leagues.ratings.scale import Skill

COIN = log(2)
# The truth is on a curve of its own, so that no setting under test can change who really wins.
_POINTS_A_LOGIT = 425


class Result(NamedTuple):
    log_loss: float  # of the prediction made before each game, from the very first
    best_log_loss: float  # of someone who knew every true rating
    order: float  # Spearman's correlation between the final ratings and the true ones


def simulate(players, games_each, spread, luck=scale.LUCK, seed=1):
    """`spread` is the standard deviation of the true ratings. Tables are drawn at random."""
    rng = Random(seed)
    truth = [rng.gauss(0, spread) for _ in range(players)]
    skills = [Skill()] * players
    losses, best_losses = [], []
    for _ in range(players * games_each // 4):
        a, b, c, d = seated = rng.sample(range(players), 4)
        chance = 1 / (1 + exp((truth[c] + truth[d] - truth[a] - truth[b]) / _POINTS_A_LOGIT))
        winner = int(rng.random() >= chance)
        sides = [skills[a], skills[b]], [skills[c], skills[d]]
        predicted = scale.win_chance(*sides, luck)
        losses.append(-log(1 - predicted if winner else predicted))
        best_losses.append(-log(1 - chance if winner else chance))
        ours, theirs = scale.rate(sides, winner, luck)
        for player, skill in zip(seated, ours + theirs, strict=True):
            skills[player] = skill
    order = correlation(_ranks(truth), _ranks([skill.rating for skill in skills]))
    return Result(fmean(losses), fmean(best_losses), order)


def _ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) for value in values]
