"""`sharp`: its count, its auction, its trainer, and the rules that it was not trained for."""

import json
import shutil
import subprocess
from collections import Counter
from itertools import product

import numpy as np
import pytest

from battleship import Referee, Rules, deal, play, read_fleet
from battleship.core.view import view_after
from battleship.strategies import best, sharp
from battleship.strategies.sharp_player import auction, features, placement_chances

from ..support.checkout import ROOT

RULES = Rules()
PLACES = [(ship, place) for ship in RULES.ships for place in RULES.board.placements(ship.length)]
HEAP = "C3-C7\nD3-D6\nE3-E5\nF3-F5\nE6-F6"
HEAPED = read_fleet(HEAP, RULES)
TRAINER = ROOT / "notebooks" / "runs" / "sharpen.c"
# Plays the fleet and the shots on its input, and prints the trainer's maps before each shot.
LOOK = """
#define main train
#include "sharpen.c"
#undef main
int main(void) {
    int q;
    set_up(), deal(), CLEAR(fleet);
    FOR(s, SHIPS) FOR(k, LENGTH[s]) if (scanf("%d", &q)) fleet[s] |= BIT(q + q / 10);
    while (scanf("%d", &q) == 1) {
        Map f[FEATURES] = {0};
        float clue[CLUES] = {0};
        look(f, clue), fire(q + q / 10);
        FOR(k, FEATURES) FOR(i, 100) printf("%f ", f[k][i + i / 10]);
    }
}
"""


def agrees(ship, place, log):
    """Whether this ship, lying here, would have given its part of these answers."""
    left = set(place)
    for answer in log:
        over = answer.square in left
        left.discard(answer.square)
        if over and answer.result != ("hit" if left else "sunk"):
            return False
        if answer.ship and over != (answer.ship == ship.name):
            return False
    return True


def test_its_chances_count_the_fleets_that_overlap_on_no_hit():
    referee = Referee(HEAPED)
    water = [q for q in range(100) if not (2 <= q // 10 <= 5 and 2 <= q % 10 <= 6)]
    hits = ["E5", "F5", "F6", "E4", "E6", "D4", "D5", "C5"]  # the destroyer's wreck is in doubt
    view = view_after(RULES, map(referee.fire, water + hits))
    options = [[p for p in PLACES if p[0] == ship and agrees(*p, view.log)] for ship in RULES.ships]
    fleets = [
        fleet
        for fleet in product(*options)
        if sorted(q for _, place in fleet for q in place if q in view.hits) == sorted(view.hits)
    ]
    uses = Counter(placed for fleet in fleets for placed in fleet)
    chances, struck = next(placement_chances(view))
    assert len(fleets) > 10
    assert chances.tolist() == pytest.approx([uses[p] / len(fleets) for p in PLACES])
    assert struck.tolist() == [not view.hits.isdisjoint(place) for _, place in PLACES]


def test_an_auction_gives_a_row_of_three_to_its_middle():
    chances = np.array([0.5 * (place in [(0, 1), (1, 2)]) for _, place in PLACES])
    ends = [strength[0] for strength in auction(chances, np.ones(100))]
    assert ends == pytest.approx([1 / 2, 1 / 8, 1 / 128])


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", [{"announce": "hit"}, {"touching": "never"}, {"salvo": 3}, {"board": 6}]
)
def test_it_is_best_under_other_rules(change):
    fleet = deal(RULES.replace(**change), 1)
    assert play(sharp, fleet, 2).log == play(best, fleet, 2).log


def test_it_sinks_a_heap_of_ships_and_takes_no_notice_of_dice_or_extra_turns():
    game = play(sharp, HEAPED)
    assert game.finished and len({answer.square for answer in game.log}) == game.shots
    again = read_fleet(HEAP, RULES.replace(again=True))
    assert play(sharp, again, seed=9).log == game.log


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_trainer_sees_the_same_maps(tmp_path):
    program = tmp_path / "look"
    build = ["cc", "-I", TRAINER.parent, "-x", "c", "-", "-o", program, "-lm"]
    subprocess.run(build, input=LOOK, text=True, check=True)
    for fleet in [HEAPED, *(deal(seed=4, game=game) for game in range(3))]:
        game = play(sharp, fleet)
        squares = [q for place in fleet.placements for q in place] + [a.square for a in game.log]
        printed = subprocess.check_output(program, input=" ".join(map(str, squares)), text=True)
        for shots, maps in enumerate(np.array(printed.split(), float).reshape(game.shots, 24, 100)):
            view = game.view(shots)
            chances, struck = next(placement_chances(view))
            assert np.allclose(features(view, chances * struck, chances * ~struck), maps, atol=1e-3)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_trainer_writes_weights_and_measures_them(tmp_path):
    program, fresh = tmp_path / "trainer", tmp_path / "weights.json"
    subprocess.run(["cc", "-O3", "-ffast-math", TRAINER, "-o", program, "-lm"], check=True)
    fresh.write_bytes(subprocess.check_output([program, "320", "1"]))
    shipped = ROOT / "battleship" / "strategies" / "sharp.json"
    for weights in (fresh, shipped):
        shapes = {name: np.shape(layer) for name, layer in json.loads(weights.read_text()).items()}
        assert shapes == {"direct": (24,), "out": (16,), "hidden": (16, 24)}
    again = json.loads(subprocess.check_output([program, "1920", "2026", shipped]))
    run = json.loads(TRAINER.with_name("sharp-without-luck.json").read_text())
    assert abs(again["mean"] - run["mean"]) < 4 * again["error"] < 2
