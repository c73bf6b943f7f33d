"""An exercise that is answered on a board, with no Python."""

from dataclasses import replace

from battleship.classroom.checks.exercises import check, exercise_numbered
from battleship.core.board import Square
from battleship.core.dealing import deal
from battleship.core.errors import BattleshipError, counted
from battleship.notation import read_fleet
from battleship.plots.scene import Scene
from battleship.widgets.parts import Field, Instrument, Role, board_view, fields, ui
from battleship.widgets.parts.draft import Draft
from battleship.widgets.parts.placer import Placer


def _read_fleet(answer: "PaintedAnswer", text: str) -> Draft:
    return Draft.of(read_fleet(text.replace(",", "\n"), answer._asked.ships))


class PaintedAnswer(Instrument):
    """Paint the squares, or arrange the fleet, that an exercise asks for, and have it checked.

    Args:
        exercise: The exercise's number, such as "2.1".
    """

    _key = "answer"
    _exercise = Field[str](Role.STEP)  # it never changes, but gives each its own storage key
    _shots = fields.squares(Role.SETTING)
    _fleet = Field(read=_read_fleet, write=lambda _, d: ",".join(str(d.fleet()).splitlines()))
    _checked = fields.flag("yes", Role.PROGRESS)

    def __init__(self, exercise: str = "2.1") -> None:
        super().__init__()
        self._exercise, self._asked = str(exercise), exercise_numbered(exercise)
        if self._asked.backdrop is None:
            raise BattleshipError(f"exercise {exercise} is not answered on a board")
        self._backdrop = replace(self._asked.backdrop, title="Your answer")
        self._board = self._backdrop.board
        placer = Placer(self._say, lambda: self._fleet, lambda draft: self._change(fleet=draft))
        self._placer = placer
        # An answer is a fleet or some squares, and only the one that is asked for is kept.
        if rules := self._asked.ships:
            del self._fields["shots"]
            self._change(fleet=Draft.of(deal(rules)))
            view = placer.view(lambda: placer.scene(self._backdrop.title, self._backdrop.shaded))
            tool = ui.button("Rotate", placer.rotate, repeats=True)
            self._say("Drag the ships into place. Tap one twice to turn it. Then press Check.")
        else:
            del self._fields["fleet"]
            self._change()
            view = board_view(self._painting, tap=self._toggle)
            tool = ui.button("Clear", lambda: self._change(shots=[]))
            order = ", in order" if self._asked.ordered else ""
            self._say(f"Tap the squares of your answer{order}. Then press Check.")
        submit = ui.button("Check", lambda: self._change(checked=True), main=True)
        refutation = ui.when(self._counterexample, board_view(self._counterexample))
        ui.on_redraw(self, lambda: ui.mark_if(self._outcome, "passed", self))
        buttons = ui.row(submit, tool, self._undo_button)
        self._lay_out(ui.desk(view, self._message, buttons, refutation))

    def _rebuild(self) -> None:
        if self._asked.ships:
            answer: object = self._fleet.fleet()
            news = "Press Check when it is ready."
        else:
            answer, news = list(self._shots), f"{counted(len(self._shots), 'square')} painted."
        self._outcome = check(self._exercise, answer) if self._checked else None
        self._placer.settle(news if self._outcome is None else self._outcome.message)

    def _toggle(self, square: Square) -> None:
        others = [painted for painted in self._shots if painted != square]
        self._change(shots=others if square in self._shots else [*others, square])

    def _painting(self) -> Scene:
        turns = {square: turn for turn, square in enumerate(self._shots, 1)}
        labels = turns if self._asked.ordered else self._backdrop.labels
        return replace(self._backdrop, shots=self._shots, labels=labels)

    def _counterexample(self) -> Scene | None:
        return None if self._outcome is None else self._outcome.scene

    def _summary(self) -> str:
        return f"exercise {self._exercise}, on {self._board}"
