"""What can be told of an entry by reading it: the part that plays, and its loans.

One rule serves scripts and notebooks. Statements run in order, except what is for show (a test, a
picture, a magic) and definitions that nothing uses. Even those run if they set or visibly change
something that the strategy depends on. Every statement that does not run is reported.
"""

import ast
import builtins
import re
import sys
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from battleship.classroom.trials.faults import MAX_CODE, one_line

from .statements import UNREADABLE, Statement, changed, statements_of

_PLAYERS = "battleship.strategies"
_MOST_STATEMENTS = 1000
_TOOLS = ("play", "simulate", "draw", "display", "get_ipython", "input", "exit", "quit")
_TOOL_MODULES = re.compile(
    r"(battleship\.(experiments|plots|widgets|classroom)|matplotlib|pylab|seaborn|pandas|IPython"
    r"|ipywidgets|google\.colab|unittest|doctest|pytest|timeit|tkinter|turtle)\b"
)
_REACH_ANYTHING = {"globals", "locals", "vars", "eval", "exec"}
_IMPORT, _DEFINITION = ast.Import | ast.ImportFrom, ast.FunctionDef | ast.ClassDef


class PlayingPart(NamedTuple):
    """The code to run, with its lines where they were, and each statement left out, by its line."""

    code: str
    left_out: dict[int, str]


def playing_part(cells: Sequence[str]) -> PlayingPart:
    """What runs of a notebook's code cells, or of a script, which is one cell."""
    whole = "\n".join(cells)
    statements = list(statements_of(cells)) if len(whole) <= MAX_CODE else []
    if not 0 < len(statements) <= _MOST_STATEMENTS:
        return PlayingPart(whole, {})
    players = _players(statements)
    running, code, line, left_out = _running(statements, players), "", 1, {}
    for number, statement in enumerate(statements):
        as_written = not players and "get_ipython" not in statement.uses  # to show its own fault
        if number in running or as_written or _is_harmless(statement):
            # Blank lines keep it on its own line number, which an error will quote.
            code += "\n" * (statement.line - line) or ("; " if code else "")
            code += statement.text
            line = statement.line + statement.text.count("\n")
        else:
            left_out[statement.line] = one_line(statement.written)
    return PlayingPart(code, left_out)


def _players(statements: list[Statement]) -> set[str]:
    """The names that could be meant as the strategy."""
    if any("strategy" in x.sets and not _is_main(x.node) for x in statements):
        return {"strategy"}
    functions = [x.node for x in statements if isinstance(x.node, ast.FunctionDef)]
    names = {function.name for function in list(filter(_is_player, functions)) or functions}
    return names | ({"strategy"} if any(_is_star(x.node) for x in statements) else set())


