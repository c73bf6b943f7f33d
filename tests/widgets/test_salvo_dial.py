"""The salvo dial."""

from collections import Counter

import pytest
from ipywidgets import HTML

from battleship import BattleshipError, Rules
from battleship.experiments import simulate
from battleship.widgets import SalvoDial

from ..support.operate import choose, complains, link, message, open_link, parts, press, scene, text


@pytest.mark.parametrize("player", ["density", "hunt-target", "scan"])
def test_it_shows_the_game_that_a_run_would_play(player):
    dial = SalvoDial()
    choose(dial, "Player", player)
    choose(dial, "Shots in a turn", 10)
    press(dial, "Another fleet")
    [closed], [run] = (simulate(player, rules=Rules(salvo=n), games=2, seed=0) for n in (1, 10))
    shots, turns = run.shots[1], run.turns[1]
    assert f"10 in a turn {shots} shots {turns} turns" in text(dial)
    assert f"takes {closed.shots[1]} shots" in message(dial)
    more = f"{shots - closed.shots[1]} more" if shots != closed.shots[1] else "just as many"
    assert f"takes {more}, and is sunk in {turns} turns" in message(dial)
    *whole, last = Counter(scene(dial).labels.values()).values()
    assert whole == [10] * (turns - 1) and last == shots - sum(whole)


def test_at_a_hundred_the_shots_do_not_depend_on_the_fleet():
    dial = SalvoDial(100)
    first = scene(dial)
    press(dial, "Another fleet")
    second = scene(dial)
    assert first.ships != second.ships and set(second.labels.values()) == {1}
    assert all(a.square == b.square for a, b in zip(first.log, second.log, strict=False))


def test_the_curve_waits_to_be_asked_for_and_passes_through_the_setting():
    dial = SalvoDial(7, "scan")
    assert "for this fleet" not in text(dial)
    press(dial, "Show the curve")
    shots = len(scene(dial).log)
    assert "for this fleet" in text(dial)
    assert f"at 7, {shots} and {-(-shots // 7)};" in parts(dial, HTML)[-1].value


def test_a_link_brings_back_the_state():
    dial, fresh = SalvoDial(20, "scan"), SalvoDial()
    press(dial, "Another fleet")
    press(dial, "Show the curve")
    open_link(fresh, link(dial))
    assert (scene(fresh), text(fresh)) == (scene(dial), text(dial))


@pytest.mark.parametrize("part", ["salvo=0", "salvo=101", "player=best", "game=-1", "curve=up"])
def test_a_spoilt_link_changes_nothing(part):
    dial = SalvoDial(5)
    before = link(dial)
    open_link(dial, f"{part}&v=1")
    assert complains(dial) and link(dial) == before


def test_a_bad_argument_is_named():
    with pytest.raises(BattleshipError, match="the salvo"):
        SalvoDial(0)
