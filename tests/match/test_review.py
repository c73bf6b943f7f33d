"""The review of salvoes, each of which is aimed before any of its answers is heard."""

import pytest

from battleship import BattleshipError, Rules, read_fleet
from battleship.match import FRIEND, Match, Series, Setup, commentary, review, verdict
from battleship.match.review import hint
from battleship.notation import read_log


def test_a_salvo_is_judged_on_what_had_been_heard_as_a_count_by_hand_has_it():
    rules = Rules("1x5", [2], salvo=2)  # four places: the ends are on one, and the rest on two
    judged = list(review(read_log("A1 miss\nA2 miss\nA3 hit\nA4 sunk Destroyer", rules), rules))
    assert [shot.cells() for shot in judged] == [
        ("1. A1", "miss", "25%", "A4 50%"),  # the hint was A2 A4
        ("2. A2", "miss", "50%", "A2 50%"),
        ("3. A3", "hit", "50%", "A3 50%"),
        ("4. A4", "sunk", "100%", "A4 100%"),
    ]
    assert verdict(judged, 4).startswith("Skill: 4 shots took 90% of the best chances on offer.")
    assert sum(shot.chance for shot in judged) == 2.25


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("salvo", [1, 3, 7, "afloat"])
def test_to_follow_every_hint_in_any_order_is_full_skill(salvo, again):
    rules = Rules(5, [3, 2, 2], salvo=salvo, again=again)
    series = Series(Setup(rules, "captain"), seed=3)
    series.place(series.random_fleet())
    match, promised = series.match, []
    while not match.over:
        analysis, advice = hint(match.views[0], match.shots_left)
        names = advice.partition(": ")[2].rstrip(".").split()[: match.shots_left]
        for square in map(rules.board.square, reversed(names)):
            promised.append(analysis.chances[square])
            match.fire(square)
    log = match.views[0].log
    judged = list(review(log, rules, match.salvoes[0]))
    assert [shot.chance for shot in judged] == promised[: len(log)]
    assert "took 100% of the best chances on offer. Luck" in verdict(judged, len(log))
    if salvo == "afloat":
        with pytest.raises(BattleshipError, match="the size of each salvo"):
            list(review(log, rules))
    else:
        assert [shot.chance for shot in review(log, rules)] == promised[: len(log)]


def test_a_shot_that_was_known_to_be_hopeless_is_still_counted():
    rules = Rules("1x7", [3], salvo=2)
    match = Match(Setup(rules, FRIEND), [read_fleet("A5-A7", rules)] * 2, 0, "00")
    for square in ["A3", "A2", "A1", "A2", "A1", "A5"]:
        match.fire(square)
    assert "and 1 could not have hit" in verdict(list(review(match.views[0].log, rules)), 4)


def test_a_salvo_s_misses_are_told_together():
    rules = Rules("1x7", [3], salvo=3)
    match = Match(Setup(rules, FRIEND), [read_fleet("A5-A7", rules)] * 2, 0, "00")
    for square in ("A1", "A5", "A2"):
        match.fire(square)
    assert commentary.news(match) == "Player 1: A1 A2, miss; A5, hit!"
