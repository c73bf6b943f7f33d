"""The optimal-play explorer."""

import secrets
from fractions import Fraction

from ..core.answers import Answer
from ..core.board import Square
from ..core.dealing import deal
from ..core.dice import MAX_SEED
from ..core.errors import BattleshipError, counted, whole_number
from ..core.referee import Referee
from ..core.rules import Rules
from ..inference import Solver, analyse
from ..notation import links
from ..notation.logs import answer_text
from ..plots.scene import Scene, chances_scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

_SMALL_GAMES = [
    Rules("4x4", [3]),
    Rules("3x3", [2]),
    Rules("4x3", [2]),
    Rules("4x4", [2]),
    Rules("3x3", [3, 2]),
    Rules("5x5", [4]),
]


def _name(rules: Rules) -> str:
    return f"{rules.board}, ships {links.ships_text(rules)}"


def _shots(number: Fraction) -> str:
    return f"{number} {'of a shot' if number < 1 else 'shot' if number == 1 else 'shots'}"


class OptimalExplorer(Instrument):
    """Play on a small board, and compare each shot with the best one.

    Args:
        rules: Rules small enough for `Solver`. By default, a cruiser on 4x4.
    """

    _key = "explorer"
    _passing, _moves = ("game", "costs"), "shots"

    def __init__(self, rules: Rules = _SMALL_GAMES[0]) -> None:
        super().__init__()
        self._begin(rules)
        self._puzzles = {_name(puzzle): puzzle for puzzle in [*_SMALL_GAMES, rules]}
        act = self._act
        self._chances, self._prices = (BoardView(tap=act(self._fire)) for _ in range(2))
        self._figures = controls.html()
        self._choice = controls.choice("Puzzle", [], act(lambda n: self._begin(self._puzzles[n])))
        self._shown = controls.Toggle(act, "Show the costs", "Hide the costs", on=True)
        self._lay_out(
            controls.stage(
                controls.column(self._chances, controls.note("The chance of a hit, in per cent.")),
                controls.column(
                    self._prices, controls.note("Shots still expected, if you fire here.")
                ),
            ),
            controls.split(self._message, self._figures),
            controls.row(
                controls.styled(self._choice, "wide"),
                self._undo_button,
                controls.button("New fleet", act(self._next_fleet), main=True),
                self._shown.button,
            ),
        )

    def _begin(self, rules: Rules) -> None:
        solver = Solver(rules)
        solver.costs()  # refuses a board beyond reach before anything has changed
        self._solver = solver
        self._next_fleet()

    def _play(self, shots: list[Square]) -> None:
        """Play the current fleet from the start."""
        self._referee = Referee(deal(self._solver.rules, game=self._game))
        self._log: list[Answer] = []
        self._lost = Fraction(0)
        self._costs = self._solver.costs()
        self._say("A fleet is hidden at random. Tap either board to fire, and try to lose nothing.")
        for square in shots:
            self._fire(square)

    def _fire(self, square: Square) -> None:
        board = self._solver.rules.board
        if self._referee.all_sunk:
            raise BattleshipError("the fleet has sunk. Press New fleet to play again")
        if square not in self._costs:
            raise BattleshipError(f"you have already fired at {board.name(square)}")
        cheapest = min(self._costs, key=self._costs.__getitem__)
        loss = self._costs[square] - self._costs[cheapest]
        self._lost += loss
        self._log.append(self._referee.fire(square))
        self._costs = self._solver.costs(self._log)
        verdict = (
            f"{board.name(cheapest)} was better, by {_shots(loss)}." if loss else "A best shot."
        )
        if self._referee.all_sunk:
            verdict += f" Sunk in {counted(len(self._log), 'shot')}"
            verdict += "." if self._lost else ", and you played perfectly."
        self._say(f"{answer_text(self._log[-1], board)}. {verdict}")

    def _next_fleet(self) -> None:
        self._game = secrets.randbelow(MAX_SEED)
        self._play([])

    def _redraw(self) -> None:
        rules, costs = self._solver.rules, self._costs if self._shown else {}
        chances = analyse(self._log, rules).chances
        self._chances.show(chances_scene(rules.board, self._log, chances, "Chances"))
        least = min(costs.values(), default=None)
        self._prices.show(
            Scene(
                rules.board,
                "Costs",
                log=self._log,
                rings=[square for square, cost in costs.items() if cost == least],
                labels={square: f"{float(cost):.2f}" for square, cost in costs.items()},
            )
        )
        figures = {
            "best average": f"{float(self._solver.expected()):.3f}",
            "you have lost": f"{float(self._lost):.3f}",
        }
        self._figures.value = controls.readout(figures)
        self._choice.options, self._choice.value = list(self._puzzles), _name(rules)

    def _summary(self) -> str:
        solver = self._solver
        return f"{_name(solver.rules)}: optimum {solver.expected()}, {len(self._log)} fired"

    def _state(self) -> links.State:
        # The hidden fleet, and so the game's number, stay out of a link.
        return links.rules_state(self._solver.rules)

    def _restore(self, state: links.State) -> None:
        self._begin(self._puzzle_in(state))

    def _kept(self) -> links.State:
        shots = links.squares_text(self._solver.rules.board, (a.square for a in self._log))
        hidden = {"game": str(self._game), "costs": "shown" * bool(self._shown)}
        return {**self._state(), "shots": shots, **hidden}

    def _resume(self, state: links.State) -> None:
        rules = self._puzzle_in(state)
        shots = links.squares_from(rules.board, state["shots"])
        game = whole_number(state["game"], "the game", 0, MAX_SEED)
        if rules != self._solver.rules:
            self._begin(rules)
        self._game = game
        self._shown.set(state.get("costs"))
        self._play(shots)

    def _reset_all(self) -> None:
        super()._reset_all()
        self._next_fleet()  # the reader has seen the opening's
        self._opening = self._kept()

    def _puzzle_in(self, state: links.State) -> Rules:
        rules = links.rules_from(state)
        if rules not in self._puzzles.values():  # another might take minutes to solve
            raise BattleshipError(f"there is no puzzle for {_name(rules)}")
        return rules
