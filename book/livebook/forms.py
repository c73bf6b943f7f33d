"""Give the conventions of a notebook their forms: theorem, proof, prediction, exercise, set-up."""

import hashlib
import re
from html import unescape
from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

# Each form, by the bold words that open its paragraph.
_OPENINGS = {
    "theorem": r"Theorem|Lemma|Claim",
    "proof": r"Proof",
    "ledger": r"(Exactly true|Measured|Assumed|Open)\.",
}
# Words that call for a guess outright, and those that ask for one in any way.
_CALLS = re.compile(r"(^|[.?] )(Guess|Predict|(Make|Write down) (a|your) guess)\b")
_ASKS = re.compile(rf"{_CALLS.pattern}|(^|[.?] )Before you (look|read)\b|before you read on\.")
_GUESS = """<form class="guess" data-question="{name}" hidden>
<input aria-label="Your guess" placeholder="Your guess" autocomplete="off" maxlength="200" required>
<button>{button}</button><output></output></form>"""
_ANSWER = '<details class="answer" open><summary>Skip the guess, and read on</summary>'
# In Pygments' markup: the imports that head a cell, a listing of Python, and one line of it.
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
    """Give each of a page's cells, sections and paragraphs the form that it calls for."""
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


def mark_code(body: str) -> str:
    """Mark the imports at the head of a longer cell, to be folded, and the lines that may wrap."""
    body = _IMPORTS.sub(r'\1<span class="imports">\2</span>', body)
    return _PYTHON.sub(lambda code: code[1] + _LINE.sub(_hung, code[2]), body)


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
    first = next((part for part in node.children if part.astext()), None)
    if not (isinstance(node, nodes.paragraph) and isinstance(first, nodes.strong)):
        return None
    return next((f for f, words in _OPENINGS.items() if re.match(words, first.astext())), None)


def _after(node: nodes.Element) -> list[Any]:
    return node.parent.children[node.parent.index(node) + 1 :]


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
    """Put some neighbouring blocks in a box, whose class is their form."""
    box, parent = nodes.compound(classes=[form]), blocks[0].parent
    start = parent.index(blocks[0])
    parent[start : start + len(blocks)] = [box]
    box.extend(blocks)
    return box


def _html(markup: str) -> nodes.raw:
    return nodes.raw(text=markup, format="html")


def _fold(blocks: list[nodes.Element], opening: str) -> None:
    """Put some neighbouring blocks in a `details` element that starts with this markup."""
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
    """Add the box. The browser keeps a guess under a hash of its question."""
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
