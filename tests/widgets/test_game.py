"""The game's instrument."""

import asyncio
import base64
import json
import re

import pytest

from battleship import Rules, deal
from battleship.match import DYK, commentary
from battleship.match.saving import write_game
from battleship.widgets import BattleshipGame
from battleship.widgets.parts.files import FileButton
from battleship.widgets.parts.views import BoardView

from ..support.operate import (
    choose,
    complains,
    control,
    drag,
    event,
    link,
    message,
    open_link,
    parts,
    press,
    scene,
    spoken,
    tap,
    text,
    until,
)
from ..support.storage import Storage

SMALL = Rules(board=5, ships=[3, 2])


def upload(game, label, content):
    [button] = [part for part in parts(game, FileButton) if part.label == label]
    button._handle_custom_msg({"data": base64.b64encode(content.encode()).decode()}, [])


def hidden_fleet(game, side=1):
    return game._series.match.fleet(side, seen_by=side)


def whole_state(widget):
    """All that a page is sent, shown or not, less what names a widget."""
    own = {k: v for k, v in widget.get_state().items() if "IPY_MODEL" not in str(v)}
    return [own, *(s for child in getattr(widget, "children", ()) for s in whole_state(child))]


def test_the_opening_is_the_same_each_time_and_the_games_are_not():
    games = BattleshipGame(), BattleshipGame()
    assert whole_state(games[0]) == whole_state(games[1])
    for game in games:
        press(game, "Start")
    assert hidden_fleet(games[0]) != hidden_fleet(games[1])


def test_ships_are_dragged_tapped_and_turned_but_never_lost():
    game = BattleshipGame(rules=SMALL)
    upload(game, "Open fleet", "A1-A3\nE1-E2")
    drag(game, "A2", "C5")
    assert message(game) == "Cruiser is on C3-C5."
    drag(game, "C3", "E1")
    assert complains(game) and "overlaps Destroyer" in message(game)
    tap(game, "C4", "C4")
    assert message(game) == "Cruiser is on B4-D4."
    tap(game, "E1", "A1")
    event(game, "rotate", "A1")
    upload(game, "Open fleet", "A1-A3")
    assert "lacks Destroyer" in message(game)
    choose(game, "Rules", "Standard")
    assert len(scene(game).ships) == 5


def test_choosing_an_opponent_keeps_the_arrangement():
    game = BattleshipGame()
    press(game, "Shuffle")
    ships = scene(game).ships
    choose(game, "Opponent", commentary.opponent_label("captain"))
    choose(game, "Rules", "Dyk's: hits name the ship")
    press(game, "Start")
    assert list(scene(game, 1).ships) == ships and game._series.setup.rules == DYK.rules


def test_a_whole_game_with_a_hint_and_a_rematch():
    game = BattleshipGame("beginner", SMALL, seed=1)
    press(game, "Start")
    first, *rest = sorted(hidden_fleet(game).squares)
    press(game, "Hint")
    assert "Best chances: C3" in message(game) and scene(game).heat
    choose(game, "Fire at", "Z9")
    assert complains(game)
    choose(game, "Fire at", SMALL.board.name(first))
    assert "hit" in spoken(game, first) and not scene(game).heat and not scene(game).ships
    tap(game, first)
    assert "already fired" in message(game) and "2 shots fired" in repr(game)
    tap(game, *rest)
    assert "You win in 5 shots" in message(game) and "Checked:" in text(game)
    press(game, "Review")
    assert message(game).startswith("Skill: 5 shots")
    choose(game, "Shot", 4)
    assert len(scene(game).log) == 4 and "Shot 5." in text(game)
    choose(game, "Whose shots", "Computer")
    assert message(game).startswith("Skill: 4 shots")
    press(game, "Play again")
    press(game, "Start")
    assert message(game).startswith("Computer: ")
    press(game, "Give up")
    assert "You 1, Computer 0" in text(game)
    press(game, "Give up now")
    assert "You 1, Computer 1" in text(game)


