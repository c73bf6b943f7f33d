"""An entry plays as Python would run it, in either form, and what is left out is reported."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_book.cli import main
from battleship_book.handins.entries import playing_part

from ..support.checkout import ROOT

START = """\
import random
from battleship import Rules, deal, play
from battleship.experiments import simulate
tiny = Rules(board=3, ships="2")
order = list(range(9))
def strategy(view, dice):
    yield from order
    yield from range(9)"""
TEST = "simulate(strategy, rules=tiny, games=2)"
CHANGES = [
    "mine = order; mine.reverse()",
    "first = order.pop(0)\norder.append(first)",
    "order = order[1::2] + order[::2]",
    "alias = order\nalias += [4]",
    "box = {'o': order}\n_ = box['o'].insert(0, 5)",
    "random.seed(3)\nrandom.shuffle(order)",
    "def turn(xs):\n    xs.append(xs.pop(0))\nprint(turn(order))",
    "def flip():\n    global order\n    order = order[::-1]\ndone = flip()",
    "def both():\n    return late()\ndef late():\n    order.insert(2, 8)\nassert not both()",
    "def call(f):\n    f()\n@call\ndef _():\n    order.sort()",
    "class Bag:\n    items = order\nBag.items.reverse()",
    "globals()['order'] = [7, *order]",
    "print('é'); order[0] = (\n    3\n    % 2); print('''\n%s''')",
    f"[run] = {TEST}\norder = [run.shots[0] % 9, *order]",
    f"for _ in range(2):\n    order.insert(0, {TEST}[0].shots[1] % 9)",
    f"def tune():\n    table = order\n    table[1] = {TEST}[0].shots[0] % 9\ntune()",
    f"same = order\nif {TEST}:\n    same.reverse()",
    f"{TEST}\ndef strategy(view, dice):\n    yield from [*order[::-1], *range(9)]",
]
# None of these could be run here: each would fail, or take hours.
SHOWS = [
    "%matplotlib inline",
    "!pip install absent",
    "order?",
    "get_ipython().run_line_magic('matplotlib', 'inline')",
    "import matplotlib.absent as plt\nfig, ax = plt.subplots()\nax.plot(order)",
    "import math, seaborn.absent as sns\ndef show(xs):\n    sns.heatmap(xs)\nshow(order)",
    "from battleship.widgets import Absent\nAbsent(play(strategy, deal()))",
    "[result] = simulate(strategy, games=10**9)\nmean = result.mean\nprint(mean)",
    "means = []\nfor n in range(9):\n    means.append(simulate(strategy, games=10**9))",
    "assert strategy(None, None) == 100",
    "print(order[100])",
    "scratch = 1 / 0",
    "name = input()",
    "if __name__ == '__main__':\n    order.clear()",
]


def shots(code):
    names = {}
    exec(code, names)
    return list(names["strategy"](None, None))


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.sampled_from(CHANGES + SHOWS), max_size=7))
def test_a_notebook_and_a_script_play_as_python_does(cells):
    script = "\n".join([START, *cells])
    part = playing_part([START, *cells])
    assert part == playing_part([script])
    assert shots(part.code) == shots("\n".join([START, *(x for x in cells if x in CHANGES)]))
    kept = part.code.split("\n")
    for number, line in enumerate(script.split("\n"), 1):
        if line[0].isalpha() and kept[number - 1 : number] != [line]:
            assert part.left_out[number] == line


@pytest.mark.parametrize("cell", CHANGES)
def test_what_changes_the_strategy_runs(cell):
    assert shots(playing_part([START, cell]).code) == shots(f"{START}\n{cell}")


@pytest.mark.parametrize("cell", SHOWS)
def test_what_is_for_show_is_left_out_and_reported(cell):
    code, left_out = playing_part([START, cell])
    assert shots(code) == shots(START) and cell.split("\n")[0] in left_out.values()


@pytest.mark.parametrize(
    "cell",
    [
        "%time order.reverse()",
        "%%time\norder.reverse()",
        "%%capture\norder.reverse()",
        "  order.reverse()",
        "get_ipython().run_cell_magic('time', '', 'order.reverse()\\nprint(order[99])\\n')",
    ],
)
def test_code_under_a_magic_runs(cell):
    assert shots(playing_part([START, cell]).code) == shots(f"{START}\norder.reverse()")


def test_a_learner_is_trained_by_play_and_only_tested_by_simulate():
    learner = "def strategy(view, dice):\n    order.append(order.pop(0))\n    yield from order"
    training = "for _ in range(2):\n    play(strategy, deal(tiny, 1))"
    code, left_out = playing_part([START, learner, training, TEST])
    assert shots(code)[0] == 3 and TEST in left_out.values()


def test_a_broken_cell_counts_only_if_the_strategy_needs_it():
    assert playing_part([START, "x = ("]).left_out[9] == "x = ("
    for cells in ([START, "order = ("], ["%pwd\n" * 8 + "pass", "def mine(view, dice)\n  pass"]):
        with pytest.raises(SyntaxError) as error:
            shots(playing_part(cells).code)
        assert error.value.lineno == "\n".join(cells).count("\n", 0, -8) + 1


def test_an_ordinary_entry_is_run_whole():
    code = '"""Mine."""\nimport math\ndef spare(x=1): pass\ndef strategy(view, dice): return 0'
    assert playing_part([code]) == (code, {})


@pytest.mark.slow
def test_a_whole_chapter_is_ranked_in_either_form_and_the_report_says_what_was_not_run(
    tmp_path, capsys
):
    notebook = json.loads((ROOT / "notebooks/10-your-own-strategy.ipynb").read_text("utf-8"))
    for source in ("%matplotlib inline", "strategy = roomy", "measure(strategy)"):
        notebook["cells"].append({"cell_type": "code", "source": source})
    cells = ["".join(x["source"]) for x in notebook["cells"] if x["cell_type"] == "code"]
    part = playing_part(cells)
    assert "battleship" not in part.code.replace("    from battleship import Shot", "")
    assert "strategy = roomy" in part.code

    (tmp_path / "ada.ipynb").write_text(json.dumps(notebook))
    (tmp_path / "bo.py").write_text("\n".join(cells), "utf-8")
    (tmp_path / "cy.py").write_text(f"{START}\norder = range(100)\nprint({TEST})")
    (tmp_path / "di.py").write_text(f"{START}\nfrom matplotlib import absent\norder = absent()")
    assert main(["tournament", str(tmp_path), "--games=3", "--rivals=none", "--trust"]) == 0
    out = capsys.readouterr().out
    assert "1. ada" in out and "1. bo.py" in out and "3. cy.py" in out
    assert f"line 10 [print({TEST})]" in out and "bo.py: lines 1, 3, " in out
    assert "di.py: line 9: " in out.partition("Not ranked")[2]
