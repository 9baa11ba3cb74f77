"""Writing features into an example."""

from games.bots.search.kernel.compiling import compiled
from games.bots.search.kernel.layout import Array


@compiled
def note_common(example: Array, rows: Array) -> None:
    example.common_rows = len(rows)
    for index, row in enumerate(rows):
        example.common[index] = row


@compiled
def note_own(example: Array, specialist: int, rows: tuple[int, ...]) -> None:
    """Of the next choice."""
    example.specialists[example.tried], example.own_rows = specialist, len(rows)
    for index, row in enumerate(rows):
        example.own[example.tried, index] = row
