import pytest

from tests.games.bots.blunders.catalogue import FAMILIES
from tests.games.bots.blunders.family import blunders

POSITIONS, SEED = 40, 0


@pytest.mark.parametrize(
    ("family", "level"),
    [
        pytest.param(family, level, id=f"{level}: {family.name}")
        for family in FAMILIES
        for level in ("easy", "medium", "hard", "expert")
        if level != "easy" or family.absurd
    ],
)
def test_a_bot_is_right_nineteen_times_in_twenty(family, level):
    wrong = blunders(family, level, POSITIONS, SEED)
    assert len(wrong) <= POSITIONS // 20, "\n".join(wrong)
