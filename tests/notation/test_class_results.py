"""A class's results, as teachers type, paste and save them."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship import BattleshipError
from battleship.notation import read_results
from battleship.notation.class_results import MAX_RESULTS, read_sheet

from ..support.fleet_forms import HABITS

NAMED = [("Ada", 47), ("Bo Li", 61), ("Zoë", 100)]
BARE = [("", shots) for _, shots in NAMED]
FORMS = [
    ("47\n61\n100", BARE),
    ("Shots\n47\n61\n100", BARE),
    ("47,61,100", BARE),
    ("47 61 100", BARE),
    ("Ada,47\nBo Li,61\nZoë,100", NAMED),
    ("Ada 47\nBo Li 61\nZoë 100", NAMED),
    ("Ada - 47\nBo Li: 61 shots\nZoë = 100", NAMED),
    ("Ada 47, Bo Li 61, Zoë 100", NAMED),
    ("47,Ada\n61,Bo Li\n100,Zoë", NAMED),
    ("1,Ada,47\n2,Bo Li,61\n3,Zoë,100", NAMED),
    ("Name,Shots\nAda,47\nBo Li,61\nZoë,100\nTotal,208\nMean,69.3", NAMED),
    ("Who,How many\nAda,47.0\nBo Li,61.0\nZoë,100.0", NAMED),
    ("No,Shots,Hits,First name,Surname\n1,47,17,Ada\n2,61,17,Bo,Li\n3,100,17,Zoë,", NAMED),
    ("Maths 7\nName,Shots\nAda,47\nBo Li,61\nName,Shots\nZoë,100", NAMED),
    ("Name,Ada,Bo Li,Zoë\nShots,47,61,100", NAMED),
    ("Name,Ada,Bo Li,Zoë\nShots,47,61,100\nHits,17,17,17", NAMED),
    ("Ada,Bo Li,Zoë\n47,61,100", NAMED),
    ("Shots,47,61,100", BARE),
    ("Year 9\nAda,47\nBo Li,61\nZoë,100", NAMED),
    ("Maths 7\nShots\n47\n61\n100", BARE),
]


@pytest.mark.parametrize(("text", "results"), FORMS)
def test_every_form_under_every_habit(text, results):
    for habit, change in HABITS.items():
        if habit == "en dashes" and "." in text:
            continue  # that habit turns dots into dashes too
        try:
            found = [(name.title(), shots) for name, shots in read_results(change(text))]
        except BattleshipError as error:
            pytest.fail(f"{habit}: {error}")
        assert found == results, habit


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ('"Li, Bo",61\n"Li, Al",52', [("Li, Bo", 61), ("Li, Al", 52)]),
        ("Li, Bo;61\nLi, Al;52", [("Li, Bo", 61), ("Li, Al", 52)]),
        ('"Ada\nLee",47', [("Ada Lee", 47)]),
        ("Team,Shots\nCrew #1,47\n#Bo,50\nC# club,61", [("Crew #1", 47), ("C# club", 61)]),
        ("Crew #1 47\nCrew #2 61 #late", [("Crew #1", 47), ("Crew #2", 61)]),
        ("Team,Shots\n#1,47\n#2,61\n", [("#1", 47), ("#2", 61)]),
        ("Name,Total # of shots,Hits\nAda,47,17", [("Ada", 47)]),
        ("Pupil 1,47\nPupil 2 61", [("Pupil 1", 47), ("Pupil 2", 61)]),
        ("Pupil,Shots\n1,47\n2,61", [("1", 47), ("2", 61)]),
        ("47, 61, 52,\n38", [("", 47), ("", 61), ("", 52), ("", 38)]),
        ("=1+1,47\n<b>,61", [("=1+1", 47), ("<b>", 61)]),
        ("Name;Shots\nAda;47,0", [("Ada", 47)]),
        ("Results,7B\nAda,4.7E+01", [("Ada", 47)]),
        ("Ada Form 47\nBo 61", [("Ada Form", 47), ("Bo", 61)]),
    ],
)
def test_awkward_names_and_layouts(text, results):
    assert read_results(text) == results


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no results are given"),
        ("Name,Shots", "line 1|no results"),
        ("Maths 7\nAda,47\nBo,61", "line 1: 'Maths' may be a summary or a title"),
        ("Ada,n/a\nBo,61", "line 1: .* not 'n/a'"),
        ("Name,Shots\nAda,#DIV/0!\nBo,61", "line 2: .* not '#DIV/0!'"),
        ('"Ada\nLee,47', "line 1: a quotation mark is not closed"),
        ("Ada,47\nBo,", "line 2: 'Bo' has no number of shots"),
        ("Name,Shots\nAda,absent\nBo,61", "line 2: .* not 'absent'"),
        ("Ada,4y\nBo,61", "line 1: .* not '4y'"),
        ("4O\n61", "line 1: .* not '4O'"),
        ("47\n61.5", "line 2: .* whole number .* not '61.5'"),
        ("47\n0", "line 2: .* from 1 to"),
        ("47\n−61", "line 2: .* not '-61'"),
        ("1,47\n2,61", "line 1: which of its numbers is the shots"),
        ("47\n61,5", "line 2: which of its numbers"),
        ("Ada,47,52", "line 1: which of its numbers"),
        ("Ada 47 52", "line 1: .* ends in two numbers"),
        ("Name,Shots A,Shots B\nAda,47,52", "line 1: both 'Shots A' and 'Shots B'"),
        ("Name,Shots\nAda,47,5", "line 2: it has more cells than the heading"),
        pytest.param("47\n" * (MAX_RESULTS + 1), "limit of 10,000", id="too many"),
        pytest.param(("1 " * 2000 + "\n") * 300, "limit of 1,000,000 characters", id="too wide"),
        pytest.param("47\n" * 4_000_000, "limit of 10 MB", id="too big"),
    ],
)
def test_an_error_names_the_line_and_cause(text, cause):
    with pytest.raises(BattleshipError, match=cause):
        read_results(text)


PUPILS = "Ada,40\nBo,51\nCy,63\n"


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Science 8\nAda 40\nBo 51", ["Science"]),
        (f"Science,8\nTerm,2\n{PUPILS}", ["Science", "Term"]),
        (f"Algebra 30\n{PUPILS}", ["Algebra"]),
        (
            f"{PUPILS}Our mean,51\nTop score,40\nNumber of us,3",
            ["Our mean", "Top score", "Number of us"],
        ),
        (f"{PUPILS}Summe,154\nMittelwert,51.3", ["Summe", "Mittelwert"]),
        (f"{PUPILS}Di,51\nMax Best,40", []),
    ],
)
def test_a_row_in_doubt_is_not_counted(text, doubted):
    assert [row.name for row in read_sheet(text).rows if row.left_out] == doubted


NAMES = st.from_regex(r"[A-Z][a-zé]{1,6}( [A-Z]'?[a-z]{1,6})?", fullmatch=True)


@pytest.mark.slow
@given(st.lists(st.tuples(NAMES, st.integers(1, 999)), min_size=1), st.sampled_from(",;\t"))
def test_a_table_reads_back(results, between):
    rows = [("Name", "Shots"), *results]
    assert read_results("\n".join(f"{name}{between}{shots}" for name, shots in rows)) == results


WORDS = ["Ada", "Name", "Shots", "Total", "47", "0", "1.5", "²", "٣", *' ,;|\t\n\r"#:-\0']


@settings(max_examples=600)
@given(text=st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=14).map("".join))
def read_or_refused(outcomes, text):
    try:
        results = read_results(text)
    except BattleshipError as error:
        assert str(error) and "\n" not in str(error)
        outcomes["refused"] += 1
    else:
        assert results and all(type(shots) is int and shots > 0 for _, shots in results)
        outcomes["read"] += 1


@pytest.mark.slow
def test_any_text_gives_results_or_a_clear_error():
    outcomes = Counter()
    read_or_refused(outcomes)
    assert outcomes["read"] >= 10 and outcomes["refused"] >= 10
