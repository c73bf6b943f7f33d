"""The advisor and the game under the rules that people play by."""

import asyncio

import pytest

from battleship import Rules
from battleship.inference import analyse
from battleship.inference.salvo import spread_shots
from battleship.widgets import Advisor, BattleshipGame, ClassResults, PairedSimulation
from battleship.widgets.parts import work

from ..support.operate import (
    choose,
    complains,
    control,
    link,
    message,
    open_link,
    press,
    scene,
    tap,
    text,
)
from ..support.storage import Storage

SMALL = Rules(5, [3, 2])
APART = Rules(6, [3, 2, 2, 1], "never", "sunk")


@pytest.mark.parametrize("make", [Advisor, PairedSimulation, ClassResults])
@pytest.mark.slow
def test_an_edition_and_land_are_set_and_sent(make):
    one, other = make(), make()
    choose(one, "Edition", "Sea Battle, 8 by 8")
    assert control(one, "Ships").value == "4,3,3,3,2,2,2"
    choose(one, "Land", "a1")
    open_link(other, link(one))
    assert control(other, "Land").value == "A1" and control(other, "Edition").value == "Your own"


def test_a_position_is_painted_and_the_water_round_a_wreck_is_grey():
    advisor = Advisor(rules=APART)
    press(advisor, "Paint a position")
    tap(advisor, "A1", "A1", "A1", "A2", "A2", "A2", "D4", *["F6"] * 4)
    press(advisor, "Done")
    assert advisor.analysis == analyse("A1 hit\nA2 sunk\nD4 miss", APART)
    assert "only these have sunk: Destroyer A1-A2" in message(advisor)
    assert APART.board.names(scene(advisor).greyed) == "A3 B1 B2 B3"
    assert "Lengths not known to be sunk: 3, 2, 1." in text(advisor)
    press(advisor, "Undo")
    assert not advisor.analysis.log


def test_a_drawing_is_pasted():
    advisor = Advisor(rules=SMALL)
    choose(advisor, "Log", "##...\n.....\n..X..\n.....\n....o")
    press(advisor, "Read the log")
    assert "Afloat: Cruiser 3." in text(advisor) and "It is assumed" in message(advisor)
    assert advisor.analysis.fleets == 6


def test_a_salvo_stands_until_all_its_answers_are_in():
    rules = SMALL.replace(salvo=3)
    advisor, salvo = Advisor(rules=rules), spread_shots(analyse("", rules), 3)
    assert rules.board.names(salvo) in message(advisor)
    for label in ("Hit", "Miss", "Undo", "Miss", "Miss"):
        press(advisor, label)
    assert [answer.square for answer in advisor.analysis.log] == salvo
    choose(advisor, "Shots this turn", "2")
    assert [s for (s,) in scene(advisor).tiles] == spread_shots(advisor.analysis, 2)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def impatiently(session, monkeypatch):
    monkeypatch.setattr(work, "_HEAD_START", 0)
    asyncio.run(asyncio.wait_for(session(), 60))


def test_a_slow_count_blocks_no_answer_and_a_late_refusal_loses_none(monkeypatch):
    async def session():
        advisor = Advisor(rules=SMALL)
        for square in ("A1", "E1", "E5"):
            tap(advisor, square)
            press(advisor, "Hit")
            assert "Counting" in message(advisor) and not scene(advisor).labels
        await until(lambda: scene(advisor).labels)  # the last position counted is back
        assert complains(advisor) and "(E5 hit) is impossible" in message(advisor)
        assert control(advisor, "Log").value == "A1 hit\nE1 hit\nE5 hit\n"
        choose(advisor, "Log", "A1 hit\nE1 hit")
        press(advisor, "Read the log")
        await until(lambda: scene(advisor).labels)
        assert advisor.analysis == analyse("A1 hit\nE1 hit", SMALL)

    impatiently(session, monkeypatch)


def started(opponent="beginner", **settings):
    game = BattleshipGame(opponent, SMALL.replace(**settings), seed=1)
    press(game, "Start")
    return game


