"""The optimal-play explorer."""

import secrets
from fractions import Fraction

from battleship.core.answers import Answer
from battleship.core.board import Board, Square
from battleship.core.dealing import deal
from battleship.core.dice import MAX_SEED
from battleship.core.errors import BattleshipError, counted, whole_number
from battleship.core.referee import Referee
from battleship.core.rules import Rules
from battleship.inference import Solver, analyse
from battleship.notation import links
from battleship.notation.logs import answer_text
from battleship.plots.scene import Scene, chances_scene
from battleship.widgets.parts import Field, Instrument, Role, board_view, fields, ui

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


def _in_shots(number: Fraction) -> str:
    return f"{number} {'of a shot' if number < 1 else 'shot' if number == 1 else 'shots'}"


def _read_game(_: object, text: str) -> int:
    """The hidden fleet's number. Without one, a new fleet is hidden."""
    return whole_number(text or secrets.randbelow(MAX_SEED), "the game", 0, MAX_SEED)


class OptimalExplorer(Instrument):
    """Play on a small board, and compare each shot with the best one.

    Args:
        rules: Rules small enough for `Solver`. By default, a cruiser on 4x4.
    """

    _key = "explorer"
    _rules = fields.RulesField()
    # The hidden fleet stays out of a link, and so do the shots at it.
    _shots = fields.squares(Role.STEP | Role.PROGRESS)
    _game = Field(Role.PROGRESS, read=_read_game)
    _costs = fields.flag("shown", Role.ASIDE)

    def __init__(self, rules: Rules = _SMALL_GAMES[0]) -> None:
        super().__init__()
        self._solver = Solver(rules)
        self._puzzles = {_name(puzzle): puzzle for puzzle in [*_SMALL_GAMES, rules]}
        self._change(rules=rules, costs=True)
        chances = self._map(self._chances, "The chance of a hit, in per cent.")
        costs = self._map(self._cost_scene, "Shots still expected, if you fire here.")
        puzzles = ui.choice("Puzzle", self._puzzles, lambda: _name(self._rules), self._pick)
        another = ui.button("New fleet", self._change, main=True)
        show = ui.toggle("Show the costs", "Hide the costs", *ui.attribute(self, "_costs"))
        self._lay_out(
            ui.stage(chances, costs),
            ui.split(self._message, ui.figures(self._figures)),
            ui.row(ui.wide(puzzles), self._undo_button, another, show),
        )

    def _map(self, scene: ui.Get, caption: str) -> ui.Widget:
        return ui.column(board_view(scene, tap=self._fire), ui.words(lambda: caption))

    @property
    def _board(self) -> Board:
        return self._rules.board

    def _pick(self, puzzle: str) -> None:
        self._change(rules=self._puzzles[puzzle])

    def _rebuild(self) -> None:
        if self._rules not in self._puzzles.values():  # another might take minutes to solve
            raise BattleshipError(f"there is no puzzle for {_name(self._rules)}")
        if self._rules != self._solver.rules:
            self._solver = Solver(self._rules)
        self._prices = self._solver.costs()  # refuses a board beyond reach
        self._referee = Referee(deal(self._rules, game=self._game))
        self._log: list[Answer] = []
        self._lost, shots, self._shots = Fraction(0), self._shots, []
        self._say("A fleet is hidden at random. Tap either board to fire, and try to lose nothing.")
        for square in shots:
            self._fire(square)

    def _fire(self, square: Square) -> None:
        board = self._board
        if self._referee.all_sunk:
            raise BattleshipError("the fleet has sunk. Press New fleet to play again")
        if square not in self._prices:
            raise BattleshipError(f"you have already fired at {board.name(square)}")
        cheapest = min(self._prices, key=self._prices.__getitem__)
        loss = self._prices[square] - self._prices[cheapest]
        self._lost += loss
        self._shots.append(square)
        self._log.append(self._referee.fire(square))
        self._prices = self._solver.costs(self._log)
        better = f"{board.name(cheapest)} was better, by {_in_shots(loss)}."
        advice = better if loss else "A best shot."
        if self._referee.all_sunk:
            advice += f" Sunk in {counted(len(self._log), 'shot')}"
            advice += "." if self._lost else ", and you played perfectly."
        self._say(f"{answer_text(self._log[-1], board)}. {advice}")

    def _reset_all(self) -> None:
        super()._reset_all()
        self._change()  # a new fleet, since the reader has seen the opening's
        self._opening = self._kept()

    def _chances(self) -> Scene:
        chances = analyse(self._log, self._rules).chances
        return chances_scene(self._board, self._log, chances, "Chances")

    def _cost_scene(self) -> Scene:
        prices = self._prices if self._costs else {}
        cheapest = [square for square, price in prices.items() if price == min(prices.values())]
        labels = {square: f"{float(price):.2f}" for square, price in prices.items()}
        return Scene(self._board, "Costs", log=self._log, rings=cheapest, labels=labels)

    def _figures(self) -> dict[str, str]:
        best = float(self._solver.expected())
        return {"best average": f"{best:.3f}", "you have lost": f"{float(self._lost):.3f}"}

    def _summary(self) -> str:
        return f"{_name(self._rules)}: optimum {self._solver.expected()}, {len(self._log)} fired"
