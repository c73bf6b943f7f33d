"""`battleship analyse`."""

import io
import json
from math import perm

import pytest

from battleship_book.cli import main

STRIP = ["--board", "1x6", "--ships", "3,2"]


@pytest.fixture
def analyse(tmp_path, capsys):
    def run(log, *options):
        (tmp_path / "log.txt").write_text(log, "utf-8")
        return main(["analyse", str(tmp_path / "log.txt"), *options]), *capsys.readouterr()

    return run


def test_an_empty_log_is_the_opening(analyse):
    status, out, _ = analyse("", "--json")
    report = json.loads(out)
    assert (status, report["exact"], report["best"]) == (0, True, "E5")
    assert (report["fleets"], report["counts"][0][0]) == (30_093_975_536, 2_407_483_864)


def test_every_key_of_the_json(analyse):
    assert json.loads(analyse("A3 hit\nA2 hit", "--json", *STRIP)[1]) == {
        "exact": True,
        "fleets": 4,
        "error": 0,
        "counts": [[3, 4, 4, 3, 4, 2]],
        "ships": {"Cruiser": [[2, 3, 4, 2, 1, 0]], "Destroyer": [[1, 1, 0, 1, 3, 2]]},
        "best": "A5",
    }


def test_the_map_and_the_best_squares_in_words(analyse):
    out = analyse("A3 hit\nA2 hit", *STRIP)[1]
    assert out.startswith("4 fleets.\n") and "A 75 X X 75 100 50" in " ".join(out.split())
    assert "Best squares: A5 100.0%, A1 75.0%, A4 75.0%, A6 50.0%" in out


def test_a_finished_game(analyse):
    log, rules = "A1 hit\nA2 sunk Destroyer", ["--ships", "2"]
    assert "Every ship has sunk." in analyse(log, *rules)[1]
    assert json.loads(analyse(log, "--json", *rules)[1])["best"] is None


@pytest.mark.slow
def test_an_estimate_is_marked(analyse):
    report = json.loads(analyse("", "--json", "--board", "26")[1])
    assert report["exact"] is False and 0 < report["error"] < 0.01
    assert len(str(report["fleets"]).rstrip("0")) <= 4 < len(str(report["fleets"]))
    assert all(len(str(count).rstrip("0")) <= 3 for row in report["counts"] for count in row)
    assert all(0 < error < 0.01 for row in report["errors"] for error in row)
    words = analyse("", "--board", "26")[1]
    assert "all figures are estimates" in words and "The least certain square" in words


def test_json_keeps_every_digit_of_a_count_past_64_bits(analyse):
    report = json.loads(analyse("", "--json", "--ships", ",".join("1" * 20))[1])
    assert (report["fleets"], report["counts"][9][9]) == (perm(100, 20), 20 * perm(99, 19))


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("A1 miss".encode("utf-16"))))
    assert main(["analyse", "-", *STRIP]) == 0
    assert capsys.readouterr().out.startswith("2 fleets.")


@pytest.mark.parametrize(("kind", "sign"), [("png", b"PNG"), ("SVG", b"<svg"), ("pdf", b"%PDF")])
@pytest.mark.slow
def test_plot(analyse, tmp_path, kind, sign):
    picture = tmp_path / f"map.{kind}"
    status, out, _ = analyse("A3 hit", "--json", "--plot", str(picture), *STRIP)
    assert status == 0 and json.loads(out)["fleets"] == 5 and sign in picture.read_bytes()[:400]


@pytest.mark.parametrize(
    ("log", "plot", "words"),
    [
        ("A2 miss\nB1 miss\nA1 hit", "map.png", "log.txt: shot 3 (A1 hit) is impossible"),
        ("A2 miss\nB1 mss", "map.png", "log.txt: line 2: cannot read"),
        ("", "map.doc", "must end in .png, .svg or .pdf"),
        ("", "nowhere/map.png", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_no_picture(analyse, tmp_path, log, plot, words):
    status, out, error = analyse(log, "--plot", str(tmp_path / plot))
    assert (status, out, error.count("\n")) == (2, "", 1) and words in error
    assert not (tmp_path / plot).exists()


def test_a_prior_is_named_as_a_model_in_text_and_json(analyse):
    text = analyse("A3 hit", "--prior", "people", *STRIP)[1]
    assert "5 fleets, weighted by the model 'people'" in text and "not exact" in text
    plain, model = (
        json.loads(analyse("A3 hit", "--json", "--prior", prior, *STRIP)[1])
        for prior in ("uniform", "people")
    )
    assert (model["prior"], model["fleets"], model["exact"]) == ("people", 5, True)
    assert model["counts"][0][2] == model["total"] and "prior" not in plain
    assert model["counts"][0][0] / model["total"] > plain["counts"][0][0] / plain["fleets"]


def test_an_unknown_prior_is_refused(analyse):
    status, _, error = analyse("", "--prior", "folk")
    assert status == 2 and "no prior called 'folk'; choose from uniform, people" in error
