"""The lesson plans: their form, and that each link opens what the text beside it describes."""

import re
from html import unescape

import pytest

from battleship import Rules, widgets

from ..support.checkout import ROOT
from ..support.operate import complains, control, link, open_link, press, scene, text

TEACHING = ROOT / "book" / "teaching"
LESSONS = ["parity-and-proof", "open-and-closed-loops", "chance-and-fair-experiments"]
LINKS = {
    words: (key, unescape(query))
    for page in sorted(TEACHING.glob("*.md"))
    for query, key, words in re.findall(
        r'<a href="[^"?]*\?([^"#]*)#(\w+)">(.*?)</a>', page.read_text("utf-8")
    )
}
INSTRUMENTS = {
    "dodger": widgets.DodgingDestroyer,
    "editor": widgets.FleetEditor,
    "hunter": widgets.ParityHunter,
    "painter": widgets.PatternPainter,
    "replay": lambda: widgets.Replay("scan", "scan"),
    "results": lambda: widgets.ClassResults(Rules(3, [2])),
    "simulation": widgets.PairedSimulation,
}
# For the words of each link: the buttons to press, and what must then be showing.
SHOWS = {
    "this destroyer": ([], "0 shots fired 60 places to hide"),
    "the destroyer that dodges, on 6 by 6": (["Show the dominoes"], "18 dominoes whole"),
    "the pattern of question 1": ([], "D3-D4.* 21 painted 18 fewest possible 1 place "),
    "an empty board for a destroyer": ([], "0 painted 18 fewest possible 60 places"),
    "seventeen shots, and one domino still whole": ([], "17 shots fired .* 1 domino whole"),
    "the painter, set for a cruiser": ([], "0 painted 12 fewest possible"),
    "the hunter against a fleet on only seven dark squares": ([], "50 − 7 . 1 = 44"),
    "two ships on the small board": ([], "the board from the link"),
    "the replay, just after that hit on B3": ([], "Shot 3, A3: miss.*Shot 3, B3: hit"),
    "the queue against the careful method": (["End"], r"mod3-queue: 21 shots.*hunt-target: 1\d "),
    "Class results, set up for lesson 2": ([], "scan.*mod3-queue.*hunt-target.* 30 shots in a"),
    "P and H on the practice fleet": (["End"], "then-finish: 24 shots.*hybrid: 16 shots"),
    "Class results, set up for lesson 3": ([], "then-finish.*hybrid.*random.* 30 shots in a"),
    "H against Q for 30 games": (["Run"], "30 of 30 games played 0.20 ± 0.95 second − first"),
    "the same for 5,000 games": (["Run"], "5,000 of 5,000 games played −0.42 ± 0.06"),
    "this page with the standard rules": ([], "random.*parity-hybrid.*hunt-target.* 100 "),
}


def opened(words):
    key, query = LINKS[words]
    assert query.startswith(f"for={key}&")
    instrument = INSTRUMENTS[key]()
    open_link(instrument, query)
    assert not complains(instrument)
    return instrument


@pytest.mark.slow
@pytest.mark.parametrize("words", sorted({*LINKS, *SHOWS}))
def test_a_link_opens_as_described(words):
    instrument, (buttons, pattern) = opened(words), SHOWS[words]
    for label in buttons:
        press(instrument, label)
    assert re.search(pattern, text(instrument)), text(instrument)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_s_links_open_their_instruments_alone(lesson):
    queries = re.findall(r'href="[^"?]*\?([^"#]*)', (TEACHING / f"{lesson}.md").read_text("utf-8"))
    assert queries and all("view=alone" in query for query in queries)


def test_the_boards_behind_the_links_are_those_of_the_text():
    assert str(opened("two ships on the small board").fleet) == "Cruiser B2-B4\nSubmarine D5-F5"
    assert control(opened("Class results, set up for lesson 3"), "Announce").value == "reveal"
    rival_of_the_next_step = "mod3-queue"
    assert rival_of_the_next_step not in link(opened("Class results, set up for lesson 3"))
    hunt = scene(opened("the hunter against a fleet on only seven dark squares"))
    assert len({*sum(hunt.ships, ())} & {*hunt.board.dark}) == 7
    sea = scene(opened("seventeen shots, and one domino still whole"))
    assert sea.board.names({*sea.board.dark} - {*sea.shots}) == "E3"


@pytest.mark.slow
def test_the_worked_queue_is_the_one_that_the_replay_follows():
    page = (TEACHING / "open-and-closed-loops.md").read_text("utf-8")
    rows = re.findall(r"^\| ([A-F]\d) \| (\w+) \| (.*) \|$", page, re.MULTILINE)
    replay = opened("the replay, just after that hit on B3")
    press(replay, "End")
    game = scene(replay, 1)
    fired = [(game.board.name(answer.square), answer.result) for answer in game.log[2:]]
    assert len(rows) == 5
    for step, (square, result, queue) in enumerate(rows):
        waiting = queue.split(", ")
        assert fired[step] == (square, result)
        assert [name for name, _ in fired[step + 1 :][: len(waiting)]] == waiting


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_plan_fills_fifty_minutes_and_agrees_with_its_steps(lesson):
    page = (TEACHING / f"{lesson}.md").read_text("utf-8")
    plan = re.findall(r"^\| (\d+)–(\d+) \| (.*?) \|", page, re.MULTILINE)
    assert ["0", *(end for _, end, _ in plan)] == [*(start for start, _, _ in plan), "50"]
    steps = re.findall(r"^## (.*) \((\d+) minutes\)", page, re.MULTILINE)
    assert len(steps) >= 5 and {*steps} <= {(step, str(int(b) - int(a))) for a, b, step in plan}
