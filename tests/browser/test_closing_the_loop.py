"""The instruments of chapters 3 to 5, on the site and in JupyterLab."""

import re

from playwright.sync_api import expect

from battleship import Board, Rules, deal, play
from battleship.experiments import simulate
from battleship.experiments.runs import Experiment
from battleship.strategies import hunt_target, mod3_queue
from battleship.widgets.parts.own_fleet import opening_draft

from .jupyterlab import wait_for_kernel
from .reader import (
    PATIENCE,
    Visitor,
    choose,
    control,
    drag,
    instrument,
    keys,
    link,
    message,
    press,
    settle,
    shows,
    spoken,
    tap,
    text,
    wait_until_live,
)

POLICIES, REVEAL = ["parity-then-finish", "parity-hybrid"], Rules(announce="reveal")


def shot_shown(replay):
    return int(re.search(r"Shot (\d+),", replay.locator(".bs-notes").first.inner_text())[1])


def played(simulation):
    return int(re.search(r"([\d,]+) of [\d,]+ games", text(simulation))[1].replace(",", ""))


def downloaded(simulation):
    with simulation.page.expect_download() as download:
        press(simulation, "Download CSV")
    assert download.value.suggested_filename == "battleship-shots.csv"
    return download.value.path().read_bytes().decode()


def native_csv(games):
    experiment = Experiment(POLICIES, REVEAL, games, 1)
    list(experiment.steps())
    return experiment.csv()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_painter_on_a_phone(visit):
    page = visit("notebooks/03-every-third-square.html", width=360, has_touch=True)
    painter = instrument(page, "painter")
    choose(painter, "Pattern", "(r + c) mod 3 = 0")
    assert "with 1 fewer. 34 painted 33 fewest possible 0 places" in text(painter)
    tap(painter, "A1", touch=True)
    assert "A ship can still hide, as on A1-A3" in message(painter)
    assert spoken(painter, "A1") == "A1, 2"
    choose(painter, "Board", "26")
    choose(painter, "Ship's length", 7)
    press(painter, "A best pattern", touch=True)
    press(painter, "Show the proof", touch=True)
    assert "Here are 96 places" in message(painter) and not overflows(page)


def test_the_replay(visit):
    page = visit("notebooks/04-open-loop-closed-loop.html")
    replay = instrument(page, "replay", 1)
    fleet = opening_draft("Dodges 43 shots").fleet()
    games = [play(strategy, fleet) for strategy in (mod3_queue, hunt_target)]
    longest, handle = max(game.shots for game in games), replay.get_by_role("slider", name="Shot")

    # By keyboard, to the end: the browser's games are the native ones, shot for shot.
    handle.focus()
    for number in range(1, longest + 1):
        keys(replay, "ArrowRight")
        for game, notes in zip(games, replay.locator(".bs-notes").all_inner_texts(), strict=True):
            shot = min(number, game.shots)
            answer = game.log[shot - 1]
            assert f"Shot {shot}, {Board().name(answer.square)}: {answer.result}" in notes
            assert game.moves[shot - 1].reason in notes
    assert message(replay).count("The fleet is sunk") == 2

    # By mouse, back to the middle.
    handle.hover()
    track = replay.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"], steps=8)
    page.mouse.up()
    settle(replay)
    middle = shot_shown(replay)
    assert abs(middle - longest / 2) <= 1
    assert float(handle.get_attribute("aria-valuenow")) == middle

    press(replay, "Play")
    page.wait_for_function(
        "([handle, n]) => handle.ariaValueNow > n", arg=[handle.element_handle(), middle + 1]
    )
    press(replay, "Pause")
    paused = text(replay)
    page.wait_for_timeout(500)
    assert text(replay) == paused and middle < shot_shown(replay) < longest

    drag(instrument(page, "replay"), "C5", "A1", board=1)
    assert spoken(instrument(page, "replay"), "A3") == "A3, ship"

    notes, address = replay.locator(".bs-notes").all_inner_texts(), link(replay)
    page.goto("about:blank")
    page.goto(address)
    wait_until_live(page)
    expect(replay.locator(".bs-notes")).to_have_text(notes)


def stop_a_long_run(simulation):
    """Start a run of minutes, stop it, and check that its games are kept."""
    choose(simulation, "Games", 200_000)
    shows(simulation, "0 of 200,000")
    press(simulation, "Run")
    shows(simulation, re.compile(r"[1-9][\d,]* of 200,000"))
    press(simulation, "Stop")
    shows(simulation, "Stopped.")
    expect(control(simulation, "Run")).to_be_visible()
    simulation.page.wait_for_timeout(300)
    games = played(simulation)
    simulation.page.wait_for_timeout(500)
    assert played(simulation) == games < 200_000
    assert downloaded(simulation) == native_csv(games)


def test_the_simulation(visit):
    page = visit("notebooks/05-hunt-or-finish.html", width=360)
    simulation = instrument(page, "simulation")
    stop_a_long_run(simulation)

    choose(simulation, "Games", 300)
    press(simulation, "Run")
    p, h = simulate(*POLICIES, rules=REVEAL, games=300, seed=1)
    shows(simulation, f"parity-hybrid needs fewer shots, by {p.minus(h)}.")
    for which, shots in (("best", min(h.shots)), ("worst", max(h.shots))):
        game = h.shots.index(shots)
        press(simulation, f"Second's {which} game")
        shows(simulation, f"game {game}, the {which}")
        press(simulation, "End")
        shows(simulation, f"parity-hybrid: {shots} shots. The fleet is sunk.")
        bow = Board().name(deal(REVEAL, 1, game).placements[0][0])
        assert spoken(simulation, bow) == f"{bow}, ship, sunk"
    assert not overflows(page)


def test_stop_and_download_in_jupyterlab(browser, lab):
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        page.goto(f"{lab}lab/workspaces/loop/tree/05-hunt-or-finish.ipynb?reset")
        wait_for_kernel(page)
        page.locator(".jp-CodeCell .cm-content", has_text="PairedSimulation()").first.click()
        page.keyboard.press("Control+Enter")
        simulation = instrument(page, "simulation")
        expect(simulation.get_by_role("button", name="Download CSV")).to_be_visible(
            timeout=PATIENCE
        )
        stop_a_long_run(simulation)
