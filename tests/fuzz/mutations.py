"""Nearly valid input, which gets further into a parser than noise does.

The runs are the same every time. FUZZ_TIMES=50 makes them that much longer, and different each time.
"""

import os
from copy import deepcopy

from hypothesis import HealthCheck, settings, strategies as st

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))

AWKWARD = [
    "",
    " ",
    "\0",
    "\ud800",
    "\ufeff",
    "\u202e",
    "\r",
    "\n",
    "²",
    "٣",
    "ß",
    "İ",
    "%s",
    "{0}",
    "<xmp>",
    "9" * 5000,
]
words = st.sampled_from(AWKWARD) | st.text(max_size=8)
numbers = st.sampled_from([-1, 0, 1, 2, 4, 13, 2**31, 2**63, -(10**30), 0.5, 1e308, float("inf"), float("nan")])
values = st.recursive(
    st.none() | st.booleans() | numbers | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


def runs(count):
    return settings(
        max_examples=count * TIMES,
        derandomize=TIMES == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def spliced(draw, original, pieces):
    """Text or bytes, with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(original)))
        original = original[:start] + draw(pieces) + original[start + draw(st.sampled_from([0, 1, 2, 9, 10**6])) :]
    return original


@st.composite
def mutated(draw, original, replacements=values):
    """JSON data, with a few of its parts replaced, dropped, doubled or misspelt."""
    data = deepcopy(original)
    for _ in range(draw(st.integers(1, 2))):
        parent = data
        while parent:
            key = draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
            child = parent[key]
            if child and isinstance(child, dict | list) and draw(st.integers(0, 4)):
                parent = child
                continue
            match draw(st.sampled_from(["replace", "drop", "double", "misspell"])):
                case "drop":
                    del parent[key]
                case "double" if isinstance(parent, list):
                    parent.insert(key, deepcopy(child))
                case "misspell" if isinstance(child, str):
                    parent[key] = draw(spliced(child, words))
                case _:
                    parent[key] = deepcopy(draw(replacements))
            break
    return data
