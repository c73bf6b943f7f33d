"""The learner as a level: when it sees a fleet, what it says, what is saved, and forgetting."""

import pytest

from battleship import BattleshipError, Rules, deal
from battleship.hiders import HIDERS, edges
from battleship.match import Series, Setup, lessons
from battleship.match.saving import read_game, write_game
from battleship.strategies import learner

RULES = Rules()
FLEETS = [edges(RULES, 1, game) for game in range(4)]


def after(fleets, opponent="learner"):
    series = Series(Setup(opponent=opponent), seed=1)
    for fleet in fleets:
        series.next_game()
        series.place(fleet)
        series.match.resign()
    return series


def test_it_sees_a_fleet_only_when_a_game_against_it_is_over():
    series = after(FLEETS[:2])
    assert series.learned == learner.shown(*FLEETS[:2])
    series.next_game()
    series.place(FLEETS[2])
    assert series.learned == learner.shown(*FLEETS[:2])
    series.next_game()  # dropped, and so never opened
    assert series.learned == learner.shown(*FLEETS[:2])
    assert after(FLEETS, "captain").learned == learner


@pytest.mark.slow
def test_a_saved_game_keeps_the_lesson_and_resumes_with_the_same_shots():
    series = after(FLEETS[:3])
    series.next_game()
    series.place(FLEETS[3])
    series.match.fire(0)
    resumed = read_game(write_game(series))
    for match in (series.match, resumed.match):
        while not match.over:
            match.fire(match.views[0].unfired[0])
    assert resumed.match.history == series.match.history and len(series.match.views[1].log) < 32
    assert read_game(write_game(resumed)).learned == learner.shown(*FLEETS)


def test_the_lesson_outlasts_other_rules_and_opponents():
    series = after(FLEETS)
    series.next_game(Setup(Rules(6, [3], land="A1"), "dyk"))
    assert read_game(write_game(series)).learned == learner.shown(*FLEETS)


def test_it_forgets_between_games_and_the_score_stands():
    series = after(FLEETS)
    series.forget()
    assert read_game(write_game(series)).learned == learner and series.score == [0, 4]
    series.place(deal())
    with pytest.raises(BattleshipError, match="between games"):
        series.forget()


@pytest.mark.parametrize(
    ("hider", "words"),
    [
        ("uniform", "no clear habit"),
        ("edges", "along the edges"),
        ("apart", "keep your ships apart"),
        ("clustered", "let your ships touch"),
    ],
)
def test_it_says_what_it_suspects(hider, words):
    taught = learner.shown(*(HIDERS[hider](RULES, 1, game) for game in range(8)))
    assert words in lessons.in_words(taught, RULES)
    assert "no fleet of yours" in lessons.in_words(taught, Rules(8))


def test_the_map_is_exact_for_one_ship_and_follows_the_habit():
    assert lessons.as_map(learner, Rules("1x3", [2])).labels == {0: 50, 1: 100, 2: 50}
    before, now = (lessons.as_map(who, RULES).heat for who in (learner, learner.shown(*FLEETS)))
    assert before[4] < before[44] and now[4] > 3 * now[44]
