"""The parity hunter."""

from collections.abc import Iterator

from ..core.answers import Answer
from ..core.board import Board, Square
from ..core.errors import counted, whole_number
from ..core.fleets import Fleet
from ..core.game import play
from ..core.rules import one_of
from ..guarantees import forced_at, squares_of_each_colour
from ..notation import links
from ..plots.scene import Scene
from .editor import FleetEditor
from .following import FleetFollower
from .parts import controls

_COLOURS = ("dark", "light")


def _squares(board: Board, colour: str) -> tuple[Square, ...]:
    return board.dark if colour == "dark" else board.light


class ParityHunter(FleetFollower):
    """Fires at one colour in reading order, and works out when contact is forced.

    Args:
        source: An editor to follow, a fleet, or the name of one of the editor's presets.
            Without an editor, the ships are moved on the hunter's own board.
    """

    _key = "hunter"
    _passing = ("shots",)

    def __init__(self, source: FleetEditor | Fleet | str = "Standard fleet") -> None:
        super().__init__(source)
        self._colour = "dark"
        act = self._act
        settings = self._let_edit()
        [self._view] = self._boards(1)
        self._play = controls.button("Play", act(self._play_or_pause), main=True)
        self._step = controls.button("Step", act(self._step_once), repeats=True)
        self._colours = controls.choice("Colour", _COLOURS, act(self._pick_colour))
        self._figures, self._working = controls.html(), controls.html()
        desk = controls.desk(
            self._view,
            controls.row(self._play, self._step, controls.button("Reset", act(self._rewind))),
            self._figures,
            self._message,
            controls.row(self._colours, controls.button("Random fleet", act(self._new_fleet))),
            self._working,
            *([controls.fold("Other fleets and boards"), *settings] if settings else []),
        )
        self._reset()
        self._lay_out(desk)

    @property
    def _plan(self) -> tuple[Square, ...]:
        return _squares(self._draft.board, self._colour)

    @property
    def _over(self) -> bool:
        return bool(self._draft.ships) and self._fired == len(self._log)

    def _untouched(self) -> list[str]:
        touched = {answer.ship for answer in self._log[: self._fired]}
        return [ship.name for ship, _ in self._draft.ships if ship.name not in touched]

    def _reset(self) -> None:
        """Have the whole hunt played, with every hit named, and show none of it yet."""
        self._stop()
        self._fired = 0
        self._log: list[Answer] = []
        if not self._draft.ships:
            self._say("The board is empty: place a ship first.")
            return
        fleet = self._draft.fleet(self._draft.rules().replace(announce="name"))
        self._log = play(lambda _view, _dice: iter(self._plan), fleet).log
        self._say(f"The hunter will fire at every {self._colour} square, in reading order.")

    def _rewind(self) -> None:
        self._replace(self._reset)

    def _pick_colour(self, colour: str) -> None:
        self._colour = colour
        self._reset()

    def _show_next_shot(self, quiet: bool = False) -> None:
        if self._over:
            return
        answer, before = self._log[self._fired], self._untouched()
        self._fired += 1
        news = f"Shot {self._fired}, {self._draft.board.name(answer.square)}:"
        if answer.ship in before:
            news += f" first contact with {answer.ship}."
        elif answer.ship:
            news += f" {answer.ship} again."
        else:
            news += " miss."
        if self._over:
            escaped = " and ".join(self._untouched())
            news += f" {escaped} escaped." if escaped else " Every ship has been touched."
        # A stream of misses would swamp a screen reader.
        if answer.ship or self._over or not quiet:
            self._say(news)

    def _step_once(self) -> None:
        self._stop()
        self._show_next_shot()

    def _play_or_pause(self) -> None:
        def volley() -> Iterator[None]:
            while not self._over:
                self._show_next_shot(quiet=True)
                yield

        if self._job:
            self._stop()
            if not self._over:
                self._say(f"Paused after {counted(self._fired, 'shot')}.")
            return
        if self._over:
            self._reset()
        self._say(f"Firing at the {self._colour} squares.")
        self._start(volley(), pause=0.14)

    def _forced(self) -> str:
        """The working behind "forced at N", for this fleet and colour."""
        lengths, size = list(map(len, self._draft.placements)), len(self._plan)
        if not lengths:
            return "Place a ship to see when contact is forced."
        needed, forced = squares_of_each_colour(lengths), forced_at(self._plan, lengths)
        halves = " + ".join(str(length // 2) for length in lengths)
        working = f"R = {halves}" + (f" = {needed}" if len(lengths) > 1 else "")
        if forced is None:
            first = f"{working}, so parity forces no contact at all."
        else:
            first = f"{working}, so first contact is forced at {size} − {needed} + 1 = {forced}."
        if min(lengths) == 1:
            return f"{first} A one-square ship can sit on the other colour, and never be touched."
        return f"{first} Every ship is touched by shot {size}."

    def _redraw(self) -> None:
        board, ships = self._draft.board, self._draft.placements
        shots = self._plan[: self._fired]
        self._show(
            self._view,
            Scene(board, "The hunt", shaded=board.dark, ships=ships, shots=shots, rings=shots[-1:]),
        )
        self._figures.value = controls.readout(
            {
                "shots fired": f"{self._fired} of {len(self._plan)}",
                "ships contacted": f"{len(ships) - len(self._untouched())} of {len(ships)}",
            }
        )
        self._working.value = controls.paragraph(self._forced())
        self._play.description = "Pause" if self._job else "Play"
        self._step.disabled = self._over
        self._colours.value = self._colour

    def _summary(self) -> str:
        return f"{self._fired} of {len(self._plan)} {self._colour} squares fired. {self._forced()}"

    def _own(self) -> links.State:
        return {"colour": self._colour, "shots": str(self._fired)}

    def _resume_own(self, state: links.State) -> None:
        colour, fired = _hunt_in(state, self._draft.board)
        self._pick_colour(colour)
        for _ in range(fired):
            self._show_next_shot()

    def _state(self) -> links.State:
        return {**links.fleet_state(self.fleet), **self._own()}

    def _restore(self, state: links.State) -> None:
        _hunt_in(state, self._draft_in(state).board)  # refused before the fleet has changed
        self._restore_fleet(state)
        self._resume_own(state)


def _hunt_in(state: links.State, board: Board) -> tuple[str, int]:
    colour = one_of(_COLOURS, state.get("colour", "dark"), "the colour")
    size = len(_squares(board, colour))
    return colour, whole_number(state.get("shots", 0), "the number of shots", 0, size)