def test_a_slow_hint_blocks_no_shot(monkeypatch):
    async def session():
        game = started()
        press(game, "Hint")
        assert "Counting" in message(game)
        tap(game, "A1")
        await asyncio.sleep(0.05)
        assert "You: A1" in message(game) and not scene(game).heat
        press(game, "Hint")
        await until(lambda: scene(game).heat)

    impatiently(session, monkeypatch)


def test_a_salvo_is_aimed_mended_and_only_then_fired():
    game = started(salvo=2, land="E5")
    tap(game, "A1", "A2", "A1", "E5")
    assert "E5 is land" in message(game) and control(game, "Fire").disabled
    tap(game, "B2", "C3")
    assert "salvo is full" in message(game) and not scene(game).log
    press(game, "Fire")
    assert SMALL.board.names(answer.square for answer in scene(game).log) == "A2 B2"


def test_a_friend_keeps_the_screen_after_a_hit():
    game = BattleshipGame("friend", SMALL.replace(again=True), seed=1)
    for _ in range(2):
        press(game, "I am")
        ships = [square for ship in scene(game).ships for square in ship]
        press(game, "Start")
    press(game, "I am")
    tap(game, ships[0])
    assert "A hit earns another shot" in message(game)
    tap(game, min(set(SMALL.board.squares) - {*ships}))
    assert "Pass the screen to Player 2" in message(game)


def test_half_a_salvo_and_half_a_painting_survive_a_reload():
    storage, rules = Storage(), SMALL.replace(salvo=2, again=True, land="E5")
    game, advisor = (storage.show(make(rules=rules)) for make in (BattleshipGame, Advisor))
    press(game, "Start")
    tap(game, "B2")
    press(advisor, "Miss")
    left = scene(advisor).tiles
    assert scene(storage.show(Advisor(rules=rules))).tiles == left and len(left) == 1
    press(advisor, "Paint a position")
    tap(advisor, "A1", "A1")
    game, advisor = (storage.show(make(rules=rules)) for make in (BattleshipGame, Advisor))
    assert list(scene(game).rings) == [6] and scene(advisor).results()[0] == "hit"


def test_a_hinted_salvo_rings_each_square_that_is_aimed_at():
    game = started(salvo=3)
    press(game, "Hint")
    tap(game, "A1", "A2", "A3")
    assert list(scene(game).rings) == [0, 1, 2]


@pytest.mark.parametrize(
    ("label", "value"),
    [("Opponent", "a person"), ("Shots this turn", "1"), ("Board", "6"), ("Announce", "name")],
)
def test_a_painting_outlasts_a_change_of_settings(label, value):
    advisor = Advisor(rules=SMALL.replace(salvo=2))
    press(advisor, "Paint a position")
    tap(advisor, "B1", "C3", "C3")
    choose(advisor, label, value)
    marks = {scene(advisor).board.name(s): mark for s, mark in scene(advisor).results().items()}
    assert marks == {"B1": "miss", "C3": "hit"} and message(advisor).startswith("Tap once")


def test_rules_with_no_room_for_a_painting_are_refused():
    advisor = Advisor(rules=SMALL)
    press(advisor, "Paint a position")
    tap(advisor, "E5")
    choose(advisor, "Board", "4")
    assert "your painting" in message(advisor) and scene(advisor).results() == {24: "miss"}


def test_painted_hits_are_named_in_turn_where_hits_name_the_ship():
    rules = SMALL.replace(announce="name")
    advisor = Advisor(rules=rules)
    press(advisor, "Paint a position")
    tap(advisor, "A1", "C3", "C3", "E5", "E5")
    press(advisor, "Done")
    assert not complains(advisor) and "Press Hit for C3 E5" in message(advisor)
    for opponent in ("a person", "dice"):
        choose(advisor, "Opponent", opponent)
    for label in ("Hit", "Cruiser", "Hit"):  # which leaves only the destroyer for E5
        press(advisor, label)
    assert advisor.analysis == analyse("A1 miss\nC3 hit Cruiser\nE5 hit Destroyer", rules)
