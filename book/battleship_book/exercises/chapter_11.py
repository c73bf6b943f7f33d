"""Parity beyond the checkerboard."""

from collections.abc import Iterable
from itertools import product

from battleship import Board, Rules
from battleship.classroom.checks.contact import check_contact
from battleship.core.board import Square, squares_in
from battleship.guarantees import guarantee
from battleship.guarantees.cards import odd_lines
from battleship.plots.scene import Scene

from . import Verdict, Wrong, exercise, expect_number

COAST = Board(5, 6, frozenset(squares_in(Board(5, 6), "A4 B4 D4 E2 E4 E5")))
CHESS, SIX = Board(8, 8), Board(6, 6)


@exercise("11.1", backdrop=Scene(COAST, shaded=COAST.dark))
def a_coast(shots: Iterable[Square | str]) -> Verdict:
    return check_contact(shots, Rules(COAST, [2]), most=len(guarantee(COAST, 2).squares))


@exercise("11.2")
def one_of_each(number: int) -> str:
    fit = len(CHESS.dark) - 1
    hint = "Think of a closed tour of the board, cut in two places."
    slip = "That is for two squares of one colour. Find a pair that is as bad, if you can."
    expect_number(number, fit, hint, slips={fit - 1: slip})
    return "No pair is awkward at all."


@exercise("11.3")
def a_larger_bend(number: int) -> str:
    blocks = (SIX.rows // 2) * (SIX.columns // 2)
    slips = {
        len(SIX.squares) // 3: "That is the packing, which for this ship falls short.",
        blocks: "One shot in a 2 by 2 block leaves room for the ship.",
    }
    expect_number(number, 2 * blocks, "Cut the board into blocks of 2 by 2.", slips=slips)
    return "Half as many again as any packing can prove."


@exercise("11.4")
def a_hundred_moves(number: int) -> str:
    slips = {len(CHESS.squares): "Every move changes the colour, and 100 is even."}
    expect_number(number, len(CHESS.dark), "Which colour must it be on?", slips=slips)
    return "Any square of its own colour, and none of the other."


@exercise("11.5", backdrop=Scene(SIX))
def beat_the_magician(flips: Iterable[Square | str]) -> str:
    flipped = set(squares_in(SIX, flips))
    if not flipped:
        raise Wrong("Flip at least one card.")
    rows, columns = odd_lines(SIX, flipped)
    if rows or columns:
        cells = product(range(SIX.rows), range(SIX.columns))
        odd = [SIX.at(r, c) for r, c in cells if r in rows or c in columns]
        raise Wrong(
            "Some lines are odd, so you are noticed. Each flip needs a partner in its row, and one"
            " in its column.",
            Scene(SIX, "The odd lines", odd, shots=flipped),
        )
    if len(flipped) > 2 * 2:  # two in a row, and a partner for each
        raise Wrong(f"Every line is even, but it can be done with fewer than {len(flipped)}.")
    return "Every line is even, so the magician sees nothing."
