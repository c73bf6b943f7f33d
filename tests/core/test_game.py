"""The referee, what a player may conclude, and the loop that plays a strategy."""

import gc
from itertools import permutations
from types import FunctionType, ModuleType

import pytest

from battleship import (
    Answer,
    BattleshipError,
    Dice,
    Fleet,
    Referee,
    Rules,
    Shot,
    View,
    deal,
    play,
    read_fleet,
)
from battleship.core.rules import ANNOUNCE, TOUCHING

DESTROYER = read_fleet("A1-A2", Rules(3, [2]))


def scan(view, dice):
    return view.unfired[0]


def view_after(fleet, shots):
    referee, view = Referee(fleet), View(fleet.rules)
    for shot in shots.split():
        view.hear(referee.fire(shot))
    return view


@pytest.mark.parametrize(
    ("announce", "hit", "sinking"),
    [
        ("hit", Answer(0, "hit"), Answer(1, "hit")),
        ("sunk", Answer(0, "hit"), Answer(1, "sunk")),
        ("sunk-name", Answer(0, "hit"), Answer(1, "sunk", "Destroyer")),
        ("reveal", Answer(0, "hit"), Answer(1, "sunk", "Destroyer", (0, 1))),
        ("name", Answer(0, "hit", "Destroyer"), Answer(1, "sunk", "Destroyer")),
    ],
)
def test_the_referee_says_what_the_rules_announce(announce, hit, sinking):
    referee = Referee(read_fleet("A1-A2", Rules(3, [2], announce=announce)))
    assert referee.fire("B2") == Answer(4, "miss")
    assert referee.fire("A1") == hit
    assert referee.fire("A1") == Answer(0, "miss")
    assert not referee.all_sunk
    assert referee.fire(1) == sinking
    assert referee.all_sunk


@pytest.mark.parametrize("move", [9, -1, "D1", None, True, 1.0, (0, 0)])
def test_a_move_that_is_no_square(move):
    with pytest.raises(BattleshipError, match="off the 3x3 board|is not a square"):
        play(lambda view, dice: move, DESTROYER)


def check_view_all_game(fleet, order):
    """A view may be unsure, but never wrong; where the rules tell enough it is never unsure."""
    rules, referee, view = fleet.rules, Referee(fleet), View(fleet.rules)
    named = rules.announce in ("sunk-name", "reveal", "name")
    apart = rules.touching != "allowed" and rules.announce != "hit"
    for square in order:
        view.hear(referee.fire(square))
        afloat = [(ship, set(at)) for ship, at in fleet if not set(at) <= view.fired]
        wounds = {s for _, at in afloat for s in at & view.fired}
        assert view.hits == fleet.squares & view.fired
        assert view.misses == view.fired - fleet.squares
        assert wounds <= view.unresolved <= view.hits
        true, believed = [ship.length for ship, _ in afloat], [s.length for s in view.afloat]
        assert all(believed.count(n) >= true.count(n) for n in true)
        if named:
            assert view.afloat == [ship for ship, _ in afloat]
        if apart or rules.announce in ("reveal", "name"):
            assert view.unresolved == wounds
            assert sorted(believed) == sorted(true)


@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize(
    ("board", "touching"), [(5, "allowed"), ("3x6", "allowed"), (7, "corners"), (8, "never")]
)
@pytest.mark.slow
def test_the_view_is_sound_in_random_games(board, touching, announce):
    rules = Rules(board, [4, 3, 3, 2, 2, 1], touching, announce)
    for game in range(60):
        fleet = deal(rules, game=game)
        order = [*rules.board.squares, *sorted(fleet.squares)[:4]]
        Dice("view", game).shuffle(order)
        check_view_all_game(fleet, order)


@pytest.mark.slow
@pytest.mark.parametrize("announce", ["sunk", "sunk-name"])
@pytest.mark.parametrize("text", ["A1-A3\nA4-A5\nA6", "A2-A4\nA1-B1\nB2", "B1-B3\nA2-A3\nC2"])
def test_the_view_is_sound_in_every_order_on_touching_ships(text, announce):
    fleet = read_fleet(text, Rules(6, [3, 2, 1], announce=announce))
    for order in permutations(sorted(fleet.squares)):
        check_view_all_game(fleet, order)


