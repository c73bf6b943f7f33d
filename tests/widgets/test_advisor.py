"""The advisor, worked through its controls."""

import ipywidgets
import pytest

from battleship import Rules, deal, play
from battleship.core.rules import ANNOUNCE
from battleship.inference import analyse
from battleship.strategies import hunt_target
from battleship.widgets import Advisor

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

WOUNDED = "E5 miss\nF6 hit\nF7 hit\n"


def buttons(advisor):
    return [button.description for button in parts(advisor, ipywidgets.Button)]


def log_of(advisor):
    return control(advisor, "Log").value


def test_following_the_advice_takes_one_tap_a_shot():
    advisor = Advisor()
    assert "30,093,975,536 fleets remain E5 best shot, 21.4%" in text(advisor)
    assert scene(advisor).rings == [44] and scene(advisor).labels[0] == 8
    press(advisor, "Miss")
    press(advisor, "Hit")
    assert log_of(advisor) == "E5 miss\nF6 hit\n"
    assert scene(advisor).heat == {s: p for s, p in analyse(log_of(advisor)).chances.items() if p}


@pytest.mark.slow
@pytest.mark.parametrize("announce", ANNOUNCE)
def test_a_whole_game_can_be_tapped_in_and_undone(announce):
    rules = Rules(6, [3, 3, 2, 1], announce=announce)
    advisor, log = Advisor(rules=rules), play(hunt_target, deal(rules, game=3)).log
    assert ("Sunk" in buttons(advisor)) == (announce != "hit")
    for answer in log:
        tap(advisor, answer.square)
        press(advisor, answer.result.title())
        for detail in (answer.ship, answer.placement and rules.board.span(answer.placement)):
            if detail in buttons(advisor):
                press(advisor, detail)
    assert list(advisor.analysis.log) == log and "Every ship has sunk" in message(advisor)
    assert control(advisor, "Miss").disabled
    for _ in log:
        press(advisor, "Undo")
    assert advisor.analysis == analyse("", rules) and control(advisor, "Undo").disabled


def test_a_sinking_asks_only_what_is_in_doubt():
    advisor = Advisor("C3 hit\nC5 hit\nB4 hit", Rules(announce="reveal"))
    tap(advisor, "C4")
    press(advisor, "Sunk")
    assert message(advisor) == "Which ship?"
    assert {"Cruiser", "Submarine", "Destroyer"} <= {*buttons(advisor)} - {"Carrier"}
    assert "Carrier" not in buttons(advisor)
    press(advisor, "Undo")  # withdraws the question, and no shot
    assert "Cruiser" not in buttons(advisor) and len(advisor.analysis.log) == 3
    tap(advisor, "C4")
    press(advisor, "Sunk")
    press(advisor, "Destroyer")
    assert {"C3-C4", "C4-C5", "B4-C4"} <= {*buttons(advisor)}
    press(advisor, "B4-C4")
    assert log_of(advisor).endswith("C4 sunk Destroyer B4-C4\n")


@pytest.mark.parametrize(
    ("log", "rules", "square", "result"),
    [
        ("A2 miss\nB1 miss\n", Rules(), "A1", "Hit"),
        (WOUNDED, Rules(), "A1", "Sunk"),
        ("A1 hit\nJ1 hit\n", Rules(ships=[3, 2]), "J10", "Hit"),  # only counting shows this one
    ],
)
def test_a_contradiction_is_refused_and_the_game_kept(log, rules, square, result):
    advisor = Advisor(log, rules)
    tap(advisor, square)
    press(advisor, result)
    assert complains(advisor) and f"({square} {result.lower()}) is impossible" in message(advisor)
    assert log_of(advisor) == log
    press(advisor, "Miss")
    assert not complains(advisor) and log_of(advisor) == f"{log}{square} miss\n"


def test_a_square_fired_at_cannot_be_chosen():
    advisor = Advisor(WOUNDED)
    tap(advisor, "F6")
    assert complains(advisor) and scene(advisor).rings == [advisor.analysis.best]


def test_a_pasted_log_is_kept_for_mending_if_wrong_and_can_be_undone():
    advisor = Advisor(WOUNDED)
    for wrong, words in (("A1 hit\n<b>", "Line 2"), ("A1 hit\nA1 hit", "Shot 2")):
        choose(advisor, "Log", wrong)
        press(advisor, "Read the log")
        assert message(advisor).startswith(words) and log_of(advisor) == wrong
        assert advisor.analysis == analyse(WOUNDED)
    choose(advisor, "Log", "a-1, HIT")
    press(advisor, "Read the log")
    assert log_of(advisor) == "A1 hit\n"
    press(advisor, "Undo")
    assert log_of(advisor) == WOUNDED


