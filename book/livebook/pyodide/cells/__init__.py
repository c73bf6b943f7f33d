"""Runs a page's cells: in the browser's Python, and natively for the build and the tests.

A reader may run any cell first, and it must give what it would in a run from the top. Start with
`chapter.py`, which keeps that promise. It asks `needs.py` which cells depend on which, and that
asks `names.py` what one cell does. `runner.py` runs a cell for the page, with `outputs.py` and
`markup.py` to show what comes of it, and `files.py` to fetch what it reaches for.
"""
