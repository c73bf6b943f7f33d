"""Fifty to find. How many to sink?"""

from collections.abc import Iterable

from battleship import Board, Fleet, Rules, read_fleet
from battleship.core.board import Square, squares_in
from battleship.guarantees import guarantee, hiding_places
from battleship.plots.scene import Scene
from battleship.strategies.promise import stories

from . import Wrong, exercise, expect_number

TEN, SIX, STANDARD = Board(), Board(6, 6), Rules()


@exercise("13.1", backdrop=Scene(TEN, shaded=TEN.dark), ships=STANDARD)
def the_full_price(ships: str | Fleet) -> str:
    fleet = read_fleet(str(ships))
    hits = fleet.squares.intersection(TEN.dark)
    beside = {near for hit in hits for near in TEN.neighbours[hit]}
    most = sum(3 * ((length + 1) // 2) + 1 for length in STANDARD.lengths)
    if len(beside) < most:
        raise Wrong(
            f"Its {len(hits)} dark hits have only {len(beside)} neighbours. Can it cover more dark"
            " squares? Is a neighbour lost over the edge, or shared by two ships?",
            Scene(TEN, "The neighbours", TEN.dark, ships=fleet.placements, rings=beside),
        )
    return f"Its dark hits have {most} neighbours, and none is shared between ships."


@exercise("13.2", backdrop=Scene(SIX, shaded=SIX.dark), ordered=True)
def the_order_matters(order: Iterable[Square | str]) -> str:
    shots = list(dict.fromkeys(squares_in(SIX, order)))
    if left := hiding_places(SIX, 2, shots):
        scene = Scene(SIX, "The escape", ships=left[:1], shots=shots)
        raise Wrong(f"A destroyer on {SIX.span(left[0])} is never found.", scene)
    least = len(guarantee(SIX, 2).packing) + 2
    for turn, square in enumerate(shots, 1):
        untried = set(SIX.neighbours[square]).difference(shots[:turn])
        if untried and turn + len(untried) > least:
            raise Wrong(
                f"If shot {turn}, at {SIX.name(square)}, is the first hit, sinking may take until"
                f" shot {turn + len(untried)}. Which squares are cheapest to finish from?",
                Scene(SIX, "Still to try", shots=shots[:turn], rings=untried),
            )
    return f"Wherever it lies, it is sunk by shot {least}."


@exercise("13.3")
def two_hits(number: int) -> str:
    told = stories(TEN, set(squares_in(TEN, "E5 E7")))
    alone = sum(len(story) == 1 for story in told)
    slips = {
        alone: "Those have one ship. The two hits might also be on different ships.",
        len(told) - alone: "Those have two ships. One ship might also cover both hits.",
    }
    hint = "Take one ship, then two. There is only one destroyer, and two ships cannot share E6."
    expect_number(number, len(told), hint, slips=slips)
    return f"{alone} have one ship, and {len(told) - alone} have two."


@exercise("13.4")
def a_lone_cruiser(shots: int) -> str:
    touch = len(guarantee(Board(5, 5), 3).packing)
    slips = {
        touch: "That many are sure to touch it. It has still to be sunk.",
        touch + 2: "One packing shows that you need that many. What do two packings show?",
    }
    expect_number(shots, touch + 3, "Count the misses, and then the hits.", slips=slips)
    return f"{touch} misses can be forced, and no more."
