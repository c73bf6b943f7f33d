"""What can be told of an entry by reading it: the part of a notebook that plays, and its loans."""

import ast
import re
import symtable
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+ *= *)?(?:[%!?].*|[\w.]+\?+)$")
_FOR_SHOW = ("battleship", "matplotlib", "IPython", "ipywidgets")
_PLAYERS = "battleship.strategies"
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class _Statement(NamedTuple):
    node: ast.stmt
    lines: range
    sets: set[str]
    uses: set[str]


def playing_part(cells: Sequence[str]) -> str:
    """A notebook's code with only its strategy and what that depends on. Other lines are blank.

    So its experiments, figures and instruments cost no time, and their faults do not count.
    """
    lines: list[str] = []
    statements: list[_Statement] = []
    for cell in cells:
        cell, found = _parsed(cell, len(lines))
        lines += cell.split("\n")
        statements += found
    players = {name for statement in statements for name in statement.sets} & {"strategy"} or {
        node.name
        for node, *_ in statements
        if isinstance(node, ast.FunctionDef)
        and [argument.arg for argument in node.args.args[:2]] == ["view", "dice"]
    }
    kept = {line for statement in _needed(statements, players) for line in statement.lines}
    return "\n".join(line if number in kept else "" for number, line in enumerate(lines))


def _parsed(cell: str, start: int) -> tuple[str, list[_Statement]]:
    """A cell less its magics, and its statements, with lines counted from `start`."""
    for text in (cell, _MAGIC.sub(r"\1pass", cell)):
        try:
            return text, [_statement(node, start) for node in ast.parse(text).body]
        except _UNREADABLE:
            continue
    # If a broken cell defines something that is needed, its syntax error is the entry's fault.
    defined = set(re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", text))
    return text, [
        _Statement(ast.Pass(), range(start, start + text.count("\n") + 1), defined, set())
    ]


def _statement(node: ast.stmt, start: int) -> _Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    top = symtable.symtable(ast.unparse(node), "cell", "exec")
    sets = {name.get_name() for name in top.get_symbols() if name.is_local()}
    uses, scopes = set(), [top]
    for scope in scopes:
        scopes += scope.get_children()
        uses |= {name.get_name() for name in scope.get_symbols() if name.is_global()}
    lines = range(start + first - 1, start + (node.end_lineno or first))
    return _Statement(node, lines, sets, uses - sets)


def _needed(statements: list[_Statement], players: set[str]) -> list[_Statement]:
    """Those that set a name which the players need, or that may fill in a table of theirs."""
    variables, shows, calls, writes = set(), {"print", "display", *players}, {}, {}
    for node, _, sets, uses in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            calls[node.name], writes[node.name] = uses, set(_written(node)) & uses
        elif not isinstance(node, ast.Import | ast.ImportFrom):
            variables |= sets
        elif any(name.startswith(_FOR_SHOW) for name in _imports(node)):
            shows |= sets

    def wanted(statement: _Statement) -> bool:
        node, _, sets, uses = statement
        if sets & needed or isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            return True
        reach = set(uses)
        while further := {used for name in reach for used in calls.get(name, ())} - reach:
            reach |= further
        if isinstance(node, ast.FunctionDef | ast.ClassDef) or reach & players:
            return False
        if isinstance(node, ast.Expr) and uses & shows:
            return False
        if isinstance(node, ast.Assign | ast.AnnAssign) and sets:  # such as `curve = train(table)`
            changed = (uses if uses & calls.keys() else set()).union(
                *(writes.get(name, ()) for name in reach)
            )
            return bool(changed & needed & variables)
        return bool(reach & needed & variables)

    needed, size = set(players), -1
    while size < len(needed):
        size = len(needed)
        needed.update(*(statement.uses for statement in statements if wanted(statement)))
    return list(filter(wanted, statements))


def _written(function: ast.AST) -> Iterator[str]:
    """The names that a function may change, as in `a[i] = 1`, `a.append(1)` or `global a`."""
    for node in ast.walk(function):
        match node:
            case ast.Global(names):
                yield from names
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()) | ast.Expr():
                yield from (part.id for part in ast.walk(node) if isinstance(part, ast.Name))


def borrowed(code: str) -> list[str]:
    """What the code imports from the built-in players, outside `if __name__ == "__main__":`."""
    try:
        body = ast.parse(code).body
        run = [n for n in body if not ast.unparse(n).startswith("if __name__ == '__main__'")]
        names = {name for top in run for node in ast.walk(top) for name in _imports(node)}
    except _UNREADABLE:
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
