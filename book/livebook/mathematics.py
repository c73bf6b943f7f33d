"""Typeset the formulas of the finished pages and slides, so that they need no script."""

import json
import re
from html import unescape
from pathlib import Path

from .assets import HERE, asset, built, read

_FORMULA = re.compile(r'(<(?:span|div) class="math\b[^>]*>)\s*(\\[(\[][^<]*\\[)\]])\s*')


def typeset(site: Path) -> None:
    """Put each formula's markup in place of its TeX. One that MathJax cannot read is an error."""
    pages = {page: page.read_text(encoding="utf-8") for page in site.rglob("*.html")}
    markup = _markup(sorted({tex for text in pages.values() for _, tex in _FORMULA.findall(text)}))
    for page, text in pages.items():
        page.write_text(_FORMULA.sub(lambda found: found[1] + markup[found[2]], text), "utf-8")


def _markup(formulas: list[str]) -> dict[str, str]:
    files = read(HERE, "typeset.mjs", "browser/formulas.js")
    files["package.json"] = b'{"type": "module"}'
    files["formulas.json"] = json.dumps(list(map(unescape, formulas))).encode()
    command = ["node", "typeset.mjs", (asset("mathjax") / "es5" / "node-main.js").as_uri()]
    done = built("formulas", files, [command]) / "markup.json"
    return dict(zip(formulas, json.loads(done.read_bytes()), strict=True))
