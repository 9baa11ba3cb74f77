import pytest

from games.stats.chart import Bar, bars_of


def test_a_bar_stands_in_its_slot_and_only_where_there_is_something_to_show():
    chart = bars_of([None, 200, 0, 0.1])
    assert chart.bars == [Bar(1, "27.50", "0.0", "100.0"), Bar(3, "77.50", "98.5", "1.5")]
    assert chart.width == "20.00"


@pytest.mark.parametrize(
    ("most", "levels"), [(None, [0, 1]), (0.3, [0, 1]), (7, [0, 2, 4, 6, 8]), (41_000, [0, 20_000, 40_000, 60_000])]
)
def test_gridlines_are_a_few_round_numbers_from_zero(most, levels):
    assert [level for level, _height in bars_of([most]).gridlines] == levels
