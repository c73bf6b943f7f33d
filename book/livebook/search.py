"""The text that the search page looks through: each section of each page, in paragraphs.

Sphinx's own index knows only pages, and keeps accents. `_static/searchtools.js` reads this one.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

_SIGNS = {"times": "×", "ge": "≥", "le": "≤", "cdot": "·", "ell": "ℓ", "pm": "±", "sqrt": "√"}
_PROSE = nodes.paragraph | nodes.title | nodes.term


def write_index(app: Sphinx, site: Path) -> None:
    """It is a script, and not JSON, so that a page opened from a file can load it."""
    sections = [
        {"page": app.env.titles[page].astext(), "address": f"{page}.html#{anchor}", **texts}
        for page in sorted(app.env.found_docs)
        for anchor, texts in _sections(app.env.get_doctree(page)).items()
    ]
    data = json.dumps(sections, ensure_ascii=False, separators=(",", ":"))
    (site / "_static" / "sections.js").write_text(f"showResults({data});\n", encoding="utf-8")


def _sections(page: nodes.document) -> dict[str, dict[str, list[str]]]:
    """Under each anchor, its `prose`, which starts with its heading, and its `code`."""
    sections: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"prose": [], "code": []})
    anchor, in_solution = "", False
    for node in page.findall(nodes.Element):
        if isinstance(node, nodes.raw) and re.match('<details class="solution"', node.astext()):
            in_solution = True  # which lasts until the next heading
        elif isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            anchor, in_solution = node.parent["ids"][0], False
        elif isinstance(node, nodes.term | addnodes.desc_signature) and node["ids"]:
            anchor = node["ids"][0]  # an entry of the glossary, or of the API
        if anchor and not in_solution:
            if isinstance(node, addnodes.desc_signature):
                sections[anchor]["prose"].append(node["fullname"])
            elif isinstance(node, _PROSE):
                sections[anchor]["prose"].append(" ".join("".join(_words(node)).split()))
            elif isinstance(node, nodes.literal_block) and "output" not in node["classes"]:
                sections[anchor]["code"].append(node.astext())
    return sections


def _words(node: nodes.Node) -> Iterator[str]:
    """A paragraph's text, with its formulas written plainly."""
    if isinstance(node, nodes.math):
        signed = re.sub(r"\\b?(mod)|\\([a-z]+)", _sign, node.astext())
        yield re.sub(r"[\\{}]", "", signed)
    elif isinstance(node, nodes.Text):
        yield node.astext()
    elif not isinstance(node, nodes.raw):
        for child in node.children:
            yield from _words(child)


def _sign(command: re.Match[str]) -> str:
    return command[1] or _SIGNS.get(command[2], command[2])
