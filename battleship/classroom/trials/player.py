"""A student's code, loaded and asked for moves. Only plain data goes in or comes out."""

import inspect
import io
import random
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module, invalidate_caches
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import Any

from ...core.answers import Answer
from ...core.arrays import unmasked
from ...core.dice import Dice
from ...core.errors import BattleshipError
from ...core.game import Move, Shot, Strategy, moves_of, scores_of, square_of
from ...core.rules import Rules
from ...core.view import View
from .faults import FILE_NAME, MAX_PRINTED, Fault, Limits, described, one_line, own_line, too_slow
from .guard import Guard

_PRINTED_KEPT = 2000


class _Output(io.TextIOBase):
    """Takes the place of the screen: it keeps the start of what is printed, and halts a flood."""

    def __init__(self, halt: Callable[[str], None]) -> None:
        self._halt, self._size, self.kept = halt, 0, ""

    def write(self, text: str) -> int:
        self.kept += text[: _PRINTED_KEPT - len(self.kept)]
        self._size += len(text)
        if self._size > MAX_PRINTED:
            self._halt(f"it printed more than {MAX_PRINTED:,} characters in one game")
        return len(text)


class Player:
    """Answers `prepare`, `keep` for each file, and `load`. Then it plays games.

    A game is `start`, `move` many times, and `end`.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits, self._guard = limits, Guard()
        self._guard.names["input"] = lambda *_: self._guard.halt(
            "it called input(), but nobody is there to type; the answers are in view.log"
        )
        self._output = _Output(self._guard.halt)
        self._moves: Iterator[Move] = iter(())
        self._default_rng: Any = None  # numpy's own, while a seeded one stands in for it
        self._spare = bytes(4_000_000)  # given up to make room for reporting a lack of memory

    def ask(self, request: str, *values: Any) -> Any:
        """Carry out a request. Whatever goes wrong in the student's code becomes a `Fault`."""
        screen = (sys.stdout, sys.stderr)
        failure: tuple[str, int | None] | None = None
        sys.stdout = sys.stderr = self._output
        try:
            reply = getattr(self, f"_{request}")(*values)
        except BaseException as error:
            self._spare = b""
            if isinstance(error, Fault):
                failure = (error.reason, error.line)
            else:
                failure = (described(error), own_line(error))
        finally:
            sys.stdout, sys.stderr = screen
        failure = self._guard.first_halt() or failure
        if failure:
            raise Fault(*failure, printed=self._output.kept)
        return reply

    def close(self) -> None:
        """Let go of the code. Any `finally` that it has left to run finds its time already up."""
        self._guard.allow(-1, "")
        screen, sys.stderr = sys.stderr, self._output
        self._moves = iter(())
        sys.stderr = screen
        if self._default_rng:
            sys.modules["numpy"].random.default_rng = self._default_rng

    def _prepare(self, with_numpy: bool) -> None:
        if with_numpy:
            with suppress(ImportError):
                import_module("numpy.random")  # now, so that it is seeded before its first use

    def _keep(self, name: str, content: str) -> None:
        """Put a file, given in base 64, in the working folder."""
        with suppress(OSError, ValueError):  # if the code needs the file, its fault names it
            if (path := Path(name).resolve()).is_relative_to(Path.cwd().resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(b64decode(content))

    def _load(self, code: str, settings: dict[str, str]) -> None:
        self._rules = Rules(**settings)
        late = f"still running after {self._limits.loading:g} s; its top level must finish sooner"
        self._guard.allow(self._limits.loading, late)
        self._seed(0)
        invalidate_caches()  # its own modules have only just arrived
        self._guard.names["__file__"] = str(Path("entry.py").absolute())
        self._guard.run(code)
        self._strategy = _strategy_among(self._guard.names)

    def _start(self, key: str) -> None:
        self._guard.allow(self._limits.seconds, too_slow(self._limits.seconds))
        self._seed(key)
        dice, self._view = Dice(), View(self._rules)
        dice.setstate((bytes.fromhex(key), 0, ()))
        self._moves = moves_of(self._strategy, self._view, dice)

    def _seed(self, key: int | str) -> None:
        """So that code which ignores its dice can be rerun too."""
        random.seed(key)
        if numpy := sys.modules.get("numpy"):
            self._seeds = random.Random(key)
            numpy.random.seed(self._seeds.getrandbits(32))
            make = self._default_rng = self._default_rng or numpy.random.default_rng
            numpy.random.default_rng = lambda seed=None: make(
                self._seeds.getrandbits(64) if seed is None else seed
            )

    def _move(self, heard: list[Any]) -> list[Any] | None:
        for square, result, ship, placement in heard:
            self._view.hear(Answer(square, result, ship, placement and tuple(placement)))
        for move in self._moves:
            plain = self._plain(move)
            self._view.aim(plain[0])
            return plain
        return None

    def _end(self) -> str:
        printed = self._output.kept
        self._moves = iter(())
        self._output = _Output(self._guard.halt)
        return printed

    def _plain(self, move: Move) -> list[Any]:
        """A move as its square, mode, reason, queue and ranking."""
        board = self._rules.board
        try:
            square = square_of(move, board)
        except BattleshipError as error:
            raise Fault(f"illegal square: {error}", self._moving_line()) from None
        if not isinstance(move, Shot):
            return [square, "", "", [], []]
        _, mode, reason, queue, _ = move
        try:
            waiting = [
                board.square(later)
                for later in islice(unmasked(queue, board.shape), len(board.squares))
            ]
            scores = [
                (board.square(s), float(score)) for s, score in scores_of(move, board).items()
            ]
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise Fault(
                "a Shot's queue must list squares, and its ranking must map squares to numbers",
                self._moving_line(),
            ) from None
        words = [one_line(str(text)) if text else "" for text in (mode, reason)]
        return [square, *words, waiting, [pair for pair in scores if isfinite(pair[1])]]

    def _moving_line(self) -> int | None:
        """The line of the `yield` or `return` that gave the latest move."""
        line, moves = None, self._moves
        while inspect.isgenerator(moves) and moves.gi_frame:
            if moves.gi_code.co_filename == FILE_NAME:
                line = moves.gi_frame.f_lineno
            moves = moves.gi_yieldfrom  # type: ignore[assignment]
        return line or self._guard.returned


def _strategy_among(names: dict[str, Any]) -> Strategy:
    """The function called `strategy`, or else the only one that could be meant."""
    own = {
        name: value.__code__
        for name, value in names.items()
        if inspect.isfunction(value) and value.__code__.co_filename == FILE_NAME
    }
    shaped = [name for name, code in own.items() if code.co_varnames[:2] == ("view", "dice")]
    likely = ["strategy"] if callable(names.get("strategy")) else shaped or list(own)
    if not likely:
        raise Fault("there is no function here; begin with def strategy(view, dice):")
    if len(likely) > 1:
        raise Fault(f"which function plays, {' or '.join(likely)}? Call that one strategy")
    [name] = likely
    strategy: Strategy = names[name]
    try:
        inspect.signature(strategy).bind("view", "dice")
    except TypeError:
        line = own[name].co_firstlineno if name in own else None
        raise Fault(f"{name} must take two arguments, view and dice", line) from None
    return strategy
