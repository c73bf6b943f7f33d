"""The player who promises 67 shots."""

import pytest

from battleship import BattleshipError, Rules, deal, play
from battleship.hiders import HIDERS
from battleship.strategies.promise import sure_to_sink


@pytest.mark.parametrize("announce", ["sunk-name", "reveal", "name"])
@pytest.mark.parametrize("hider", ["clustered", "edges", "off-dark"])
@pytest.mark.slow
def test_it_keeps_the_promise_and_never_repeats_a_shot(announce, hider):
    for number in range(4):
        game = play(sure_to_sink, HIDERS[hider](Rules(announce=announce), 13, number))
        assert game.finished and 57 <= game.shots <= 67
        assert len({said.square for said in game.log}) == game.shots


@pytest.mark.slow
def test_on_a_crowded_board_it_needs_at_most_17_more_than_the_dark_squares():
    for number in range(10):
        game = play(sure_to_sink, deal(Rules(6), 13, number))
        assert game.finished and game.shots <= 18 + 17


@pytest.mark.parametrize("rules", [Rules(ships=[3, 2]), Rules(announce="sunk"), Rules(salvo=2)])
def test_it_refuses_rules_for_which_nothing_is_proved(rules):
    with pytest.raises(BattleshipError, match="this promise needs"):
        play(sure_to_sink, deal(rules))
