"""A deadline compiled into a student's code, since a browser has no signals to stop it with.

Each loop, comprehension and function looks at the clock before its body runs. A loop's own look
lies outside any `try` in its body, so `except: pass` cannot keep the loop alive. The clock is
slow to read in WebAssembly, so while the looks come quickly, most of them are skipped.
"""

import ast
import sys
import time
from functools import partial
from itertools import repeat
from math import inf
from types import CodeType, ModuleType
from typing import NoReturn, TypeVar

from .faults import FILE_NAME, own_line

_MODULE = "your_code"
_IN_TIME = "__skip__() or __look__()"
_MOST_SKIPPED, _BRISK_SECONDS = 63, 0.001

T = TypeVar("T")


class Halt(BaseException):
    """Unwinds a student's code. `except Exception` does not catch it."""


class Guard:
    """A module to run a student's code in, with the deadline that the code obeys.

    Attributes:
        halted: Why the code was stopped, if it was. That stands even if the code catches `Halt`.
        returned: The line of the latest `return`.
    """

    def __init__(self) -> None:
        self._module = ModuleType(_MODULE)
        self.names = vars(self._module)
        self.names.update(__look__=self._look, __returning__=self._returning)
        self._looked = -inf
        self.allow(-inf, "")
        self.halted: Halt | None = None
        self.returned: int | None = None

    def allow(self, seconds: float, reason: str) -> None:
        """Let the code run for so long from now, and then halt it for this reason."""
        self._deadline, self._late = time.monotonic() + seconds, reason
        self._skip(0)

    def run(self, code: str) -> None:
        """Run the code's top level."""
        sys.modules[_MODULE] = self._module  # where dataclasses look a class's names up
        exec(_compiled(code), self.names)

    def halt(self, reason: str) -> NoReturn:
        """Stop the code here, and again at its every later look at the clock."""
        self.allow(-inf, self._late)
        halt = Halt(reason)
        self.halted = self.halted or halt
        raise halt

    def first_halt(self) -> tuple[str, int | None] | None:
        """The reason and the line of the first halt, if there has been one."""
        return (str(self.halted), own_line(self.halted)) if self.halted else None

    def _look(self) -> bool:
        before, self._looked = self._looked, time.monotonic()
        if self._looked >= self._deadline:
            self.halt(self._late)
        brisk = self._looked - before < _BRISK_SECONDS
        self._skip(min(2 * self._skipped + 1, _MOST_SKIPPED) if brisk else 0)
        return True

    def _skip(self, looks: int) -> None:
        self._skipped = looks
        self.names["__skip__"] = partial(next, repeat(True, looks), False)

    def _returning(self, value: T, line: int) -> T:
        self.returned = line
        return value


def _compiled(code: str) -> CodeType:
    tree = ast.parse(code, FILE_NAME)
    for node in list(ast.walk(tree)):
        match node:
            case ast.While() | ast.For():
                node.body.insert(0, ast.copy_location(ast.Expr(_in_time(node)), node))
            case ast.FunctionDef():
                place = 0 if ast.get_docstring(node) is None else 1
                node.body.insert(place, ast.copy_location(ast.Expr(_in_time(node)), node))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [_in_time(node), node.body])
            case ast.comprehension():
                node.ifs.insert(0, _in_time(node.iter))
            case ast.Return(value=ast.expr() as value):
                note = ast.Name("__returning__", ast.Load())
                node.value = ast.Call(note, [value, ast.Constant(node.lineno)], [])
    return compile(ast.fix_missing_locations(tree), FILE_NAME, "exec", dont_inherit=True)


def _in_time(place: ast.AST) -> ast.expr:
    """A look at the clock, which belongs to the line of `place`."""
    look = ast.parse(_IN_TIME, mode="eval").body
    for node in ast.walk(look):
        ast.copy_location(node, place)
    return look
