"""The checks of `make lint` and `make types` reach every script, and can fail."""

import shutil
import subprocess

import pytest
from deno import find_deno_bin

from book.livebook.assets import editor

from ..support.checkout import copy_checkout


@pytest.mark.slow
def test_a_fault_in_any_script_is_found(tmp_path):
    root = copy_checkout(tmp_path / "copy")
    scripts = [*root.glob("b*/**/*.js"), *root.glob("b*/**/*.mjs")]
    shutil.copytree(editor() / "node_modules", root / "book/livebook/editor/node_modules")
    for script in scripts:
        script.write_text(script.read_text("utf-8") + "document.titel  == 1;\n", "utf-8")
    for command in ("fmt --check", "lint --compact", "check battleship book"):
        deno = [find_deno_bin(), *command.split()]
        done = subprocess.run(deno, cwd=root, capture_output=True, text=True)
        said = (done.stdout + done.stderr).replace("\\", "/")
        missed = [path.name for path in scripts if f"{path.parent.name}/{path.name}" not in said]
        assert done.returncode and scripts and missed == [], command