def test_the_reply_is_kept_at_once_and_shown_after_a_beat(monkeypatch):
    monkeypatch.setattr("battleship.widgets.game_firing._BEAT", 0.001)

    async def session():
        storage = Storage()
        game = storage.show(BattleshipGame("beginner", SMALL, seed=1))
        press(game, "Start")
        tap(game, "A1")
        reply = SMALL.board.name(game._series.match.history[1][1].square)
        assert reply not in text(game) and not scene(game, 1).log and scene(game).log
        reloaded = storage.show(BattleshipGame("beginner", SMALL, seed=1))
        await game._task
        for tab in (game, reloaded):
            assert f"Computer: {reply}" in message(tab) and len(scene(tab, 1).log) == 1

    asyncio.run(session())


@pytest.mark.parametrize(
    ("move", "shots", "words"),
    [("A1", 2, "You have already fired"), ("A2", 4, "You: A2"), ("Hint", 2, "Best chance")],
)
def test_a_move_during_the_beat_counts_once_and_the_reply_is_still_told(move, shots, words):
    async def session():
        game = BattleshipGame("beginner", SMALL, seed=1)
        press(game, "Start")
        tap(game, "A1")
        reply = commentary.news(game._series.match).splitlines()[1]
        (press if move == "Hint" else tap)(game, move)
        assert message(game).startswith(f"{reply}\n{words}") and len(scene(game, 1).log) == 1
        assert len(game._series.match.history) == shots

    asyncio.run(session())


def test_nothing_gives_away_a_winning_reply():
    async def session():
        game = BattleshipGame("captain", SMALL, seed=1)
        press(game, "Start")
        water = [s for s in SMALL.board.squares if s not in hidden_fleet(game).squares]
        while game._series.under_way:
            tap(game, water.pop())
        page = json.dumps(whole_state(game))
        assert not [w for w in ("wins", "Computer 1", "Opened", "5 of 5") if w in page]
        assert not scene(game).ships and control(game, "Give up")
        tap(game, water.pop())
        assert "The computer wins Score against Captain: You 0, Computer 1." in text(game)
        assert scene(game).ships and not complains(game)
        assert "bs-effect bs-win" not in str(whole_state(game))

    asyncio.run(session())


def test_each_result_has_its_effect_and_only_when_it_is_new():
    def effects(game):
        return re.findall(r"bs-effect bs-(\w+)", parts(game, BoardView)[0].art)

    game = (storage := Storage()).show(BattleshipGame("beginner", SMALL, seed=1))
    press(game, "Start")
    cruiser, destroyer = hidden_fleet(game).placements
    tap(game, min(set(SMALL.board.squares) - {*cruiser, *destroyer}))
    assert effects(game) == ["miss"]
    tap(game, destroyer[0])
    assert effects(game) == ["hit"]
    tap(game, destroyer[1])
    assert effects(game) == ["sunk"] * 2
    press(game, "Hint")
    assert effects(game) == effects(storage.show(BattleshipGame("beginner", SMALL, seed=1))) == []
    tap(game, *cruiser)
    assert set(effects(game)) == {"sunk", "win"}


@pytest.mark.parametrize(("label", "same"), [("Same fleet again", True), ("Play again", False)])
@pytest.mark.slow
def test_the_next_game_keeps_the_fleet_if_wanted(label, same):
    game = (storage := Storage()).show(BattleshipGame(seed=1))
    press(game, "Start")
    fleet = hidden_fleet(game, 0)
    for step in ("Give up", "Give up now", label):
        press(game, step)
    game = storage.show(BattleshipGame(seed=1))
    press(game, "Start")
    assert (hidden_fleet(game, 0) == fleet) == same and "You 0, Computer 1" in text(game)


