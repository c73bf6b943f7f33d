"""One gesture is one action, what is shown is current, and a refusal stays."""

import pytest

from battleship import BattleshipError, Rules
from battleship.core.errors import whole_number
from battleship.widgets import (
    Advisor,
    CodeBox,
    DodgingDestroyer,
    FleetEditor,
    OptimalExplorer,
    PairedSimulation,
    ParityHunter,
    PatternPainter,
    Replay,
    ScoreMyFleet,
)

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
    tap,
    text,
)


def press_unanswered(instrument, label):
    """Press on a device so slow that the page still shows the opening."""
    instrument._gestures._handle_custom_msg({"presses": 0, "label": label}, [])
    press(instrument, label)


def test_a_press_made_before_the_last_one_showed_is_dropped():
    advisor = Advisor(rules=Rules(5, [3]))
    for label in ("Miss", "Miss", "Hit"):
        press_unanswered(advisor, label)
    assert len(advisor.analysis.log) == 1
    tap(advisor, "A1")
    press_unanswered(advisor, "Miss")
    assert control(advisor, "Log").value == "C3 miss\nA1 miss\n"


def test_every_press_of_step_counts():
    hunter = ParityHunter()
    for _ in range(3):
        press_unanswered(hunter, "Step")
    assert "3 of 50" in text(hunter)


def test_a_refused_setting_stays_and_blocks_the_run():
    simulation = PairedSimulation(games=5)
    choose(simulation, "Games", "20.000")
    choose(simulation, "Seed", "2")
    assert "Games" in simulation._message.warning
    press(simulation, "Run")
    assert complains(simulation) and "0 of 5 games" in repr(simulation)
    assert control(simulation, "Games").value == "20.000" and link(simulation) is None
    choose(simulation, "Games", "20,000")
    assert "0 of 20000 games" in repr(simulation) and not simulation._message.warning


def test_a_refused_setting_is_taken_once_the_others_suit_it():
    simulation = PairedSimulation()
    choose(simulation, "Board", "3")
    assert complains(simulation)
    choose(simulation, "Ships", "2")
    assert link(simulation).startswith("board=3x3&ships=2&")


@pytest.mark.parametrize("typed", ["20,000", "20 000", "20_000", "20\u202f000"])
def test_thousands_may_be_set_apart(typed):
    assert whole_number(typed, "it", 0, 10**9) == 20_000


@pytest.mark.parametrize("typed", ["20.000", "2,5", "0,500", "20,00", "1,000 000", "2000,000"])
def test_what_might_be_a_fraction_or_a_list_is_refused(typed):
    with pytest.raises(BattleshipError, match="whole number"):
        whole_number(typed, "it", 0, 10**9)


def test_a_deleted_fleet_is_neither_played_nor_linked_to():
    replay = Replay(fleet=(editor := FleetEditor()))
    press(editor, "Clear")
    press(replay, "Step")
    assert "board is empty" in message(replay) and link(replay) is None
    assert not scene(replay).ships and not scene(replay).log


def test_a_link_opens_the_worst_game_and_its_caption_goes_with_it():
    simulation, other = PairedSimulation(games=5), PairedSimulation()
    press(simulation, "Run")
    press(simulation, "Second's worst game")
    open_link(other, link(simulation))
    assert scene(other) == scene(simulation)
    press(simulation, "Random fleet")
    assert "the worst" not in message(simulation) and "game=" not in link(simulation)


@pytest.mark.slow
def test_a_verdict_goes_when_the_code_changes():
    box = CodeBox(rivals=["scan"], games=2)
    press(box, "Run")
    box._editor.code += "# more"
    assert "has changed" in message(box)
    stale = [part for part in parts(box) if "bs-stale" in part._dom_classes]
    assert any("your place" in part.value for part in stale)


@pytest.mark.slow
def test_a_ship_in_hand_is_not_left_out_in_silence():
    scorer = ScoreMyFleet(editor := FleetEditor())
    tap(editor, "A3")
    assert scorer._message.warning.startswith("Carrier has been picked up")


def test_a_length_once_chosen_stays():
    editor = FleetEditor()
    press(editor, "Clear")
    choose(editor, "Length", 3)
    tap(editor, "A1", "C1")
    assert editor.fleet.rules.lengths == (3, 3)


def test_retyping_the_board_keeps_the_pattern():
    tap(painter := PatternPainter(), "A1")
    choose(painter, "Board", "10")
    assert list(scene(painter).shots) == [0]


def test_random_is_not_the_same_on_every_visit():
    editors = FleetEditor(), FleetEditor(), FleetEditor()
    for editor in editors:
        press(editor, "Randomise")
    assert len({link(editor) for editor in editors}) > 1
    assert OptimalExplorer()._game != OptimalExplorer()._game


def test_words_suit_their_numbers():
    dodger = DodgingDestroyer("1x2")
    assert "1 place to hide 1 domino whole" in text(dodger)
    tap(dodger, "A1", "A2")
    assert "1 shot fired" in text(dodger) and "fewer" not in message(dodger)
