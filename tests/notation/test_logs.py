"""Logs are read back as written, in every ordinary spelling, and never misread in silence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship import Answer, BattleshipError, Rules, deal, play
from battleship.core.rules import ANNOUNCE
from battleship.inference import analyse
from battleship.notation.logs import read_log, write_log
from battleship.strategies import random

LOG = [Answer(16, "miss"), Answer(22, "hit"), Answer(23, "sunk", "Destroyer")]
SPELLINGS = [
    str,
    str.lower,
    str.upper,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: "My game\n\n" + text.replace("\n", "  # a note\n\n"),
    lambda text: text.replace(" ", "\u00a0").replace("-", "–"),
]


@given(
    st.sampled_from(["4x5", "3x12", "12x3"]),
    st.sampled_from(["3,2,2", "Old Ketch:3,Old:2,Raft:1", "Miss Daisy:2,Hit:3"]),
    st.sampled_from(ANNOUNCE),
    st.integers(0, 99),
    st.sampled_from(SPELLINGS),
)
def test_a_written_log_reads_back(board, ships, announce, game, spell):
    rules = Rules(board, ships, announce=announce)
    log = play(random, deal(rules, game=game), game=game).log
    assert read_log(spell(write_log(log, rules.board)), rules) == log


@pytest.mark.parametrize(
    "text",
    [
        "b-7 Miss.\nC 3: hit!\nC,4 sunk - destroyer",
        "2,7 miss\n3,3 hit\n3,4 sunk Destroyer",
        "square,result,ship\nB7,miss,\nC3,hit,\nC4,sunk,Destroyer\n,,",
        '"B7";"miss";""\n"C3";"hit";""\n"C4";"sunk";"Destroyer"',
        "Turn,Row,Column,Result\n1.0,2.0,7.0,miss\n2.0,3.0,3.0,hit\n3.0,3.0,4.0,sunk Destroyer",
        "Shot,Result,Checked\nB7,miss,y\nC3,hit,y\nC4,sunk Destroyer,n",
        "B7. Miss.\nC3 Hit!\nC4 Hit. Sunk. Destroyer.",
        "Game,Square,Result,Vessel,Seen by\n1,B7,miss,,Al\n1,C3,hit,,Bo\n1,C4,sunk,Destroyer,Al",
        'Square,Result,Ship,Notes\nB7,miss,,"a; b\nc"\nC3,hit,,try #2\nC4,sunk,Destroyer',
        "B7\tmiss\nC3\thit\nC4\tsunk\tDestroyer",
    ],
)
def test_other_ways_to_write_it(text):
    assert read_log(text) == LOG


@pytest.mark.parametrize("text", ["", "\n \n", "# nothing yet"])
def test_an_empty_log_is_the_opening(text):
    assert read_log(text) == []


@pytest.mark.parametrize(
    ("text", "announce", "words"),
    [
        ("B7 mis\nC3 hit", "sunk-name", "line 1: cannot read"),
        ("K1 miss\nC3 hit", "sunk-name", "line 1: .*K1"),
        ("B7 miss\n\nC3", "sunk-name", "line 3: cannot read"),
        ("B7 miss C3 hit", "sunk-name", "one shot on each line"),
        ("Game,Square,Result\n1,B7,miss\n2,C3,hit", "hit", "which game .* '1' and '2'"),
        ("Partie;Square;Result\n1;B7;miss\n1;B8;miss\n2;C3;hit", "hit", "which game"),
        ("Square,Result,Sunk?\nC4,hit,yes", "sunk", "line 2"),
        ("A1 miss\n" * 100_000, "hit", "line 1001: .* at most 1,000 shots"),
        ("C4 sunk Dinghy", "sunk-name", "no ship called 'Dinghy'"),
        ("C4 sunk", "sunk-name", "must name its ship"),
        ("C4 hit Cruiser", "sunk-name", "names no ship"),
        ("C4 hit", "name", "must name its ship"),
        ("C4 sunk", "hit", "sinkings are not announced"),
        ("C4 sunk Destroyer", "reveal", "must give the ship's squares"),
        ("C4 sunk Destroyer C3-C4", "sunk-name", "gives no ship's squares"),
        ("A1 miss\n" * 1001, "hit", "line 1001: .* at most 1,000 shots"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named_with_its_line(text, announce, words):
    with pytest.raises(BattleshipError, match=words):
        read_log(text, Rules(announce=announce))


@given(
    st.lists(st.sampled_from(["B7", "7", "hit", "sunk", "miss", "Cruiser", *' \n,-#é"0'])).map(
        "".join
    )
    | st.text(),
    st.sampled_from(ANNOUNCE),
)
@pytest.mark.slow
def test_any_text_gives_a_log_or_one_line_of_error(text, announce):
    rules = Rules(announce=announce)
    try:
        log = read_log(text, rules)
    except BattleshipError as error:
        assert str(error).startswith("line ") and "\n" not in str(error)
    else:
        assert read_log(write_log(log, rules.board), rules) == log


@pytest.mark.parametrize("wrong", ["B7 miss", Answer(100, "miss"), Answer(3, "splash")])
def test_answers_made_in_python_are_checked_too(wrong):
    with pytest.raises(BattleshipError, match="^shot 2: "):
        analyse([Answer(0, "miss"), wrong])