def test_a_review_can_be_stopped():
    async def session():
        game = BattleshipGame("beginner", Rules(7), seed=1)
        press(game, "Start")
        tap(game, *hidden_fleet(game).squares)
        press(game, "Review")
        await until(game, lambda: game._review.judged)
        press(game, "Stop")
        await game._task
        assert "short of all 17" in message(game) and len(game._review.judged) < 17

    asyncio.run(session())


def test_the_page_is_sent_nothing_that_depends_on_the_hidden_fleet(monkeypatch):
    states = []
    fleets = [f for seed in range(20) if not {0, 1} & (f := deal(seed=seed)).squares][:2]
    for fleet in fleets:
        monkeypatch.setattr("battleship.match.Setup.hide", lambda *_, fleet=fleet: fleet)
        storage = Storage()
        game = storage.show(BattleshipGame(seed=1))
        press(game, "Start")
        tap(game, "A1", "A2")
        press(game, "Hint")
        [record] = map(json.loads, storage.values())
        state, kept = (
            json.dumps([whole_state(game), link(game), record]),
            json.loads(record["now"]["game"]),
        )
        for opaque in (game._series.match.commitment, kept["sealed"], kept["check"]):
            state = state.replace(opaque, "")
        states.append(state)
    assert states[0] == states[1]


@pytest.mark.slow
def test_two_people_never_see_each_others_ships():
    def ships_in_the_page():
        return json.dumps(whole_state(game)).count(", ship")

    storage = Storage()
    game = storage.show(BattleshipGame("friend", SMALL, seed=1))
    assert ships_in_the_page() == 0
    press(game, "I am Player 1")
    press(game, "Start")
    assert ships_in_the_page() == 0
    press(game, "I am Player 2")
    press(game, "Start")
    shots = [sorted(hidden_fleet(game, 1 - side).squares) for side in (0, 1)]
    for turn in range(9):
        side = turn % 2
        tap(game, 24)
        assert ships_in_the_page() == 0 and complains(game)
        game = storage.show(BattleshipGame("friend", SMALL, seed=1))
        assert ships_in_the_page() == 0
        press(game, f"I am Player {side + 1}")
        assert ships_in_the_page() == 5
        assert scene(game, 1).ships == hidden_fleet(game, side).placements
        tap(game, shots[side].pop())
    assert "Player 1 wins in 5 shots, by 1 hit!" in message(game)
    press(game, "Play again")
    assert ships_in_the_page() == 0 and "Pass the screen to Player 1" in message(game)


def test_choosing_a_friend_covers_the_screen():
    game = BattleshipGame()
    choose(game, "Opponent", commentary.opponent_label("friend"))
    assert ", ship" not in json.dumps(whole_state(game))
    press(game, "I am Player 1")
    choose(game, "Rules", "Dyk's: hits name the ship")
    assert len(scene(game).ships) == 5


def test_giving_up_is_confirmed_by_another_control_and_only_at_once():
    game = kept_game(Storage())
    for _ in range(2):
        press(game, "Give up")
    assert game._series.under_way
    yes = control(game, "Give up now")
    tap(game, "C3")
    yes.click()
    assert game._series.under_way and yes not in parts(game)


def test_the_joke_is_labelled_and_exposed():
    game = BattleshipGame()
    press(game, "More options")
    choose(game, "Dyk's joke", "Yes: it cannot be won")
    choose(game, "Hiding dial", "7")
    press(game, "Start")
    assert complains(game) and not game._series.match
    choose(game, "Hiding dial", "")
    press(game, "Start")
    assert "cannot be won" in text(game)
    press(game, "Give up")
    press(game, "Give up now")
    assert "has no Destroyer" in message(game) and len(scene(game).ships) == 4


def kept_game(storage):
    game = storage.show(BattleshipGame())
    press(game, "Start")
    tap(game, "A1", "B2")
    return game


