"""The parity hunter."""

from collections.abc import Iterator

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import counted
from ..core.fleets import Fleet
from ..core.game import play
from ..guarantees import forced_at, squares_of_each_colour
from ..plots.scene import Scene
from .editor import FleetEditor
from .following import FleetFollower
from .parts import Role, fields, ui

_COLOURS = ("dark", "light")


class ParityHunter(FleetFollower):
    """Fires at one colour in reading order, and works out when contact is forced.

    Args:
        source: An editor to follow, a fleet, or the name of one of the editor's presets.
            Without an editor, the ships are moved on the hunter's own board.
    """

    _key = "hunter"
    _colour = fields.word("the colour", _COLOURS)
    _shots = fields.number("the number of shots", most=lambda it: len(it._plan), role=Role.PLACE)

    def __init__(self, source: FleetEditor | Fleet | str = "Standard fleet") -> None:
        super().__init__(source)
        self._change()
        run = ui.button(lambda: "Pause" if self._job else "Play", self._play_or_pause, main=True)
        step = ui.button("Step", self._step_once, repeats=True, disabled=lambda: self._over)
        colours = ui.choice("Colour", _COLOURS, *self._setting("colour"))
        settings = self._fleet_settings()
        desk = ui.desk(
            self._fleet_view(self._scene),
            ui.row(run, step, ui.button("Reset", lambda: self._replace_work(self._change))),
            ui.figures(self._figures),
            self._message,
            ui.row(colours, ui.button("Random fleet", self._deal_afresh)),
            ui.words(self._forced),
            *([ui.fold("Other fleets and boards"), *settings] if settings else []),
        )
        self._lay_out(desk)

    @property
    def _plan(self) -> tuple[Square, ...]:
        return self._draft.board.dark if self._colour == "dark" else self._draft.board.light

    @property
    def _over(self) -> bool:
        return bool(self._draft.ships) and self._shots == len(self._log)

    def _untouched(self) -> list[str]:
        touched = {answer.ship for answer in self._log[: self._shots]}
        return [ship.name for ship, _ in self._draft.ships if ship.name not in touched]

    def _rebuild(self) -> None:
        """Have the whole hunt played, with every hit named, and show as much as has been fired."""
        super()._rebuild()
        fired, self._shots = self._shots, 0
        self._log: list[Answer] = []
        if not self._draft.ships:
            self._say("The board is empty: place a ship first.")
            return
        fleet = self._draft.fleet(self._draft.rules().replace(announce="name"))
        self._log = play(lambda _view, _dice: iter(self._plan), fleet).log
        self._say(f"The hunter will fire at every {self._colour} square, in reading order.")
        for _ in range(fired):
            self._show_next_shot()

    def _show_next_shot(self, quiet: bool = False) -> None:
        if self._over:
            return
        answer, before = self._log[self._shots], self._untouched()
        self._shots += 1
        news = f"Shot {self._shots}, {self._draft.board.name(answer.square)}:"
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
                self._say(f"Paused after {counted(self._shots, 'shot')}.")
            return
        if self._over:
            self._change()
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

    def _scene(self) -> Scene:
        board, ships, shots = self._draft.board, self._draft.placements, self._plan[: self._shots]
        return Scene(board, "The hunt", board.dark, ships=ships, shots=shots, rings=shots[-1:])

    def _figures(self) -> dict[str, str]:
        ships = len(self._draft.ships)
        return {
            "shots fired": f"{self._shots} of {len(self._plan)}",
            "ships contacted": f"{ships - len(self._untouched())} of {ships}",
        }

    def _summary(self) -> str:
        return f"{self._shots} of {len(self._plan)} {self._colour} squares fired. {self._forced()}"
