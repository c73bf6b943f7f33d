"""The check: the numbers that its prose states."""

import pytest

from ...support.chapter import Chapter


@pytest.mark.slow
def test_the_numbers_of_the_prose():
    c = Chapter("the-check").through("cell-12")
    assert [row[0] for row in c.rows] == [2, 3, 4, 5] and sum(row[1] for row in c.rows) == 600
    for length, found, formula, dark, light in c.rows:
        assert found == formula == 20 * (11 - length) and dark == light == length // 2
    assert [len(shots) for shots in c.shot_sets.values()] == [50, 50, 44, 43]
    searches = list(c.searches.values())
    assert [search.fleet is not None for search in searches] == [False, False, False, True]
    assert searches[0].trials == searches[1].trials == 120
    assert len(c.dominoes) == 50 and all(c.audit.values())
