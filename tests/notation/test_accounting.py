"""Every line is read, refused or named; headings decide the columns; what is printed reads back."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from battleship import BattleshipError, Rules, deal, read_fleet
from battleship.experiments.runs import Experiment
from battleship.match.saving import read_game, write_game
from battleship.notation import read_file, read_fleets, read_log, read_results
from battleship.notation.class_results import read_sheet
from battleship.notation.fleets import read_any_fleet, write_fleet
from battleship.notation.text import MAX_BYTES, accounting, decoded
from battleship.plots.scene import Scene
from battleship_book.cli import main
from battleship_book.cli.play.screen import Screen
from battleship_book.cli.terminal import grid

from ..support.checkout import ROOT
from ..support.fleet_forms import FLEET, LISTED, cells, forms, headed, joined
from ..support.workbooks import workbook


def heard(reader, text):
    """What was read, and what was passed over."""
    passed = []
    with accounting(passed.extend):
        return reader(text), passed


LOG = read_log("F2 hit\nA9 miss\nF3 sunk Destroyer")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{first}\nA9 miss\nF3 sunk Destroyer"
            for first in ("Hit at F2", "2F - hit", "Shot 1: F2 - hit", "hit,F2", "#1 F2 hit")
        ),
        "Hit on F2\nMiss A9\nSunk the Destroyer at F3",
        "1. F2 hit\n2) A9 miss\n3 F3 hit and sunk Destroyer",
        "F2 hit, A9 miss, F3 sunk Destroyer",
        "Column,Row,Result,Ship\n2,6,hit\n9,1,miss\n3,6,sunk,Destroyer",
        "Letter,Number,Result\nF,2,hit\nA,9,miss\nF,3,sunk Destroyer",
        "Col Row Result\n2 6 hit\n9 1 miss\n3 6 sunk Destroyer",
        "#;Result;Ship;Col;Row\n1;hit;;2;F\n2;miss;;9;A\n3;sunk;Destroyer;3;F",
        "Turn,Square,Result\n1,F2,hit\n2,A9,miss\n3,F3,sunk Destroyer",
    ],
)
def test_a_log_loses_no_shot(text):
    assert heard(read_log, text) == (LOG, [])


BY_COLUMN = "Carrier,5,2,H\nBattleship,7,5,H\nCruiser,1,3,V\nSubmarine,3,7,H\nDestroyer,9,8,V"
HASHES = joined(cells(FLEET, lambda ship: "#"), "")
BOXED = [f"|{''.join(row)}|" for row in cells(FLEET, water=" ")]
FLEETS = [
    f"Ship,Column,Row,Direction\n{BY_COLUMN}",
    LISTED.replace("\n", ", "),
    LISTED.replace("\n", "; ") + ".",
    LISTED.replace("Carrier", "Aircraft Carrier"),
    "Aircraft Carrier B9 west\nBattleship E7 east\nCruiser C1 south\nSubmarine G5 left\n"
    "Destroyer I9 up",
    "Carrier B5 right\nBattleship E7 H\nCruiser E1 north\nG3-G5\nH9-I9",
    HASHES,
    f"# my fleet\n{HASHES}  # the end",
    joined(headed(cells(FLEET, lambda ship: "#"), " "), " "),
    joined(cells(FLEET, lambda ship: "#", "")),
    joined(cells(FLEET, water="#"), ""),
    joined(cells(FLEET, water="#")),
    "\n".join(["+----------+", *BOXED, "+----------+"]),
    "##########\n" + forms(FLEET)["letters, close"] + "\n##########",
    json.dumps({ship.name: FLEET.rules.board.names(at).split() for ship, at in FLEET}),
]


@pytest.mark.parametrize("text", FLEETS, ids=range(len(FLEETS)))
def test_a_fleet_is_the_same_to_every_reader(text):
    assert heard(read_fleet, text) == (FLEET, [])
    assert read_any_fleet(text, FLEET.rules.board, "allowed", FLEET.rules.ships) == FLEET
    assert read_fleets(text) == [FLEET]


@pytest.mark.parametrize("form", ["letters", "bits as CSV", "blanks as CSV, headed", "nested"])
def test_many_grids(form):
    many = [deal(Rules(touching="never"), game=game) for game in range(3)]
    text = "\n\n".join(forms(fleet)[form] for fleet in many)
    assert [x.squares for x in read_fleets(text)] == [x.squares for x in many]


@pytest.mark.parametrize(
    ("text", "results", "passed"),
    [
        ("Name,Shots\nDi,40\nEd,50\nMin,40\nMax,50\nAvg,45", [40, 50], ["Min", "Max", "Avg"]),
        ("Name,Shots\nDi,40\nEd,50\nSum,90", [40, 50], ["Sum"]),
        ("Name,Shots\nDi,40\nEd,50\nSum,44\nMax,47\nMin,52", [40, 50, 44, 47, 52], []),
        ("Di,40\nMax,50\nEd,50", [40, 50, 50], []),
        ("Name,Shots\nDi,40\nEd,50\n,48", [40, 50, 48], []),
        ("Shots,Frequency\n40,2\n41,0\n42,1\nTotal,3", [40, 40, 42], ["Total"]),
        ("Score,Number of pupils\n40,2\n42,1", [40, 40, 42], []),
        ("Class X,11\nClass Y,14", [11, 14], []),
        ("Results for 8C\n40\n50\n45", [40, 50, 45], ["Results for 8C"]),
        ("Class X 11\nClass Y 14", [11, 14], []),
        ("Year 9\n3 May 2026\nDi,40\nEd,50", [40, 50], ["Year 9", "3 May 2026"]),
        ("#,Name,Hits,Shots\n1,Di,17,40\n2,Ed,17,50", [40, 50], ["Column 1", "Hits"]),
    ],
)
def test_results_count_pupils_and_name_the_rest(text, results, passed):
    found, named = heard(read_results, text)
    assert [shots for _, shots in found] == results
    assert [part.split("'")[1] for part in named] == passed


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_log, "x,y,result\n2,6,hit", "'x' and 'y' are ambiguous"),
        (read_log, "Fired at F2\nA9 miss", "line 1: cannot read"),
        (read_log, "Turn,Square,Result\n#REF!,F2,hit\n2,A9,miss", "line 2: cannot read"),
        (read_fleet, "#" * 1_000_000, "line 1: longer than"),
        (read_log, "2. A9 miss\n1. F2 hit", "line 2: .* in the order fired"),
        (read_log, "Column,Row,Result\nF2,hit", "line 2: it does not fit the headings"),
        (read_fleet, f"Ship,X,Y,Dir\n{BY_COLUMN}", "'X' and 'Y' are ambiguous"),
        (read_fleet, '{"Carrier": [3, 2, "h"], "Cruiser": [0, 0, "v"]}', "count from 0.* or A1"),
        (read_fleet, HASHES.replace("#", ".", 1), "the grid marks 16 squares"),
        (read_fleets, f"{HASHES}\n\n{HASHES[:-1]}", r"fleet 2 \(from line 12\): line 21: .* 9 col"),
        (read_results, "Name,Shots\nDi,40\nEd,50\n,45", "line 4: the nameless row"),
        (read_results, "Di,40\nEd,50\nMax,50", "line 3: 'Max' may be a summary"),
        (read_results, "Sheet,P,H\n1A,20,15\n1B,21,", "both 'P' and 'H'"),
        (read_results, "Shots,Frequency\n40,9000\n41,9000", "limit of 10,000"),
    ],
    ids=lambda value: "",
)
@pytest.mark.slow
def test_what_could_be_misread_is_refused(reader, text, cause):
    with pytest.raises(BattleshipError, match=cause):
        reader(text)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("fleet", LISTED),
        ("fleet", HASHES),
        ("fleet", forms(FLEET)["letters, headed"]),
        ("analyse --board 4 --ships 2", "B2 miss"),
        ("simulate scan --games 1 --fleets", LISTED),
    ],
)
def test_a_command_names_a_title_once_on_standard_error(tmp_path, capsys, command, text):
    path = tmp_path / "mine.txt"
    path.write_text(f"Rainy Friday\n{text}")
    assert main([*command.split(), str(path)]) == 0
    out, errors = capsys.readouterr()
    assert errors == f"battleship: {path}: Passed over line 1, 'Rainy Friday'.\n"
    assert "Rainy" not in out


def test_a_saved_game_may_start_with_a_byte_order_mark():
    text = (ROOT / "tests/samples/saved-game-1.json").read_text("utf-8")
    for marked in ("\ufeff" + text, *(decoded(text.encode(x)) for x in ("utf-8-sig", "utf-16"))):
        assert write_game(read_game(marked)) == write_game(read_game(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_accented_names_survive(encoding):
    text = "Name,Shots\r\nZoë,47\r\nJosé,52\r\nSøren,61\r\nO’Neil,40\r\n"
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Michał Wróbel\r\nAgnieszka Dąbrowska\r\nBłażej Żak", "cp1250"),
        ("Иванова Мария\r\nПетров Сергей", "cp1251"),
        ("姓名,学号\r\n王小明,1\r\n张丽华,2", "gbk"),
        ("氏名\r\n山田さくら\r\n佐藤たろう", "cp932"),
    ],
)
def test_other_alphabets_survive(names, encoding):
    assert decoded(names.encode(encoding)) == names


DECOYS = ["", "+AGE-", "~{ab~}", "\x1b$B", "# coding: cp1252\n", '<meta charset="gbk">', "GIF89a"]


@settings(max_examples=400)
@given(st.sampled_from(DECOYS), st.text(st.characters(codec="utf-8", exclude_characters="\0")))
@pytest.mark.slow
def test_valid_utf_8_is_always_read_rightly(decoy, text):
    text = decoy + text
    assert decoded(text.encode()) == text.removeprefix("\ufeff")
    assert decoded(text.encode("utf-8-sig")) == text


def test_an_accent_far_down_a_long_file_survives():
    text = "Ada,47\n" * 100_000 + "Zoë,52"
    assert decoded(text.encode()) == text


@pytest.mark.slow
def test_a_workbook_is_read_like_its_csv(tmp_path, capsys):
    path = tmp_path / "book.xlsx"
    for reader, rows, result in [
        (read_fleet, cells(FLEET, water=None), FLEET),
        (read_log, [["Col", "Row", "Result"], [2, 6, "hit"]], LOG[:1]),
        (read_results, [["Name", "Shots"], ["Li, Bo", 47.0]], [("Li, Bo", 47)]),
    ]:
        path.write_bytes(workbook(rows, ["Spare"]))
        assert read_file(path, reader) == result
        assert capsys.readouterr().err.endswith("Passed over the sheet 'Spare'.\n")


@pytest.mark.slow
def test_a_damaged_or_huge_workbook_gets_a_message():
    data = workbook([[47]])
    with pytest.raises(BattleshipError, match="damaged"):
        decoded(data[:-100])
    with zipfile.ZipFile(swollen := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", b" " * MAX_BYTES)
    book = load_workbook(io.BytesIO(data))
    book.active["XFD100000"] = 1
    book.save(sparse := io.BytesIO())
    for huge in (swollen, sparse):
        with pytest.raises(BattleshipError, match="too large"):
            decoded(huge.getvalue())


RULES = st.builds(
    Rules,
    st.sampled_from(["10", "6x12", "12x6"]),
    st.sampled_from(["5,4,3,3,2", "3,2,1,1", "Old Ketch:3,Old:2,Þór:1"]),
    st.just("never"),
)


@settings(max_examples=40)
@given(RULES, st.integers(0, 99))
@pytest.mark.slow
def test_a_printed_fleet_reads_back(rules, game):
    fleet = deal(rules, game=game)
    for text in (str(fleet), repr(fleet), ", ".join(str(fleet).splitlines()), write_fleet(fleet)):
        assert read_fleet(text, rules) == fleet
    assert read_fleets(f"{fleet!r}\n{fleet!r}", rules) == [fleet, fleet]
    Screen(screen := io.StringIO()).boards(
        Scene(rules.board, title="Yours", ships=fleet.placements)
    )
    initials = grid(rules.board, {square: ship.name[0] for ship, at in fleet for square in at})
    for drawn in (initials, screen.getvalue()):
        assert set(read_fleet(drawn, rules).placements) == set(fleet.placements)


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(["scan", "mod3-queue", "hunt-target"]), min_size=1, unique=True),
    st.integers(1, 9),
    st.integers(0, 99),
)
def test_a_run_s_csv_reads_back(names, games, seed):
    run = Experiment(names, Rules(6, [3, 2]), games, seed)
    list(run.steps())
    for result in run.results:
        rows = read_sheet(run.csv(), result.strategy).rows
        assert [None if row.left_out else row.shots() for row in rows] == result.shots
