"""The replay, worked through its controls."""

import asyncio
import time

import pytest

from battleship import BattleshipError, Rules, Shot, deal, play, read_fleet
from battleship.strategies import STRATEGIES, hunt_target, mod3_queue
from battleship.widgets import FleetEditor, Replay

from ..support.operate import (
    choose,
    complains,
    control,
    drag,
    link,
    message,
    open_link,
    press,
    scene,
    text,
    until,
)

LONE = read_fleet("A2-A3", Rules(ships=[2]))


def logs(replay):
    return [scene(replay, board).log for board in (0, 1)]


def test_stepping_and_scrubbing_show_the_games_that_play_gives():
    fleet = deal(seed=2)
    replay = Replay("mod3-queue", "hunt-target", fleet=fleet, seed=9)
    games = [play(strategy, fleet, 9) for strategy in (mod3_queue, hunt_target)]
    for label, shots in [("Back", 0), ("Step", 1), ("Step", 2), ("Back", 1), ("End", 1000)]:
        press(replay, label)
        assert logs(replay) == [game.log[:shots] for game in games]
    assert control(replay, "Shot").value == max(game.shots for game in games)
    choose(replay, "Shot", 17)
    assert logs(replay) == [game.log[:17] for game in games]
    assert scene(replay).rings == [games[0].log[16].square]


def test_mode_reason_and_queue_are_shown():
    replay = Replay("mod3-queue", fleet="Two cruisers")
    game = play(mod3_queue, FleetEditor("Two cruisers").fleet)
    number, move = next((n, move) for n, move in enumerate(game.moves, 1) if len(move.queue) > 1)
    choose(replay, "Shot", number)
    waiting = game.fleet.rules.board.names(move.queue)
    assert f"Target: the front of the queue. Waiting: {waiting}." in text(replay)
    assert scene(replay).labels == {square: n for n, square in enumerate(move.queue, 1)}


def test_an_unfinished_game_is_called_so():
    replay = Replay("scan", "mod3-queue", fleet=LONE)
    press(replay, "Play")
    assert message(replay) == (
        "scan: 3 shots. The fleet is sunk. mod3-queue: 34 shots. It stops, unfinished."
    )
    assert repr(replay) == "<Replay: scan takes 3 shots, mod3-queue is unfinished after 34 shots>"


def test_it_follows_the_reader_s_fleet_and_settings():
    editor = FleetEditor("Lone destroyer")
    replay = Replay("scan", "random", fleet=editor)
    drag(editor, "J9", "B1")
    choose(replay, "Against", "hunt-target")
    choose(replay, "Seed", "4")
    choose(replay, "Announce", "hit")
    press(replay, "End")
    fleet = read_fleet("B1-B2", Rules(ships=[2], announce="hit"))
    assert logs(replay) == [play(STRATEGIES[n], fleet, 4).log for n in ("scan", "hunt-target")]
    choose(replay, "Seed", "four")
    assert complains(replay) and control(replay, "Seed").value == "four"
    press(replay, "Random fleet")
    assert scene(replay).ships == editor.fleet.placements != fleet.placements
    press(editor, "Clear")
    assert "The board is empty" in message(replay)


@pytest.mark.slow
def test_play_can_be_paused():
    async def read():
        replay = Replay()
        press(replay, "Play")
        await until(replay, lambda: len(scene(replay).log) == 2)
        press(replay, "Pause")
        await asyncio.sleep(0.3)
        assert len(scene(replay).log) == 2 and control(replay, "Play")

    asyncio.run(read())


@pytest.mark.slow
def test_a_slow_game_is_worked_out_as_it_is_wanted_and_can_be_paused():
    delay, asked = 0.21, []

    def slow(view, dice):
        time.sleep(delay)
        asked.append(view.unfired[0])
        return asked[-1]

    async def read():
        nonlocal delay
        replay = Replay(slow, fleet="Lone destroyer")
        await asyncio.sleep(0.01)
        assert len(asked) == 1 and "No shot yet" in text(replay)
        press(replay, "Step")
        press(replay, "Step")
        await until(replay, lambda: "0 hits in 2 shots" in message(replay))
        assert len(asked) == len(scene(replay).log) == 2
        press(replay, "End")
        await until(replay, lambda: len(scene(replay).log) > 3)
        press(replay, "Pause")
        await asyncio.sleep(0.01)
        assert control(replay, "Shot").value == len(scene(replay).log) == len(asked) < 10
        delay = 0
        press(replay, "End")
        assert "100 shots. The fleet is sunk." in message(replay)

    asyncio.run(read())


def test_slow_games_give_the_same_summary_and_links_as_quick_ones(monkeypatch):
    quick = Replay("random", "hunt-target", seed=3)
    choose(quick, "Shot", 30)
    monkeypatch.setattr("battleship.widgets.replay._STEP_SECONDS", -1)
    assert repr(Replay("random", "hunt-target", seed=3)) == repr(quick)
    slow = Replay("scan")
    open_link(slow, link(quick))
    assert logs(slow) == logs(quick) and link(slow) == link(quick)
    for replay in (slow, quick):
        press(replay, "Play")
    assert text(slow) == text(quick) and control(slow, "Shot").max == control(quick, "Shot").max


def test_a_reader_s_own_strategies():
    def scan(view, dice):  # not the built-in one; and it changes its queue as it goes
        queue = [5, 4, 3]
        while True:
            yield Shot(queue.pop(), "<b>", "mine", queue, {7: 1, "junk": 2})

    replay = Replay(scan, "scan", fleet=LONE)
    press(replay, "Step")
    assert "Shot 1, A4: miss. <b>: mine. Waiting: A6 A5." in text(replay)
    assert scene(replay).heat == {7: 1}
    press(replay, "End")
    assert "scan (yours): 3 shots. It stops with an error: IndexError" in message(replay)
    assert "scan: 3 shots. The fleet is sunk." in message(replay)
    assert link(replay) is None and "holds no code" in message(replay)


def test_links():
    replay, other = Replay("random", "hunt-target", fleet=LONE, seed=3), Replay("scan")
    choose(replay, "Announce", "reveal")
    choose(replay, "Shot", 30)
    query = link(replay)
    open_link(other, query)
    assert logs(other) == logs(replay) and link(other) == query
    for right, wrong in [("random", "psychic"), ("random", "scan,scan"), ("A2", "Z2")]:
        open_link(other, query.replace(right, wrong))
        assert complains(other) and link(other) == query


def test_three_strategies_are_refused():
    with pytest.raises(BattleshipError, match="from 1 to 2"):
        Replay("scan", "scan", "scan")
