"""The forms, dark figures and link previews that the build makes."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from docutils.core import publish_doctree
from PIL import Image, ImageColor, ImageDraw
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.errors import ConfigError

from battleship.plots import palette
from book.livebook import addresses, figures, forms


def cell(code="1", tags=(), output=True):
    parts = [nodes.container("", nodes.literal_block(text=code), nb_element="cell_code_source")]
    parts += [nodes.container(nb_element="cell_code_output")] * output
    return nodes.container("", *parts, nb_element="cell_code", classes=[f"tag_{t}" for t in tags])


def shaped(*blocks):
    """A section of these paragraphs and cells, once it has its forms."""
    section, page = nodes.section("", nodes.title(text="Title")), publish_doctree("")
    section += [publish_doctree(b)[0] if isinstance(b, str) else b for b in blocks]
    page += section
    forms.shape(None, page)
    return section


def boxes(section):
    return [(box["classes"][0], len(box)) for box in section.findall(nodes.compound)]


def test_a_proof_runs_to_its_mark_and_never_over_a_cell():
    whole = shaped("**Theorem (König).** So.", "**Proof.** One.", "Two. ∎", "**Bold** prose.")
    assert boxes(whole) == [("theorem", 1), ("proof", 2)]
    assert boxes(shaped("**Proof.** One.", cell(), "Two. ∎")) == [("proof", 1)]


def test_an_answer_is_folded_as_far_as_a_live_cell():
    section = shaped("Well. Guess first: how many?", cell(), "Nine.", cell(tags=["live"]))
    kinds = [part.tagname for part in section[1:]]
    assert kinds == ["compound", "raw", "container", "paragraph", "raw", "container"]
    assert boxes(shaped("It is a good guess.", cell())) == []


@pytest.mark.parametrize("call", ["Guess, and play.", "So. Write down your guess first."])
def test_a_guess_that_leads_into_an_instrument_has_a_box_and_folds_nothing(call):
    for after in cell(tags=["live"]), nodes.section("", nodes.title(), cell(tags=["live"])):
        section = shaped(call, "More words.", after)
        assert [part.tagname for part in section[1:]] == ["compound", "paragraph", after.tagname]
        assert "Keep my guess" in section[1].astext()
    assert boxes(shaped("Play a few before you read on.", cell(tags=["live"]))) == []


def test_a_long_line_of_code_is_marked_with_its_indent_and_reads_the_same():
    code = f'import {"m" * 40}\n\nif a < b:\n    print("""{"x" * 40}\n  {"y" * 40}""")\n'
    listing = highlight(code, PythonLexer(), HtmlFormatter())
    body = f'<div class="cell_input"><div class="highlight-ipython3 a">{listing}'
    marked = BeautifulSoup(forms.mark_code(body), "html.parser").pre
    assert marked.text == code and marked.select_one(".imports").text == code[:49]
    lines = [(line["style"], line.text) for line in marked.select(".line")]
    assert lines == [(f"--indent:{n}", code.split("\n")[i]) for n, i in [(0, 0), (4, 3), (2, 4)]]


@pytest.mark.parametrize(
    ("code", "output", "folded"),
    [
        ("import math\nside = 10", False, True),
        ("import math\nside = 10  # change this", False, False),
        ("import math\ndef area(): ...", False, False),
        ("import math\nmath.pi", True, False),
    ],
)
def test_only_set_up_starts_folded(code, output, folded):
    opening = shaped(cell(code, output=output))[1][0].astext()
    assert (" open>" not in opening) == folded


def test_on_black_the_ink_is_pale_and_the_dark_squares_are_still_the_darker():
    figure = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(figure)
    pen.rectangle((20, 20, 80, 80), "#eef5fb")
    pen.rectangle((80, 20, 140, 80), "#a9cbe8")
    pen.line((80, 20, 80, 80), "#9db8d0", 2)
    pen.rectangle((100, 40, 110, 50), "white")  # a mark on a square
    pen.line((20, 150, 140, 150), "black", 3)
    dark = figures.on_black(figure)
    water, shade = dark.getpixel((50, 50)), dark.getpixel((130, 70))
    assert [water, shade] == list(map(ImageColor.getrgb, palette.NIGHT_SEA.values()))
    assert sum(water) > sum(shade) and dark.getpixel((105, 45)) == (255, 255, 255)
    assert (dark.getpixel((5, 5)), dark.getpixel((50, 150))) == ((0, 0, 0), (255, 255, 255))


def test_stored_and_drawn_figures_turn_their_colours_alike():
    for colour in (palette.INK, *palette.SERIES):
        figure = Image.new("RGB", (40, 40), "white")
        figure.putpixel((20, 20), ImageColor.getrgb(colour))
        turned = figures.on_black(figure).getpixel((20, 20))
        assert turned == ImageColor.getrgb(palette.on_black(colour))


class Settings(SimpleNamespace):
    __setitem__ = SimpleNamespace.__setattr__


@pytest.mark.parametrize(
    ("site", "repository", "picture"),
    [
        ("", "", "../_images/a.png"),
        ("", "https://github.com/Owner/book", "https://owner.github.io/book/_images/a.png"),
        ("", "https://github.com/o/o.github.io", "https://o.github.io/_images/a.png"),
        ("https://example.org/b/", "https://github.com/o/r", "https://example.org/b/_images/a.png"),
    ],
)
def test_a_preview_has_a_whole_address_if_the_site_has_one(monkeypatch, site, repository, picture):
    monkeypatch.setenv("BOOK_SITE_URL", site)
    config = Settings(html_theme_options={"repository_url": repository}, html_title="Book")
    addresses.find_site(None, config)
    tags = addresses.tags(config, "notebooks/one", 'A "hit"', "Words.", "../_images/a.png")
    assert f'"og:image" content="{picture}"' in tags and "A &quot;hit&quot;" in tags


def test_an_address_without_a_scheme_is_refused(monkeypatch):
    monkeypatch.setenv("BOOK_SITE_URL", "example.org")
    with pytest.raises(ConfigError, match="BOOK_SITE_URL"):
        addresses.find_site(None, None)
