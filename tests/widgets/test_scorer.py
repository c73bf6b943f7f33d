"""Score my fleet."""

import asyncio

import pytest

from battleship import Rules, deal, play
from battleship.experiments import Result, simulate
from battleship.experiments.comparing import percentile
from battleship.hiders import HIDERS
from battleship.strategies import density
from battleship.widgets import FleetEditor, ScoreMyFleet

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    press,
    scene,
    text,
    until,
)


def test_a_percentile_counts_ties_as_half():
    others = Result("random fleets", [10, 20, 20, 30])
    ranks = [percentile(Result("own", own), others) for own in ([5], [20], [30], [31], [5, 31])]
    assert ranks == [0, 50, 87.5, 100, 50]


@pytest.mark.slow
def test_it_scores_the_fleet_against_random_ones():
    fleet = HIDERS["edges"](Rules(), 1, 0)
    scorer = ScoreMyFleet(fleet, games=10)
    press(scorer, "Score")
    shots, [others] = play(density, fleet).shots, simulate(density, games=10, seed=1)
    assert f"density {shots}.0" in repr(scorer) and "worst enemy is edges-first" in message(scorer)
    assert f"{percentile(Result('', [shots]), others):.0f} percentile, density" in text(scorer)


@pytest.mark.slow
def test_it_and_its_replay_follow_the_editor():
    editor = FleetEditor()
    scorer = ScoreMyFleet(editor, games=2)
    press(scorer, "Score")
    editor.fleet = fleet = deal(Rules(6, [3, 2]))
    assert "percentile" not in text(scorer) and scene(scorer).ships == fleet.placements
    press(scorer, "Score")
    [others] = simulate(density, rules=fleet.rules, games=2, seed=1)
    assert f"density (usually {others.estimate})" in text(scorer)


def test_an_empty_board_and_a_bad_number_are_explained():
    editor = FleetEditor()
    scorer = ScoreMyFleet(editor)
    choose(scorer, "Games", "lots")
    assert complains(scorer) and control(scorer, "Games").value == "lots"
    press(editor, "Clear")
    press(scorer, "Score")
    assert complains(scorer) and "percentile" not in text(scorer)


@pytest.mark.slow
def test_it_stops_and_carries_on():
    async def work():
        scorer = ScoreMyFleet(games=10_000)
        press(scorer, "Score")
        await until(scorer, lambda: "percentile" in text(scorer))
        press(scorer, "Stop")
        stopped, played = text(scorer), scorer._own_run.played
        await asyncio.sleep(0.05)
        assert text(scorer) == stopped and "Stopped" in stopped
        press(scorer, "Score")
        assert scorer._own_run.played == played
        await until(scorer, lambda: scorer._own_run.played > played)
        press(scorer, "Stop")

    asyncio.run(work())


@pytest.mark.slow
def test_a_link_holds_the_fleet_and_a_damaged_one_changes_nothing():
    query, other = link(ScoreMyFleet(deal(seed=4), games=7, seed=3)), ScoreMyFleet()
    open_link(other, query)
    assert link(other) == query
    open_link(other, query.replace("games=7", "games=0"))
    assert complains(other) and link(other) == query
