"""The whole fleet that dodges."""

from collections.abc import Iterator
from copy import copy

from battleship.core.board import Square
from battleship.core.dealing import deal
from battleship.core.errors import BattleshipError, counted, plural
from battleship.core.game import Shot, shooters_dice, turns
from battleship.core.rules import Rules
from battleship.hiders.dodging import DodgingReferee, play_dodging
from battleship.notation import links
from battleship.plots.scene import Scene
from battleship.strategies import STRATEGIES
from battleship.strategies.promise import sure_to_sink
from battleship.widgets.parts import Instrument, Role, board_view, fields, ui

RULES = Rules()
RIVALS = ("best", "density", "hunt-target", "parity-hybrid", "parity-then-finish", "scan")
PLAYERS = {"sure-to-sink": sure_to_sink, **{name: STRATEGIES[name] for name in RIVALS}}


class DodgingFleet(Instrument):
    """Sink the standard fleet, which moves for as long as any legal position is left to it."""

    _key = "dodging-fleet"
    _board = RULES.board
    _shots = fields.squares(Role.MOVES)
    _position = fields.switch("position", usual="shown")

    def __init__(self) -> None:
        super().__init__()
        self._player = next(iter(PLAYERS))
        self._scores: dict[str, int] = {}
        self._watched: tuple[Iterator[None], links.State] | None = None
        self._positions = [DodgingReferee(deal(RULES))]  # before each shot, and after the last
        self._change()
        show = ui.toggle("Show the fleet", "Hide the fleet", *ui.attribute(self, "_position"))
        players = ui.choice("Player", PLAYERS, *ui.attribute(self, "_player"))
        watch = ui.button(lambda: "Stop" if self._job else "Watch", self._watch_or_stop, main=True)
        rivals = ui.button("Scores to beat", lambda: self._start(self._scoring()))
        desk = ui.desk(
            board_view(self._scene, tap=self._tap),
            self._message,
            ui.figures(self._figures),
            ui.row(self._undo_button, ui.button("Start again", self._change), show),
            ui.when(lambda: len(self._scores) < len(PLAYERS), rivals),
            ui.when(lambda: self._scores, ui.words(self._scores_to_beat)),
            ui.fold("Computer players"),
            ui.row(players, watch),
        )
        self._lay_out(desk)

    @property
    def _referee(self) -> DodgingReferee:
        return self._positions[-1]

    def _rebuild(self) -> None:
        # Dodging is slow, so keep the positions for as far as the shots are the same.
        shots, fired = self._shots, [said.square for said in self._referee.log]
        shared = sum(shots[:n] == fired[:n] for n in range(1, len(self._positions)))
        self._positions, self._shots = self._positions[: shared + 1], shots[:shared]
        self._say(self._news() if shared else "Tap any square to fire. Try a ship.")
        for square in shots[shared:]:
            if not self._referee.all_sunk:
                self._tap(square)

    def _tap(self, square: Square) -> None:
        self._stop()
        if self._referee.all_sunk:
            raise BattleshipError("the fleet is sunk. Start again to try for fewer shots")
        if square in self._shots:
            name = RULES.board.name(square)
            raise BattleshipError(f"you have already fired at {name}. That costs nothing")
        referee = copy(self._referee)
        referee.fire(square)
        self._record(referee)

    def _record(self, after: DodgingReferee, reason: str = "") -> None:
        """Take the position after one more shot."""
        self._positions.append(after)
        self._shots.append(after.log[-1].square)
        self._say(f"{self._news()} (Why there: {reason}.)" if reason else self._news())

    def _news(self) -> str:
        now, said = self._referee, self._referee.log[-1]
        words = [f"{RULES.board.name(said.square)}: {said.result}"]
        if said.ship:
            words[0] += f", the {said.ship}"
        if now.all_sunk:
            words.append(f"The whole fleet is sunk, in {len(now.log)} shots")
        elif said.result != "miss":
            words.append("No legal fleet could have dodged that")
        elif now.fleet != self._positions[-2].fleet:
            words.append("The fleet slips away")
        return ". ".join(words) + "."

    def _watch_or_stop(self) -> None:
        if self._job:
            self._stop()
            self._say("Stopped. You may carry on from here yourself.")
        else:
            self._watched = self._watching(self._player), self._kept()
            self._change()
            self._start(self._watched[0], pause=0.25)

    def _watching(self, player: str) -> Iterator[None]:
        referee = copy(self._referee)
        for move, _ in turns(PLAYERS[player], referee, shooters_dice(0, 0)):
            self._record(copy(referee), move.reason if isinstance(move, Shot) else "")
            yield
        self._scores[player] = len(self._referee.log)

    def _scoring(self) -> Iterator[None]:
        for name, strategy in PLAYERS.items():
            yield
            self._scores[name] = play_dodging(strategy, RULES).shots

    def _kept(self) -> links.State:
        # A watched game is one step for Undo, which so leads straight back to the reader's own.
        watched = self._watched
        return watched[1] if watched and self._job is watched[0] else super()._kept()

    def _scene(self) -> Scene:
        ships = self._referee.fleet.placements if self._position else ()
        return Scene(RULES.board, "The sea", ships=ships, log=self._referee.log)

    def _figures(self) -> dict[str, int]:
        results = [said.result for said in self._referee.log]
        return {
            f"{plural(len(results), 'shot')} fired": len(results),
            "missed": results.count("miss"),
            "still afloat": len(RULES.ships) - results.count("sunk"),
        }

    def _scores_to_beat(self) -> str:
        scores = (f"{name} {self._scores[name]}" for name in PLAYERS if name in self._scores)
        whole = len(self._scores) == len(PLAYERS)
        best = f" The score to beat is {min(self._scores.values())}." if whole else ""
        return f"Shots taken: {', '.join(scores)}.{best}"

    def _summary(self) -> str:
        return f"{counted(len(self._shots), 'shot')} fired"