def test_a_new_game_can_be_undone_even_under_other_rules():
    advisor = Advisor(WOUNDED)
    press(advisor, "New game")
    choose(advisor, "Board", "6")
    press(advisor, "Miss")
    press(advisor, "Undo")
    assert advisor.analysis.fleets == 6_687_136
    press(advisor, "Undo")
    assert advisor.analysis == analyse("")
    press(advisor, "Undo")
    assert advisor.analysis == analyse(WOUNDED) and control(advisor, "Board").value == "10x10"


def test_rules_change_under_a_game_only_if_its_shots_fit_them():
    advisor = Advisor(WOUNDED)
    choose(advisor, "Board", "8")
    assert advisor.analysis == analyse(WOUNDED, Rules(8))
    for label, value, kept in (("Board", "6", "8x8"), ("Announce", "name", "sunk-name")):
        choose(advisor, label, value)
        assert "do not fit those rules" in message(advisor) and log_of(advisor) == WOUNDED
        assert control(advisor, label).value == value
        press(advisor, "Undo")
        assert control(advisor, label).value == kept and log_of(advisor) == WOUNDED


def test_one_ship_s_map():
    advisor = Advisor("A3 hit\nA2 hit", Rules("1x6", [3, 2]))
    choose(advisor, "Map of", "Destroyer")
    assert scene(advisor).labels == {0: 25, 1: 25, 3: 25, 4: 75, 5: 50}
    choose(advisor, "Ships", "3,1")
    assert control(advisor, "Map of").value == "Any ship" and not complains(advisor)


@pytest.mark.slow
def test_an_estimate_is_marked_everywhere():
    advisor = Advisor(rules=Rules(26))
    assert "estimates" in message(advisor) and "estimated" in scene(advisor).title
    assert "fleets remain, estimated (±" in text(advisor) and "best shot, about" in text(advisor)
    assert " × 10¹" in text(advisor) and "e+" not in text(advisor) + repr(advisor)


def test_a_link_holds_the_rules_and_the_log():
    advisor = Advisor("B2 hit\nB3 sunk A & B B2-B3", Rules("4x5", "A & B:2,3", "never", "reveal"))
    other = Advisor()
    open_link(other, link(advisor))
    assert other.analysis == advisor.analysis
    open_link(other, "log=A1+hit,A1+hit&v=1")
    assert "link is damaged" in message(other) and other.analysis == advisor.analysis


def test_undo_aims_again_at_the_square_taken_back():
    advisor = Advisor()
    tap(advisor, "B2")
    for label in ("Miss", "Undo", "Hit"):
        press(advisor, label)
    assert log_of(advisor) == "B2 hit\n"


def test_the_shots_of_a_link_can_be_taken_back_one_by_one():
    advisor = Advisor()
    open_link(advisor, "log=A1+miss,B2+miss&v=1")
    press(advisor, "Undo")
    press(advisor, "Hit")
    assert log_of(advisor) == "A1 miss\nB2 hit\n"


def test_a_sunk_ship_is_drawn_sunk_and_struck_off():
    advisor = Advisor("A1 hit\nA2 sunk Destroyer\nE5 hit")
    assert scene(advisor).results() == {0: "sunk", 1: "sunk", 44: "hit"}
    assert "Afloat: Carrier 5, Battleship 4, Cruiser 3, Submarine 3." in text(advisor)


def test_no_fleets_remain_when_all_have_sunk():
    advisor = Advisor("A1 hit\nA2 sunk", Rules(3, [2], announce="sunk"))
    assert "2 shots to sink every ship" in text(advisor) and "remain" not in text(advisor)
    assert "1 fleet remains" in text(Advisor("A1 miss", Rules("1x3", [2])))


def test_a_person_as_the_opponent_gives_a_models_figures_and_goes_in_the_link():
    rules = Rules(6, [3, 2])
    advisor, other = Advisor("C3 miss", rules), Advisor(rules=rules)
    of_dice = link(advisor)
    assert "prior" not in of_dice and "model" not in text(advisor)
    choose(advisor, "Opponent", "a person")
    assert scene(advisor).heat == analyse("C3 miss", rules, "people").chances
    assert "not exact" in message(advisor) and "Every fleet is counted" in message(advisor)
    open_link(other, link(advisor))
    assert control(other, "Opponent").value == "a person" and scene(other) == scene(advisor)
    open_link(other, f"{of_dice}&prior=cat")
    assert "uniform or people, not 'cat'" in message(other) and scene(other) == scene(advisor)
    open_link(other, of_dice)
    assert scene(other).heat == analyse("C3 miss", rules).chances
    press(advisor, "Undo")
    assert control(advisor, "Opponent").value == "dice" and log_of(advisor) == "C3 miss\n"


def test_a_salvo_that_is_partly_answered_stands_when_the_opponent_changes():
    advisor = Advisor(rules=Rules(6, [3, 2], salvo=3))
    of_dice = scene(advisor).tiles
    choose(advisor, "Opponent", "a person")
    aimed = scene(advisor).tiles
    press(advisor, "Miss")
    choose(advisor, "Opponent", "dice")
    assert aimed != of_dice and scene(advisor).tiles == aimed[1:]
