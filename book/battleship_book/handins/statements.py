"""The top-level statements of a script or of a notebook's cells, and the names in each."""

import ast
import re
import symtable
import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_NOT_PYTHON = ast.Expr(ast.Name("?"))  # the tree of a cell that has none
_MOST_MAGICS = 100
# %time or %%time, perhaps after "name =". What follows it is ordinary code.
_TIMED = re.compile(r"^(\s*(?:\w+ *= *)?)%%?time\b *")
# Any other line that only Jupyter can run: %magic, !command, name? or pip install.
_MAGIC = re.compile(r"^(\s*(?:\w+ *= *)?)(?:[%!?].*|[\w.]+\?+|pip install .*)$")
_CHANGES_ITS_OBJECT = re.compile(
    r"append(left)?|extend|insert|pop(left|item)?|remove|reverse|rotate|sort|clear|add|discard"
    r"|\w*update|setdefault|fill|send"
)
_CHANGES_ITS_ARGUMENT = ("shuffle", "next", "setattr", "heappush", "heappop", "heapify")


class Statement(NamedTuple):
    """One statement, or a whole cell that is not Python.

    Attributes:
        line: Its first line, counted from 1 through all the cells.
        text: Its code. A magic has become a call of `get_ipython`.
        written: Its first line, as the student wrote it.
        sets: The global names that it binds.
        uses: Those that it reads, or that its functions would.
    """

    node: ast.stmt
    line: int
    text: str
    written: str
    sets: set[str]
    uses: set[str]


def statements_of(cells: Sequence[str]) -> Iterator[Statement]:
    """The statements in order. A script is one cell."""
    start = 0
    for cell in cells:
        written = re.split(r"\r\n|\r|\n", textwrap.dedent(cell) if cell[:1] == " " else cell)
        try:
            found = [
                Statement(node, start + line, text, written[line - 1], *_names(node))
                for node, line, text in _parts(list(written))
            ]
        except UNREADABLE:
            # It seems to set these. If one is needed, the syntax error is the entry's fault.
            sets = set(re.findall(r"(?m)^\s*?(?:def +|class +|(?=\w+ *[=.[]))(\w+)", cell))
            found = [Statement(_NOT_PYTHON, start + 1, "\n".join(written), written[0], sets, set())]
        yield from found
        start += len(written)


def _parts(lines: list[str]) -> Iterator[tuple[ast.stmt, int, str]]:
    """Each statement's tree, first line and text."""
    body = _without_magics(lines).body
    encoded = [line.encode() for line in lines]  # as columns are counted in bytes
    for node in body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        rows = encoded[first - 1 : node.end_lineno]
        rows[-1] = rows[-1][: node.end_col_offset]
        match node:
            case ast.Import(names) if len(names) > 1:
                yield from ((ast.Import([x]), first, f"import {ast.unparse(x)}") for x in names)
            case ast.Expr(  # as Jupyter exports %time and %%time
                ast.Call(
                    ast.Attribute(ast.Call(ast.Name("get_ipython"))),
                    [ast.Constant("time"), *_, ast.Constant(str(code))],
                )
            ):
                for part, _, text in _parts(code.split("\n")):
                    yield part, first, f"exec({text!r})"
            case _:
                yield node, first, b"\n".join(rows)[node.col_offset :].decode()


def _without_magics(lines: list[str]) -> ast.Module:
    """Parse, rewriting only the lines that Python refuses, so that no string or `%` is touched."""
    for _ in range(_MOST_MAGICS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            python = _MAGIC.sub(r"\1get_ipython()", _TIMED.sub(r"\1", lines[at]))
            if python == lines[at]:
                raise
            lines[at] = python
    raise SyntaxError("too many magics")


def _names(node: ast.stmt) -> tuple[set[str], set[str]]:
    """The global names that a statement sets, and those that it uses, as Python scopes them."""
    top = symtable.symtable(ast.unparse(node), "cell", "exec")
    sets = {name.get_name() for name in top.get_symbols() if name.is_local()}
    uses = {name.get_name() for name in top.get_symbols() if name.is_referenced()}
    for part in ast.walk(node):
        if isinstance(part, ast.For | ast.comprehension):
            uses -= {name.id for name in ast.walk(part.target) if isinstance(name, ast.Name)}
    uses |= sets & changed(node)
    scopes = top.get_children()
    for scope in scopes:
        scopes += scope.get_children()
        uses |= {name.get_name() for name in scope.get_symbols() if name.is_global()}
    return sets, uses


def changed(code: ast.AST, meddlers: Collection[str] = ()) -> set[str]:
    """The names whose values the code visibly changes. `meddlers` change what they are given."""
    roots: set[str | None] = set()
    for node in reversed(list(ast.walk(code))):  # a loop's body comes before the loop
        match node:
            case ast.Global(names):
                roots.update(names)
            case ast.AugAssign(target):
                roots.add(_root(target))
            case ast.Subscript(ctx=ctx) | ast.Attribute(ctx=ctx) if not isinstance(ctx, ast.Load):
                roots.add(_root(node))
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as function, arguments):
                if name in meddlers or name in _CHANGES_ITS_ARGUMENT:
                    roots.update(map(_root, [function, *arguments]))
                elif _CHANGES_ITS_OBJECT.fullmatch(name):
                    roots.add(_root(function))
            case ast.For(ast.Name(alias), source) | ast.Assign([ast.Name(alias)], source):
                if alias in roots:
                    roots.add(_root(source))
    return set(filter(None, roots))


def _root(node: ast.expr) -> str | None:
    """The `a` of `a.b[c]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
