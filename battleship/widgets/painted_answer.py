"""An exercise that is answered on a board, with no Python."""

from dataclasses import replace

from ..classroom.checks.exercises import check, exercise_numbered
from ..classroom.checks.verdicts import Verdict
from ..core.board import Square
from ..core.dealing import deal
from ..core.errors import BattleshipError, counted
from ..notation import links, read_fleet
from .parts import controls
from .parts.draft import Draft
from .parts.instrument import Instrument
from .parts.placer import Placer
from .parts.views import BoardView


class PaintedAnswer(Instrument):
    """Paint the squares, or arrange the fleet, that an exercise asks for, and have it checked.

    Args:
        exercise: The exercise's number, such as "2.1".
    """

    _key = "answer"
    _passing = ("checked",)

    def __init__(self, exercise: str = "2.1") -> None:
        super().__init__()
        self._number, self._exercise = str(exercise), exercise_numbered(exercise)
        if self._exercise.backdrop is None:
            raise BattleshipError(f"exercise {exercise} is not answered on a board")
        self._backdrop, act = self._exercise.backdrop, self._act
        self._painted: list[Square] = []
        self._verdict: Verdict | None = None
        self._placer: Placer | None = None
        buttons = [controls.button("Check", act(self._check), main=True)]
        if rules := self._exercise.ships:
            self._placer = Placer(act, self._say, self._arrange, Draft.of(deal(rules)))
            self._view = self._placer.view
            buttons.append(controls.button("Rotate", act(self._placer.rotate), repeats=True))
            self._say("Drag the ships into place. Tap one twice to turn it. Then press Check.")
        else:
            self._view = BoardView(tap=act(self._toggle))
            buttons.append(controls.button("Clear", act(lambda: self._paint([]))))
            order = ", in order" if self._exercise.ordered else ""
            self._say(f"Tap the squares of your answer{order}. Then press Check.")
        self._counterexample = BoardView()
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                controls.row(*buttons, self._undo_button),
                self._counterexample,
            )
        )

    def _toggle(self, square: Square) -> None:
        others = [painted for painted in self._painted if painted != square]
        self._paint(others if square in self._painted else [*others, square])

    def _paint(self, squares: list[Square]) -> None:
        self._painted, self._verdict = squares, None
        self._say(f"{counted(len(squares), 'square')} painted.")

    def _arrange(self, draft: Draft, news: str) -> None:
        assert self._placer
        self._verdict = None
        self._placer.lay(draft, news)

    def _check(self) -> None:
        answer = self._placer.draft.fleet() if self._placer else list(self._painted)
        self._verdict = check(self._number, answer)
        if self._placer:
            self._placer.lay(self._placer.draft, self._verdict.message)
        self._say(self._verdict.message)

    def _redraw(self) -> None:
        backdrop = replace(self._backdrop, title="Your answer")
        if self._placer:
            self._placer.show(backdrop.title, shaded=backdrop.shaded)
        else:
            turns = {square: turn for turn, square in enumerate(self._painted, 1)}
            labels = turns if self._exercise.ordered else backdrop.labels
            self._view.show(replace(backdrop, shots=self._painted, labels=labels))
        scene = self._verdict.scene if self._verdict is not None else None
        self._counterexample.show(scene or backdrop)
        controls.show_if(scene, self._counterexample)
        controls.mark_if(self._verdict, "passed", self)

    def _summary(self) -> str:
        return f"exercise {self._number}, on {self._backdrop.board}"

    def _state(self) -> links.State:
        if self._placer:
            return {"fleet": ",".join(str(self._placer.draft.fleet()).splitlines())}
        return {"shots": links.squares_text(self._backdrop.board, self._painted)}

    def _kept(self) -> links.State:
        checked = "yes" * (self._verdict is not None)
        return {**self._state(), "exercise": self._number, "checked": checked}

    def _resume(self, state: links.State) -> None:
        self._restore(state)
        if state.get("checked"):
            self._check()

    def _restore(self, state: links.State) -> None:
        if rules := self._exercise.ships:
            fleet = read_fleet(state.get("fleet", "").replace(",", "\n"), rules)
            self._arrange(Draft.of(fleet), "Press Check when it is ready.")
        else:
            self._paint(list(links.squares_from(self._backdrop.board, state.get("shots", ""))))