def _is_star(node: ast.stmt) -> bool:
    """Whether it is `from … import *`, which could set any name."""
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _is_player(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and (
        node.name == "strategy" or [x.arg for x in node.args.args[:2]] == ["view", "dice"]
    )


def _running(statements: list[Statement], players: set[str]) -> set[int]:
    """The numbers of the statements that must run.

    It starts from the players' names, and goes over the statements until nothing new is found. A
    statement runs if it sets a name that a later running one reads, or if it acts. One that uses a
    tool, such as `print` or `simulate`, acts only if it changes what the strategy can reach. What
    else it makes is a tool in turn, so a plot of a test's result is left out with the test.
    """
    functions = [f for x in statements for f in ast.walk(x.node) if isinstance(f, ast.FunctionDef)]
    # Functions that change what they are given.
    meddlers = {f.name for f in functions if changed(f) & {x.arg for x in f.args.args}}
    changes = [changed(x.node, meddlers) & x.uses for x in statements]
    own_tools = [_own_tools(x.node) for x in statements]
    imported = {name for x in statements if isinstance(x.node, _IMPORT) for name in x.sets}
    running: set[int] = set()
    needed = dict.fromkeys(players, inf)  # each name, with the last statement that reads it
    linked = set(players)  # names through which something needed can be reached
    trainers: set[str] = set()  # functions that change such a thing
    learners: set[str] = set()  # those that do so by playing

    size = -1
    while size < (size := len(running) + len(linked) + len(trainers) + len(learners)):
        tools_of = {name: {name} for name in _TOOLS}  # each name, with its tools
        for number, (node, _, _, _, sets, uses) in enumerate(statements):
            tools = own_tools[number].union(*(tools_of.get(name, ()) for name in uses))
            trains, learns = changes[number] & linked or uses & trainers, uses & learners
            if isinstance(node, _DEFINITION):
                if trains or learns:
                    (trainers if trains and not _is_player(node) else learners).update(sets)
                acts = bool(node.decorator_list) and not tools
            elif isinstance(node, _IMPORT):
                acts = _is_star(node)
            elif tools:
                # A player that learns is trained by `play`, and only tested by any other tool.
                acts = not _is_main(node) and bool(trains or learns and tools == {"play"})
            else:
                learners.update(sets if learns else ())
                idle = isinstance(node, ast.Assign | ast.AnnAssign) and not changes[number]
                acts = not idle or bool(uses & (linked | needed.keys() | _REACH_ANYTHING))
            wanted = any(needed.get(name, -1) > number for name in sets) and not _is_main(node)
            reachable = not tools and needed.keys() & _REACH_ANYTHING
            if number not in running and (acts or wanted or reachable):
                running.add(number)
                # A function reads its names when it is called, so even a later setting counts.
                late = any(isinstance(x, _DEFINITION | ast.Lambda) for x in ast.walk(node))
                needed |= {x: max(needed.get(x, 0), inf if late else number) for x in uses}
                linked |= uses - imported - vars(builtins).keys()
            if number in running and not isinstance(node, _DEFINITION | _IMPORT):
                tools = set()  # it is training, so what it makes is not for show
            if not tools and uses & linked:
                linked |= sets
            if tools or not isinstance(node, _IMPORT):
                tools_of |= dict.fromkeys(sets, tools)
    return running


def _own_tools(node: ast.stmt) -> set[str]:
    """What marks a statement as for show, apart from the names that it uses."""
    match node:
        case ast.Assert() | ast.Expr(ast.Call(ast.Name("print"))):
            return {"print"}
        case ast.Expr(value) if not any(isinstance(x, ast.Call) for x in ast.walk(value)):
            return {"display"}
    names = {name for part in ast.walk(node) for name in _imports(part)}
    tools = {name for name in names if _TOOL_MODULES.match(name)}
    tools |= {x.attr for x in ast.walk(node) if isinstance(x, ast.Attribute)} & {"play", "simulate"}
    return tools | ({"main"} if _is_main(node) else set())


def _is_main(node: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__":`, with no other branch."""
    lone_if = isinstance(node, ast.If) and not node.orelse and ast.unparse(node.test)
    return lone_if == "__name__ == '__main__'"


def _is_harmless(statement: Statement) -> bool:
    """Whether it can neither fail nor take time, and so need not be left out."""
    match node := statement.node:
        case ast.FunctionDef(decorator_list=[], returns=None):
            return not any(isinstance(part, ast.Name) for part in ast.walk(node.args))
        case ast.Import() | ast.ImportFrom() if not _own_tools(node):
            return next(_imports(node)).partition(".")[0] in {*sys.stdlib_module_names, "numpy"}
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def borrowed(code: str) -> list[str]:
    """What the code imports from the built-in players, outside `if __name__ == "__main__":`."""
    try:
        run = [node for node in ast.parse(code).body if not _is_main(node)]
        names = {name for top in run for node in ast.walk(top) for name in _imports(node)}
    except UNREADABLE:
        return []
    players = (name for name in names if f"{name}.".startswith(f"{_PLAYERS}."))
    return sorted({name.removesuffix(".*").rpartition(".")[2] for name in players})


def _imports(node: ast.AST) -> Iterator[str]:
    """The dotted names that a node imports, or reaches as in `battleship.strategies`."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names):
            yield from (f"{module}.{alias.name}" for alias in names)
        case ast.Attribute(ast.Name(module), name):
            yield f"{module}.{name}"
