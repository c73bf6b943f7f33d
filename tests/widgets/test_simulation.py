"""The paired simulation, worked through its controls, and its charts."""

import asyncio
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from battleship import Rules, deal
from battleship.experiments import estimate, simulate
from battleship.plots import charts
from battleship.widgets import PairedSimulation
from battleship.widgets.parts.files import FileButton

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    parts,
    press,
    scene,
    text,
    until,
)

REVEAL = Rules(announce="reveal")


def downloaded(instrument):
    [button], sent = parts(instrument, FileButton), []
    button.send = sent.append
    button._handle_custom_msg({}, [])
    return [line.split(",") for file in sent for line in file["text"].splitlines()]


def played(instrument):
    return int(re.search(r"([\d,]+) of [\d,]+ games played", text(instrument))[1].replace(",", ""))


@pytest.mark.slow
def test_a_run_shows_what_simulate_gives():
    instrument = PairedSimulation(games=200)
    assert downloaded(instrument) == [] and "press Run first" in message(instrument)
    press(instrument, "Run")
    p, h = simulate("parity-then-finish", "parity-hybrid", rules=REVEAL, games=200, seed=1)
    assert message(instrument) == f"parity-hybrid needs fewer shots, by {p.minus(h)}."
    assert all(str(figure) in text(instrument) for figure in (h.minus(p), p.estimate, h.estimate))
    rows = [[str(game), str(p.shots[game]), str(h.shots[game])] for game in range(200)]
    assert downloaded(instrument) == [["game", p.strategy, h.strategy], *rows]


def test_every_setting_reaches_the_run():
    instrument = PairedSimulation()
    for label, value in {
        "First strategy": "hunt-target",
        "Second strategy": "mod3-queue",
        "Ships": "3,2",
        "Board": "6x7",
        "Touching": "never",
        "Announce": "sunk",
        "Games": "60",
        "Seed": "8",
    }.items():
        choose(instrument, label, value)
    press(instrument, "Run")
    rules = Rules("6x7", [3, 2], "never", "sunk")
    first, second = simulate("hunt-target", "mod3-queue", rules=rules, games=60, seed=8)
    assert str(second.minus(first)) in text(instrument)
    assert f"mod3-queue left {second.unfinished} games unfinished" in message(instrument)
    press(instrument, "Second's worst game")
    assert f"game {second.shots.index(None)}, the worst" in message(instrument)


@pytest.mark.parametrize(("which", "extreme"), [("best", min), ("worst", max)])
def test_the_best_and_worst_games_open_in_the_replay(which, extreme):
    instrument = PairedSimulation("random", "hunt-target", games=30, seed=2)
    press(instrument, "Run")
    results = simulate("random", "hunt-target", rules=REVEAL, games=30, seed=2)
    game = results[1].shots.index(extreme(results[1].shots))
    press(instrument, f"Second's {which} game")
    press(instrument, "End")
    assert scene(instrument).ships == deal(REVEAL, 2, game).placements
    assert [len(scene(instrument, i).log) for i in (0, 1)] == [r.shots[game] for r in results]
    choose(instrument, "Games", "10")
    assert "Shot" not in text(instrument) and played(instrument) == 0


@pytest.mark.slow
def test_stop_keeps_the_games_and_run_goes_on_from_there():
    async def read():
        instrument = PairedSimulation(games=200_000)
        press(instrument, "Run")
        await until(instrument, lambda: played(instrument))
        press(instrument, "Stop")
        before = downloaded(instrument)
        await asyncio.sleep(0.05)
        assert message(instrument).startswith("Stopped.")
        assert played(instrument) == len(before) - 1 < 200_000
        press(instrument, "Run")
        await until(instrument, lambda: played(instrument) >= len(before))
        assert downloaded(instrument)[: len(before)] == before
        choose(instrument, "Seed", "2")
        await asyncio.sleep(0.05)
        assert played(instrument) == 0 and control(instrument, "Run")

    asyncio.run(read())


@pytest.mark.parametrize(
    ("label", "value"), [("Games", "0"), ("Seed", "x"), ("Board", "3"), ("Ships", "5,,")]
)
def test_a_bad_setting_stays_and_loses_nothing(label, value):
    instrument = PairedSimulation(games=5)
    press(instrument, "Run")
    assert "so few games" in message(instrument)
    choose(instrument, label, value)
    assert complains(instrument) and control(instrument, label).value == value
    assert played(instrument) == 5


def test_two_functions_with_one_name_stay_apart():
    def from_end(end):
        def scan(view, dice):
            return view.unfired[end]

        return scan

    instrument = PairedSimulation(from_end(0), from_end(-1), Rules(3, [2]), games=1)
    choose(instrument, "Games", "40")
    press(instrument, "Run")
    heading, *rows = downloaded(instrument)
    assert ",".join(heading) == 'game,scan (yours),"scan (yours, 2)"'
    assert any(first != second for _, first, second in rows)
    assert "cannot tell scan (yours) from scan (yours, 2)." in message(instrument)
    assert link(instrument) is None and "holds no code" in message(instrument)


def test_links():
    query = link(PairedSimulation("scan", "random", Rules(7, [4, 2], "never"), 77, 5))
    other = PairedSimulation()
    open_link(other, query)
    assert link(other) == query and "scan against random, seed 5, 0 of 77" in repr(other)
    open_link(other, query.replace("random", "psychic"))
    assert complains(other) and link(other) == query


def test_a_histogram_has_a_bar_in_proportion_for_each_count():
    picture = ElementTree.fromstring(charts.histograms([("<b>", Counter({20: 4, 60: 2}))], 100))
    ticks = {label.text: float(label.get("x")) for label in picture.iter("text")}
    bars = [
        {k: float(bar.get(k)) for k in ("x", "width", "height")} for bar in picture.iter("rect")
    ]
    assert [bar["x"] + bar["width"] / 2 for bar in bars] == [ticks["20"], ticks["60"]]
    assert bars[0]["height"] == 2 * bars[1]["height"] and "<b>" in ticks


@pytest.mark.parametrize("values", [[], [5], [5, 5], [1, 1000], [50] * 9999 + [51]])
def test_intervals_are_drawn_for_any_sample(values):
    picture = charts.intervals([("one", estimate(values))])
    labels = [label.text for label in ElementTree.fromstring(picture).iter("text")]
    ticks = labels[1 + bool(values) : -1]
    ticks = [float(tick.replace("−", "-").replace(",", "")) for tick in ticks]
    assert "nan" not in picture and len(ticks) >= 3 and ticks == sorted(set(ticks))
    assert not values or ticks[0] < estimate(values).mean < ticks[-1]
