"""The contract that every built-in strategy keeps, and the particular ones' exact definitions."""

from itertools import product

import pytest

from battleship import BattleshipError, Dice, Fleet, Rules, Shot, deal, play, read_fleet
from battleship.core.berths import margin
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.experiments import simulate
from battleship.strategies import STRATEGIES, named

# Small, so that the slowest strategy can play them all.
SHAPES = [("5x5", [3, 2, 2]), ("4x5", [3, 1, 1]), ("1x9", [3, 2, 1]), ("7x2", [4, 1]), ("1", [1])]
PACKED = [("2x3", [2, 2, 2]), ("3x3", [3, 2, 2, 1]), ("1x7", [3, 2, 2])]  # sinkings are in doubt
GAMES = 4


def squares(game):
    return [answer.square for answer in game.log]


def answers_in_common(one, other):
    differ = (i for i, (a, b) in enumerate(zip(one.log, other.log, strict=False)) if a != b)
    return next(differ, min(one.shots, other.shots))


@pytest.mark.parametrize(("touching", "announce"), list(product(TOUCHING, ANNOUNCE)))
@pytest.mark.parametrize("name", STRATEGIES)
@pytest.mark.slow
def test_the_contract(name, touching, announce):
    strategy = STRATEGIES[name]
    for board, ships in SHAPES + PACKED * (touching == "allowed"):
        rules = Rules(board, ships, touching, announce)
        games = [play(strategy, deal(rules, 1, game), seed=7) for game in range(GAMES)]
        for game in games:
            assert game.finished or name == "mod3-queue", game.fleet
            assert len(set(squares(game))) == game.shots, game.fleet
            assert game.finished == (game.fleet.squares <= set(squares(game)))
            assert all(move.reason for move in game.moves if isinstance(move, Shot))
            # The same dice and the same answers must give the same next shot: there is no peeking.
            for other in games:
                alike = answers_in_common(game, other) + 1
                assert squares(game)[:alike] == squares(other)[:alike], (game.fleet, other.fleet)
        for game in games[:2]:
            length = game.shots if game.finished else None
            assert simulate(strategy, fleets=game.fleet, games=1, seed=7)[0].shots == [length]


@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize("name", ["parity-then-finish", "parity-hybrid", "hunt-target"])
def test_the_hand_players_finish_crowded_and_large_boards(name, announce):
    for rules, games in (
        (Rules(5, announce=announce), 60),
        (Rules(26, [26, 2, 1], "allowed", announce), 1),
    ):
        for game in range(games):
            played = play(STRATEGIES[name], deal(rules, 2, game), 2, game)
            assert played.finished and len(set(squares(played))) == played.shots, played.fleet


# The definitions again, on rows and columns, sharing no code with the package.

CELLS = list(product(range(10), repeat=2))


def ships_of(fleet):
    return [{divmod(square, 10) for square in placement} for placement in fleet.placements]


def beside(row, column):
    steps = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [(r, c) for r, c in steps if 0 <= r < 10 and 0 <= c < 10]


def literal_parity(fleet, finish_first):
    ships, shots = ships_of(fleet), []
    while afloat := [ship for ship in ships if not ship <= set(shots)]:
        wounds = [cell for ship in afloat for cell in ship if cell in shots]
        finishing = sorted(cell for hit in wounds for cell in beside(*hit) if cell not in shots)
        dark = [(r, c) for r, c in CELLS if (r + c) % 2 == 0 and (r, c) not in shots]
        shots.append((finishing + dark if finish_first else dark + finishing)[0])
    return [10 * r + c for r, c in shots]


def literal_mod3(fleet, dice):
    occupied = set().union(*ships_of(fleet))
    hunt, targets, tried = [(r, c) for r, c in CELLS if (r + c) % 3 == 0], [], []
    dice.shuffle(hunt)
    while not occupied <= set(tried) and (targets or hunt):
        cell = targets.pop(0) if targets else hunt.pop()
        if cell not in tried:
            tried.append(cell)
            if cell in occupied:
                targets += [near for near in beside(*cell) if near not in tried]
    return [10 * r + c for r, c in tried]


@pytest.mark.slow
@pytest.mark.parametrize("ships", ["5,4,3,3,2", "3,3"])
def test_p_h_and_mod3_fire_exactly_as_defined(ships):
    for game in range(60):
        fleet = deal(Rules(ships=ships, announce="reveal"), 3, game)
        for name, expected in {
            "parity-then-finish": literal_parity(fleet, finish_first=False),
            "parity-hybrid": literal_parity(fleet, finish_first=True),
            "mod3-queue": literal_mod3(fleet, Dice("shots", 3, game)),
        }.items():
            assert squares(play(STRATEGIES[name], fleet, 3, game)) == expected, (name, fleet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ships", "reference"),  # from separate programs, each with an error of 0.02 or less
    [
        ("random", "5,4,3,3,2", 17 * 101 / 18),
        ("scan", "5,4,3,3,2", 88.72),
        ("scan", "3,3", 1714214 / 23768),
        ("mod3-queue", "5,4,3,3,2", 57.31),
        ("mod3-queue", "3,3", 33.73),
        ("parity-then-finish", "5,4,3,3,2", 68.010),
        ("parity-then-finish", "3,3", 56.879),
        ("parity-hybrid", "5,4,3,3,2", 58.79),
        ("parity-hybrid", "3,3", 39.56),
    ],
)
def test_means_match_the_reference_values(name, ships, reference):
    [result] = simulate(name, rules=Rules(ships=ships, announce="reveal"), games=3000, seed=11)
    assert abs(result.mean - reference) < 3 * result.estimate.stderr
    slips = name == "mod3-queue" and ships.endswith("2")
    assert result.unfinished / 3000 == (pytest.approx(0.203, abs=0.022) if slips else 0)


@pytest.mark.slow
def test_hunt_target_takes_at_most_51_shots():
    [result] = simulate("hunt-target", games=600, seed=11)
    assert result.unfinished == 0 and result.estimate.interval[1] <= 51.0


def test_mod3_stops_when_the_destroyer_lies_between_its_stripes():
    game = play(STRATEGIES["mod3-queue"], read_fleet("A2-A3", Rules(ships=[2])))
    assert not game.finished and game.shots == 34


def test_hunt_target_follows_a_line_and_leaves_a_wreck_alone():
    fleet = Fleet(Rules(ships=[5, 2]), [range(43, 48), [98, 99]])
    for seed in range(20):
        game = play(STRATEGIES["hunt-target"], fleet, seed)
        hits = [i for i, answer in enumerate(game.log) if answer.square in fleet.placements[0]]
        assert all(square // 10 == 4 for square in squares(game)[hits[1] : hits[-1]])
        assert [move.mode for move in game.moves[hits[-1] + 1 :][:1]] in ([], ["hunt"])


@pytest.mark.parametrize("wrong", ["Scan!", "", None, ["scan"]])
def test_an_unknown_strategy_lists_the_choices(wrong):
    with pytest.raises(BattleshipError, match="no strategy called .* choose from random, scan"):
        named(wrong)


@pytest.mark.parametrize("touching", ["corners", "never"])
def test_hunt_target_never_fires_where_a_wreck_rules_a_ship_out(touching):
    rules = Rules(touching=touching)
    for seed in range(10):
        game = play(STRATEGIES["hunt-target"], deal(rules, seed), seed)
        assert game.finished
        for place in game.fleet.placements:
            sunk = max(map(squares(game).index, place))
            assert margin(rules.board, touching, place).isdisjoint(squares(game)[sunk:])
