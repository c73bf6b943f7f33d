"""The sonar search."""

import pytest

from battleship.inference.sonar import SITE, sink, wreck_site
from battleship.widgets import SonarSearch

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    press,
    scene,
    spoken,
    tap,
    text,
)

WRECK = sink(wreck_site(), 3)
THERE = SITE.name(WRECK.square)


def test_the_maps_show_the_start_the_chances_now_and_the_payoffs():
    search = SonarSearch(3)
    tap(search, "C3")
    assert "nothing" in message(search) and spoken(search, "C3") == "C3, outlined, marked, 16.0"
    assert "4.8% your chance of a find by now 7.2% the rule's" in text(search)
    for shown, label in (("now", "11.8"), ("payoff", "3.5")):
        choose(search, "Map", shown)
        assert scene(search).labels[SITE.square("C3")] == label


def test_the_wreck_is_overlooked_then_found_and_the_rule_keeps_its_word():
    search = SonarSearch(3)
    assert WRECK.seen_on == 3
    tap(search, THERE, "A1", THERE)
    assert not scene(search).ships
    tap(search, THERE)
    said = message(search)
    assert f"Found at {THERE}, on look 4! The sonar had overlooked it 2 times." in said
    tap(search, "A1")
    assert complains(search) and "found in 4 looks" in repr(search)

    by_rule, looks = SonarSearch(3), 0
    while not control(by_rule, "Let the rule look").disabled:
        press(by_rule, "Let the rule look")
        looks += 1
    assert said.endswith(f"the rule finds it on look {looks}.")


def test_undo_takes_back_a_look_and_another_wreck_starts_afresh():
    search = SonarSearch(3)
    tap(search, "A1", "A1")
    press(search, "Undo")
    assert link(search).startswith("wreck=3&looks=A1&")
    press(search, "Another wreck")
    assert link(search) == link(SonarSearch(4))


def test_a_link_keeps_repeated_looks_and_stops_at_the_find():
    search, fresh = SonarSearch(3, "now"), SonarSearch()
    tap(search, "A1", "A1", *[THERE] * 3)
    open_link(fresh, link(search).replace("&map", ",E5&map"))
    assert (scene(fresh), text(fresh)) == (scene(search), text(search))


@pytest.mark.parametrize("part", ["wreck=x", "looks=F1", "map=up", "looks=" + "A1," * 501], ids=len)
def test_a_spoilt_link_changes_nothing(part):
    search = SonarSearch(3)
    tap(search, "A1")
    before = link(search)
    open_link(search, f"{part}&v=1")
    assert complains(search) and link(search) == before


@pytest.mark.slow
def test_a_hopeless_search_is_called_off_while_its_link_can_still_be_read():
    search = SonarSearch()
    open_link(search, f"wreck=3&looks={'A1,' * 500}&map=now&v=1")
    assert not complains(search) and spoken(search, "A1").endswith("<0.1")
    assert "99.9% the rule's" in text(search)
    tap(search, "A1")
    assert "called off" in message(search)