def test_a_doubtful_wreck_is_settled_by_a_later_sinking():
    fleet = read_fleet("Cruiser A3-C3\nDestroyer A1-A2", Rules(ships=[3, 2]))
    view = view_after(fleet, "A1 A3 A2")
    assert view.board.names(sorted(view.unresolved)) == "A1 A3"
    assert view_after(fleet, "A1 A3 A2 B3 C3").unresolved == set()


def test_an_unnamed_sinking_strikes_off_a_length_that_is_plain():
    view = view_after(read_fleet("A1-A3\nE1-E2", Rules(ships=[3, 2], announce="sunk")), "E1 E2")
    assert [ship.length for ship in view.afloat] == [3]
    assert view.unresolved == set()


def reachable(*roots):
    """Every object that these hold, however deeply. Classes and code belong to no one game."""
    seen, waiting = {}, list(roots)
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return list(seen.values())


@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize("touching", TOUCHING)
def test_no_path_leads_from_a_strategys_arguments_to_the_fleet(touching, announce):
    fleet = deal(Rules(7, [3, 2, 2], touching, announce))

    def leaks(view, *others):
        hidden = [at for at in fleet.placements if not set(at) <= view.fired]
        return [
            thing
            for thing in reachable(view, *others)
            if isinstance(thing, Fleet | Referee) or any(thing is at for at in hidden)
        ]

    def inspect_then_scan(view, dice):
        assert not leaks(view, dice)
        return scan(view, dice)

    assert play(inspect_then_scan, fleet).finished
    careless = View(fleet.rules)
    careless.log.append({"deep": [Referee(fleet).fire]})
    assert fleet in leaks(careless)


def test_functions_generators_names_and_reasons_all_play_alike():
    def by_name(view, dice):
        yield from view.board.names(view.board.squares).split()

    def with_reason(view, dice):
        return Shot(view.unfired[0], "hunt", "the first unfired square")

    fleet = deal()
    games = [play(strategy, fleet) for strategy in (scan, by_name, with_reason)]
    assert games[0].log == games[1].log == games[2].log
    assert games[0].finished and games[0].shots == max(fleet.squares) + 1
    assert games[2].moves[0].reason == "the first unfired square"
    assert games[0].view(3).fired == {0, 1, 2}


def test_a_repeat_is_a_miss_and_is_paid_for():
    game = play(lambda view, dice: iter([0, 0, 1]), DESTROYER)
    assert [answer.result for answer in game.log] == ["hit", "miss", "sunk"]
    assert game.view().hits == {0, 1} and not game.view().misses


def test_a_game_ends_at_ten_shots_a_square():
    endless = play(lambda view, dice: 8, DESTROYER)
    assert (endless.finished, endless.shots) == (False, 90)
    just_in_time = play(lambda view, dice: iter([8] * 88 + [0, 1]), DESTROYER)
    assert (just_in_time.finished, just_in_time.shots) == (True, 90)


def test_a_strategy_that_stops_leaves_the_game_unfinished():
    assert (
        repr(play(lambda view, dice: iter([0, 5]), DESTROYER)) == "<Game: unfinished after 2 shots>"
    )


def test_changing_the_view_does_not_change_the_record():
    def forgetful(view, dice):
        view.log.clear()
        return scan(view, dice)

    assert play(forgetful, deal()).log == play(scan, deal()).log


def test_the_seed_and_game_fix_a_strategys_dice():
    def log(seed, game):
        return play(lambda view, dice: dice.choice(view.unfired), deal(), seed, game).log

    assert log(1, 2) == log(1, 2)
    assert log(2, 2) != log(1, 2) != log(1, 3)


def test_a_grid_tells_apart_all_that_a_view_knows():
    rules = Rules("2x5", [2, 2], land="B5")
    view, referee = View(rules), Referee(read_fleet("A1-A2\nB1-B2", rules))
    for square in ("A1", "A2", "A3", "B1", "B1"):
        view.hear(referee.fire(square))
    view.aim(rules.board.square("B2"))
    assert view.grid() == [[3, 3, 1, 0, 0], [2, 4, 0, 0, 1]]
