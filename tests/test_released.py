"""Every name that the manual has shown still takes the same arguments.

`samples/names-2.json` lists them. Like every sample, it is never edited.
"""

import json

import pytest

from .support.checkout import ROOT
from .support.signatures import face

RELEASED = json.loads((ROOT / "tests" / "samples" / "names-2.json").read_text("utf-8"))


def imported(path):
    module, name = path.split(":")
    return getattr(__import__(module, fromlist=[name]), name)


def breaks(released, now):
    """The members that have gone, or that an old call would no longer suit."""

    def suits(old, new):
        by_position = [argument for argument in old if not argument.startswith(("keyword ", "**"))]
        added = set(new) - set(old)
        return (
            new[: len(by_position)] == by_position
            and set(old) <= set(new)
            and all("=" in argument or "*" in argument for argument in added)
        )

    return [name for name, old in released.items() if name not in now or not suits(old, now[name])]


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_name_takes_the_same_arguments(path):
    assert breaks(RELEASED[path], face(imported(path))) == []


@pytest.mark.parametrize(
    "now", [{}, {"f": ["b", "a=1"]}, {"f": ["a", "b=2"]}, {"f": ["a", "b=1", "c"]}, {"f": ["a"]}]
)
def test_a_break_is_noticed(now):
    assert breaks({"f": ["a", "b=1"]}, now) == ["f"]
    assert breaks({"f": ["a", "b=1"]}, {"f": ["a", "b=1", "keyword c=2"]}) == []