@pytest.mark.parametrize("link_first", [True, False])
def test_a_link_does_not_replace_a_game_under_way(link_first):
    kept_game(storage := Storage())
    kept, query = dict(storage), "opponent=captain&v=1"
    game = storage.show(BattleshipGame(), query if link_first else None)
    if not link_first:
        open_link(game, query)
    assert storage == kept and len(scene(game).log) == 2


def test_a_link_holds_the_setup_and_outranks_a_finished_game():
    query = link(BattleshipGame("captain", SMALL, dial=0.5, joke=True, seed=7))
    assert query == "board=5x5&ships=3,2&opponent=captain&dial=0.5&joke=yes&v=1"
    old = kept_game(storage := Storage())
    press(old, "Give up")
    press(old, "Give up now")
    storage.show(BattleshipGame(), query)
    game = storage.show(BattleshipGame())
    assert link(game) == query and game._series.scores == {"dyk": [0, 1]}


def test_a_damaged_game_is_reported_and_left_alone():
    damaged = write_game(kept_game(Storage())._series)[:-20]
    storage = Storage({"battleship:game": damaged})
    game = storage.show(BattleshipGame())
    assert complains(game) and "damaged" in message(game)
    press(game, "Shuffle")
    upload(game, "Open saved game", damaged)
    assert complains(game) and storage["battleship:game"] == damaged


def test_a_game_that_a_file_replaces_can_be_brought_back_and_so_can_the_file_s():
    old = kept_game(storage := Storage())
    for label in ("Give up", "Give up now", "Play again"):
        press(old, label)
    first, second = write_game(old._series), write_game(kept_game(Storage())._series)
    upload(old, "Open saved game", second)
    game = storage.show(BattleshipGame())
    gone_round = []
    for _ in range(3):
        press(game, "Bring back")
        gone_round.append(write_game(game._series))
    assert gone_round[::2] == [first, second]


def test_a_saved_file_opens():
    old, game = kept_game(Storage()), BattleshipGame()
    upload(game, "Open saved game", write_game(old._series))
    assert [scene(game, n) for n in (0, 1)] == [scene(old, n) for n in (0, 1)]


def test_a_ships_name_stays_text():
    game = BattleshipGame(rules=Rules(3, "<img src=x>:2", announce="name"))
    press(game, "Start")
    tap(game, *hidden_fleet(game).squares)
    assert "<img src=x>" in text(game)
    assert not [
        s
        for s in whole_state(game)
        if "<img" in f"{s.get('value')}{s.get('art')}" and s["_model_name"] != "TextModel"
    ]


@pytest.mark.slow
def test_the_learner_shows_its_lesson_keeps_it_in_every_tab_and_forgets():
    storage = Storage()
    game, other = (storage.show(BattleshipGame("learner", SMALL)) for _ in range(2))
    assert "seen no fleet of yours" in text(game)
    press(game, "Start")
    assert "fleet of yours" not in text(game)
    press(game, "Give up")
    press(game, "Give up now")
    storage.catch_up(other)
    reloaded = storage.show(BattleshipGame("learner", SMALL))
    assert all("From 1 fleet of yours" in text(tab) for tab in (game, other, reloaded))
    press(other, "Make it forget")
    storage.catch_up(game)
    assert all("seen no fleet of yours" in text(tab) for tab in (game, other))
    press(other, "Bring back the game before")
    assert "From 1 fleet of yours" in text(other)


def test_going_forward_takes_back_a_bringing_back_even_after_a_reload():
    game = (storage := Storage()).show(BattleshipGame("beginner", SMALL))
    for _ in range(3):
        for label in ("Start", "Give up", "Give up now", "Play again"):
            press(game, label)
    press(game, "Start")
    tap(game, "A1")
    under_way = write_game(game._series)
    press(game, "Bring back")
    game = storage.show(BattleshipGame("beginner", SMALL))
    assert write_game(game._series) != under_way
    press(game, "Go forward")
    assert write_game(game._series) == under_way
