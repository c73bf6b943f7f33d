"""A teacher opens a class's file in the page."""

from ..support.workbooks import workbook
from .reader import choose, control, instrument, press, settle, shows


def open_file(results, data):
    file = {"name": "class", "mimeType": "application/octet-stream", "buffer": data}
    results.locator("input[type=file]").set_input_files(file)


def test_files_are_read_by_libraries_that_are_fetched_only_then(visit):
    def fetched():
        names = ("chardet", "openpyxl")
        return [name for url in visit.requests for name in names if url.endswith(f"{name}.zip")]

    results = instrument(visit("book/teaching/class-results.html", width=400), "results")
    choose(results, "Scores", "17 21")
    press(results, "Compare")
    shows(results, "2 scores read")
    assert fetched() == []

    open_file(results, "Name;Shots\r\nZoë;17\r\nBo;21\r\nAl;19\r\n".encode("cp1252"))
    shows(results, "3 scores read")
    assert fetched() == ["chardet"] and "Zoë" not in results.inner_text()
    assert not control(results, "Scores").count()
    press(results, "Show names")
    shows(results, "line 2, Zoë: 17")

    rows = [["Name", "P", "H"], ["Ada", 25, 18], ["Bo", 26], ["Cy", 24, 20], ["Mean", 25, 19]]
    open_file(results, workbook(rows))
    shows(results, "choose the column")
    choose(results, "Column of shots", "H")
    shows(results, "Passed over line 3 (absent); line 5, Mean (a summary).")
    results.get_by_role("checkbox", name="line 4: 20").uncheck()
    settle(results)
    shows(results, "18 and 18")
    assert fetched() == ["chardet", "openpyxl"] and "Ada" not in results.inner_text()
