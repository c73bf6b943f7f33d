"""Give the conventions of a notebook their forms: theorem, proof, prediction, exercise, set-up."""

import hashlib
import re
from collections.abc import Iterator
from html import unescape
from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

_OPENINGS = {
    "theorem": r"Theorem|Lemma|Claim",
    "proof": r"Proof",
    "ledger": r"(Exactly true|Measured|Assumed|Open)\.",
}
_CALLS = re.compile(r"(^|[.?] )(Guess|Predict|(Make|Write down) (a|your) guess)\b")
_ASKS = re.compile(rf"{_CALLS.pattern}|(^|[.?] )Before you (look|read)\b|before you read on\.")
_GUESS = """<form class="guess" data-question="{name}" hidden>
<input aria-label="Your guess" placeholder="Your guess" autocomplete="off" maxlength="200" required>
<button>{button}</button><output></output></form>"""
_ANSWER = '<details class="answer" open><summary>Skip the guess, and read on</summary>'
_IMPORTS = re.compile(
    r'(<div class="cell_input[^>]*>\s*<div[^>]*><div class="highlight"><pre><span></span>)'
    r'((?:<span class="kn">[^(\n]*(?:\([^)]*\).*)?\n+)++)(?!</pre>)'
)
_PYTHON = re.compile(
    r'(?s)(highlight-i?python3? [^>]*><div class="highlight"><pre>)(.*?)(?=</pre>)'
)
_LINE = re.compile(r'^((?:<span></span>|<span class="imports">|</span>)*+)(.+)', re.M)
_NARROWEST = 30  # letters in a line of code, on a small phone


def shape(_app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(_is_cell)):
        _fold_code(cell)
    for section in list(doctree.findall(nodes.section)):
        if isinstance(section.parent, nodes.section) and section.parent[0].astext() == "Exercises":
            section["classes"].append("exercise")
        else:
            _ask_first(section)
    for paragraph in list(doctree.findall(nodes.paragraph)):
        if form := _opens(paragraph):
            _enclose(_proof(paragraph) if form == "proof" else [paragraph], form)


def mark_code(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """Mark the imports at the head of a longer cell, to be folded, and the lines that may wrap."""
    if "body" in context:
        body = _IMPORTS.sub(r'\1<span class="imports">\2</span>', context["body"])
        context["body"] = _PYTHON.sub(lambda code: code[1] + _LINE.sub(_hung, code[2]), body)


def _hung(line: re.Match[str]) -> str:
    """The rest of a wrapped line hangs under its indent, or it would pass for a new statement."""
    text = unescape(re.sub("<.*?>", "", line[2]))
    if len(text) <= _NARROWEST:
        return line[0]
    indent = len(text) - len(text.lstrip())
    return f'{line[1]}<span class="line" style="--indent:{indent}">{line[2]}</span>'


def _is_cell(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and node.get("nb_element") == "cell_code"


def _opens(node: nodes.Node) -> str | None:
    """The form that a paragraph's first words, in bold, call for."""
    if isinstance(node, nodes.paragraph):
        first = next((part for part in node.children if part.astext()), None)
        if isinstance(first, nodes.strong):
            return next(
                (f for f, words in _OPENINGS.items() if re.match(words, first.astext())), None
            )
    return None


def _after(node: nodes.Element) -> Iterator[Any]:
    return iter(node.parent.children[node.parent.index(node) + 1 :])


def _proof(opening: nodes.paragraph) -> list[nodes.Element]:
    """The blocks up to the ∎. A proof that a cell carries on is only its first paragraph."""
    blocks: list[nodes.Element] = []
    for block in [opening, *_after(opening)]:
        if blocks and (_opens(block) or isinstance(block, nodes.section | nodes.raw)):
            break
        if _is_cell(block):
            break
        blocks.append(block)
        if "∎" in block.astext():
            return blocks
    return [opening]


def _enclose(blocks: list[nodes.Element], form: str) -> nodes.Element:
    box, parent = nodes.compound(classes=[form]), blocks[0].parent
    start = parent.index(blocks[0])
    parent[start : start + len(blocks)] = [box]
    box.extend(blocks)
    return box


def _html(markup: str) -> nodes.raw:
    return nodes.raw(text=markup, format="html")


def _fold(blocks: list[nodes.Element], opening: str) -> None:
    parent = blocks[0].parent
    parent.insert(parent.index(blocks[0]), _html(opening))
    parent.insert(parent.index(blocks[-1]) + 1, _html("</details>"))


def _asks(node: nodes.Node) -> bool:
    return isinstance(node, nodes.paragraph) and bool(_ASKS.search(node.astext()))


def _ask_first(section: nodes.section) -> None:
    """Put a box under each call for a guess, and the rest of its section in a fold.

    An instrument gives no answer until it is worked, so it is never folded.
    """

    def answers(block: nodes.Element) -> bool:
        apart = isinstance(block, nodes.section | nodes.raw) or "tag_live" in block["classes"]
        return not (apart or _asks(block) or _opens(block) == "ledger")

    blocks: list[Any] = list(section.children)
    for question in filter(_asks, blocks):
        answer = list(takewhile(answers, _after(question)))
        cell = question.next_node(_is_cell, ascend=True)
        if any(map(_is_cell, answer)):
            _take_guess(question, "Show the answer")
            _fold(answer, _ANSWER)
        elif cell and "tag_live" in cell["classes"] and _CALLS.search(question.astext()):
            _take_guess(question, "Keep my guess")


def _take_guess(question: nodes.paragraph, button: str) -> None:
    name = hashlib.sha256(question.astext().encode()).hexdigest()[:12]
    _enclose([question], "prediction").append(_html(_GUESS.format(name=name, button=button)))


def _fold_code(cell: Any) -> None:
    """Put a cell's code in a fold, which starts shut if it only sets something up."""
    parts = {part.get("nb_element"): part for part in cell.children}
    if cell.get("hide_mode") or not (code := parts.get("cell_code_source")):
        return
    text = code.astext()
    silent = "cell_code_output" not in parts and text.startswith(("from ", "import "))
    plain = not re.search(r"^(def|class|assert) |# change this", text, re.M)
    state = 'set-up"' if "tag_live" in cell["classes"] or (silent and plain) else 'shown" open'
    _fold([code], f'<details class="code {state}><summary>Show the code</summary>')
