"""Markdown as the markup that the built book gives it, so that one style sheet serves both."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin


def rendered(text: str) -> str:
    """HTML for a cell's Markdown."""
    reader = MarkdownIt("commonmark", {"html": False, "typographer": True})
    reader.enable(["table", "smartquotes"]).add_render_rule("fence", _listing)
    reader.add_render_rule("text", _words)
    reader.use(dollarmath_plugin, renderer=delimited)
    markup: str = reader.render(text)
    for plain, styled in {
        "<table>": '<div class="pst-scrollable-table-container" tabindex="0"><table class="table">',
        "</table>": "</table></div>",
        "<code>": '<code class="docutils literal notranslate">',
        ' style="text-align:left"': ' class="text-left"',
        ' style="text-align:right"': ' class="text-right"',
    }.items():
        markup = markup.replace(plain, styled)
    return markup


def delimited(tex: str, options: dict[str, bool]) -> str:
    """A formula as Sphinx leaves it for the typesetter."""
    return rf"\[{escapeHtml(tex)}\]" if options["display_mode"] else rf"\({escapeHtml(tex)}\)"


def _words(_renderer: object, tokens: Any, index: int, *_: object) -> str:
    return escapeHtml(tokens[index].content.replace("...", "…"))


def _listing(_renderer: object, tokens: Any, index: int, *_: object) -> str:
    code = tokens[index].content
    if tokens[index].info == "python":
        from pygments import highlight  # late, as it is slow to start and a table needs none
        from pygments.formatters.html import HtmlFormatter
        from pygments.lexers.python import PythonLexer

        inside = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    else:
        inside = escapeHtml(code)
    return f'<div class="highlight-python"><div class="highlight"><pre>{inside}</pre></div></div>'
