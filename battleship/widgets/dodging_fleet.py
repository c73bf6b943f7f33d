"""The whole fleet that dodges."""

from collections.abc import Iterator
from copy import copy

from ..core.board import Square
from ..core.dealing import deal
from ..core.errors import BattleshipError, counted, plural
from ..core.game import Shot, shooters_dice, turns
from ..core.rules import Rules
from ..hiders.dodging import DodgingReferee, play_dodging
from ..notation import links
from ..plots.scene import Scene
from ..strategies import STRATEGIES
from ..strategies.promise import sure_to_sink
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

RULES = Rules()
RIVALS = ("best", "density", "hunt-target", "parity-hybrid", "parity-then-finish", "scan")
PLAYERS = {"sure-to-sink": sure_to_sink, **{name: STRATEGIES[name] for name in RIVALS}}


class DodgingFleet(Instrument):
    """Sink the standard fleet, which moves for as long as any legal position is left to it."""

    _key = "dodging-fleet"
    _passing, _moves = ("position",), "shots"

    def __init__(self) -> None:
        super().__init__()
        self._player = next(iter(PLAYERS))
        self._scores: dict[str, int] = {}
        self._watched: tuple[Iterator[None], links.State] | None = None
        self._begin()
        act = self._act
        self._view = BoardView(tap=act(self._tap))
        self._figures, self._score_line = controls.html(), controls.html()
        self._showing = controls.Toggle(act, "Show the fleet", "Hide the fleet", on=True)
        self._watch = controls.button("", act(self._watch_or_stop), main=True)
        self._rivals = controls.button("Scores to beat", act(lambda: self._start(self._scoring())))
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                self._figures,
                controls.row(
                    self._undo_button,
                    controls.button("Start again", act(self._begin)),
                    self._showing.button,
                ),
                controls.fold("Computer players"),
                controls.row(
                    controls.choice("Player", PLAYERS, act(self._pick)), self._watch, self._rivals
                ),
                self._score_line,
            )
        )

    def _begin(self) -> None:
        self._stop()
        self._referee = DodgingReferee(deal(RULES))
        self._earlier: list[DodgingReferee] = []
        self._say("Tap any square to fire. Try a ship.")

    def _tap(self, square: Square) -> None:
        self._stop()
        if self._referee.all_sunk:
            raise BattleshipError("the fleet is sunk. Start again to try for fewer shots")
        if square in self._shots():
            name = RULES.board.name(square)
            raise BattleshipError(f"you have already fired at {name}. That costs nothing")
        self._earlier.append(copy(self._referee))
        self._referee.fire(square)
        self._report()

    def _report(self, reason: str = "") -> None:
        now, said = self._referee, self._referee.log[-1]
        words = [f"{RULES.board.name(said.square)}: {said.result}"]
        if said.ship:
            words[0] += f", the {said.ship}"
        if now.all_sunk:
            words.append(f"The whole fleet is sunk, in {len(now.log)} shots")
        elif said.result != "miss":
            words.append("No legal fleet could have dodged that")
        elif now.fleet != self._earlier[-1].fleet:
            words.append("The fleet slips away")
        self._say(". ".join(words) + "." + (f" (Why there: {reason}.)" if reason else ""))

    def _shots(self) -> list[Square]:
        return [said.square for said in self._referee.log]

    def _pick(self, player: str) -> None:
        self._player = player

    def _watch_or_stop(self) -> None:
        if self._job:
            self._stop()
            self._say("Stopped. You may carry on from here yourself.")
        else:
            self._watched = self._watching(self._player), self._state()
            self._begin()
            self._start(self._watched[0], pause=0.25)

    def _watching(self, player: str) -> Iterator[None]:
        before = copy(self._referee)
        for move, _ in turns(PLAYERS[player], self._referee, shooters_dice(0, 0)):
            self._earlier.append(before)
            self._report(move.reason if isinstance(move, Shot) else "")
            before = copy(self._referee)
            yield
        self._scores[player] = len(self._referee.log)

    def _scoring(self) -> Iterator[None]:
        for name, strategy in PLAYERS.items():
            self._say(f"Playing {name} against the fleet.")
            yield
            self._scores[name] = play_dodging(strategy, RULES).shots
        self._say(f"The score to beat is {min(self._scores.values())} shots.")

    def _redraw(self) -> None:
        log = self._referee.log
        ships = self._referee.fleet.placements if self._showing else ()
        self._view.show(Scene(RULES.board, "The sea", ships=ships, log=log))
        results = [said.result for said in log]
        self._figures.value = controls.readout(
            {
                f"{plural(len(log), 'shot')} fired": len(log),
                "missed": results.count("miss"),
                "still afloat": len(RULES.ships) - results.count("sunk"),
            }
        )
        scores = {name: self._scores[name] for name in PLAYERS if name in self._scores}
        self._score_line.value = controls.paragraph(
            "Shots to beat: " + ", ".join(f"{name} {shots}" for name, shots in scores.items()) + "."
        )
        controls.show_if(scores, self._score_line)
        controls.show_if(len(scores) < len(PLAYERS), self._rivals)
        self._watch.description = "Stop" if self._job else "Watch"

    def _summary(self) -> str:
        return f"{counted(len(self._referee.log), 'shot')} fired"

    def _state(self) -> links.State:
        shots = links.squares_text(RULES.board, self._shots())
        return {"shots": shots, "position": str(self._showing)}

    def _kept(self) -> links.State:
        # A watched game is one step for Undo, which so leads straight back to the reader's own.
        watched = self._watched
        return watched[1] if watched and self._job is watched[0] else self._state()

    def _restore(self, state: links.State) -> None:
        position = controls.is_shown(state.get("position", "shown"), "position")
        self._replay(links.squares_from(RULES.board, state.get("shots", "")))
        self._showing.set(position)

    def _replay(self, shots: list[Square]) -> None:
        positions = [*self._earlier, self._referee]  # dodging is slow, so reuse what is known
        shared = sum(shots[:n] == self._shots()[:n] for n in range(1, len(positions)))
        self._begin()
        self._earlier, self._referee = positions[:shared], positions[shared]
        if shared:
            self._report()
        for square in shots[shared:]:
            if not self._referee.all_sunk:
                self._tap(square)
