from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.hexes.coordinates import Hex, Layout, distance, neighbours, read_hex, step, turn

LAYOUTS = [Layout(top, shifted) for top in ("flat", "pointy") for shifted in ("even", "odd")]


def walk(start, *directions):
    path = [read_hex(start)]
    for direction in directions:
        path.append(step(path[-1], direction))
    return " ".join(map(str, path))


@pytest.mark.parametrize(
    ("shifted", "expected"), [("even", "0102 0103 0201 0203 0302 0303"), ("odd", "0101 0102 0201 0203 0301 0302")]
)
def test_the_neighbours_of_0202_depend_on_which_columns_sit_lower(shifted, expected):
    assert sorted(map(str, neighbours(Hex(2, 2), Layout("flat", shifted)))) == expected.split()


def test_the_lost_walk_in_jorune():
    assert walk("0610", 2, 2, 2, 1) == "0610 0710 0809 0909 0908"
    assert walk("0610", 2, *(turn(meant, -1) for meant in (2, 2, 1))) == "0610 0710 0709 0708 0607"
    assert walk("0607", 4, 4, 3) == "0607 0608 0609 0710"
    assert [distance(Hex(6, 7), read_hex(name)) for name in ("0710", "0908", "0610")] == [3, 3, 3]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("start", [Hex(1, 1), Hex(0, -2)])
def test_distance_is_the_fewest_steps_even_off_the_map(layout, start):
    steps, waiting = {start: 0}, deque([start])
    while steps[waiting[0]] < 6:
        cell = waiting.popleft()
        fresh = [other for other in neighbours(cell, layout) if other not in steps]
        steps |= dict.fromkeys(fresh, steps[cell] + 1)
        waiting += fresh
    assert len(steps) == 127
    assert {cell: distance(start, cell, layout) for cell in steps} == steps


@given(st.builds(Hex, st.integers(-500, 500), st.integers(-500, 500)))
def test_a_hex_reads_back_as_it_prints(cell):
    assert read_hex(str(cell)) == cell


@pytest.mark.parametrize("text", ["", "610", "06100", "A1", "06 10", "٠٦١٠"])
def test_what_is_not_a_hex(text):
    assert read_hex(text) is None
