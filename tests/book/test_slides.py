"""The lectures' sources: they quote the chapters, and hold no result of their own."""

import json
import re

import pytest

from book.livebook.quoting import Chapter, passage
from book.livebook.slides import LECTURES, QUOTE, deck

from ..support.checkout import ROOT

DECKS = sorted(LECTURES.glob("*.md"))
# "One" and "two" are needed as ordinary words.
NUMBER = re.compile(
    r"\d|\b(three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)\b",
    re.I,
)
TEXT = "It is 2.5 long. **Is it?** Yes.\n\n**Proof.** So it is. ∎\n\n$$x < y.$$\n\nIt ends"
each_deck = pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)


def typed_numbers(source):
    return [found[0] for found in NUMBER.finditer(QUOTE.sub("", source))]


@each_deck
def test_no_number_or_picture_is_typed_into_a_deck(path):
    source = path.read_text("utf-8")
    assert typed_numbers(source) == [] and "![" not in source and "<" not in source


def test_a_typed_number_would_be_found():
    assert typed_numbers("## Fifty shots\n@ 02/cell-4: So 44\nNotes: 7") == ["Fifty", "7"]


@each_deck
def test_each_slide_has_notes_and_each_question_an_answer_after_it(path):
    slides = re.split(r"^(?=## )", path.read_text("utf-8"), flags=re.M)
    assert [slide for slide in slides if "\nNotes: " not in slide] == []
    asks = "".join("?" if slide.startswith("## Ask: ") else "." for slide in slides)
    assert "?" in asks and "??" not in asks and asks.endswith(".")


@each_deck
def test_what_a_deck_quotes_is_in_the_chapters(path):
    """The build checks this too, but an edit to a chapter should not have to wait for it."""
    for chapter, name, words in QUOTE.findall(path.read_text("utf-8")):
        [notebook] = ROOT.glob(f"notebooks/{chapter}-*.ipynb")
        cell = {cell["id"]: cell for cell in json.loads(notebook.read_bytes())["cells"]}[name]
        assert passage("".join(cell["source"]), words) if words else cell["outputs"]


def test_the_plan_links_to_all_six_decks():
    plan = (ROOT / "book" / "teaching" / "unit.md").read_text("utf-8")
    linked = set(re.findall(r"slides/([\w-]+)\.html", plan))
    assert len(DECKS) == 6 and linked == {path.stem for path in DECKS}


@pytest.mark.parametrize(
    ("words", "quoted"),
    [
        ("It is 2", "It is 2.5 long."),
        ("Is it", "**Is it?**"),
        ("It is 2 ... Is", "It is 2.5 long. **Is it?**"),
        ("Proof. So ...", "**Proof.** So it is. ∎"),
        ("So it ... $$x", "So it is. ∎\n\n$$x < y.$$"),
        ("It ends", "It ends"),
    ],
)
def test_a_passage_is_named_by_its_words(words, quoted):
    assert passage(TEXT, words) == quoted


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("@ 01/gone", "@ 01/gone: the chapter has no cell gone"),
        ("@ 01/text: Absent", "in the cell 0 times"),
        ("@ 01/text: It", "in the cell 2 times"),
        ("@ 01/text: Yes ... long", '"long" does not follow "Yes"'),
        ("@ 01/text: it?", "inside bold type"),
        ("@ 01/quiet", "shows nothing"),
        ("@ text", "a quotation is written"),
        ("@ 01/text: Yes", "instruments must come from one chapter"),
    ],
)
def test_a_bad_quotation_is_refused(tmp_path, line, fault):
    cells = [
        {"id": "text", "cell_type": "markdown", "source": [TEXT], "metadata": {}},
        {"id": "quiet", "cell_type": "code", "source": ["x = 1"], "metadata": {}},
    ]
    (tmp_path / "notebook").write_text(json.dumps({"cells": cells}))
    (tmp_path / "page").write_text('<div data-code-cell="0"></div>')
    chapter = Chapter(tmp_path / "notebook", tmp_path / "page")
    with pytest.raises(LookupError, match=re.escape(fault)):
        deck(f"# A lecture\n{line}\n", "1", lambda _: chapter)
