"""The package installs from a wheel and from git, and works far from the checkout.

Nothing is downloaded. Each new environment borrows the libraries of the one running the tests,
and is barred from importing any that the installed package does not declare.
"""

import json
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..support.checkout import ROOT, SCRIPTS, clean_variables, copy_checkout

USE_THE_PACKAGE = """
import importlib, pkgutil, battleship, battleship_book
for package in (battleship, battleship_book):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
from battleship.classroom.checks import check
assert check("2.2", 2)
from battleship.widgets import FleetEditor
FleetEditor()
print(battleship.__path__[0])
"""
BAR_IMPORTS = """
import sys
class Barrier:
    def find_spec(name, *_):
        if name in {modules}:
            raise ModuleNotFoundError(name + " is not a declared dependency", name=name)
sys.meta_path.insert(0, Barrier)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=clean_variables(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pulled_in(distribution):
    """The names of all that installing a distribution brings with it."""
    seen, waiting = set(), [(distribution, "")]
    while waiting:
        parent, extra = waiting.pop()
        for need in map(Requirement, parent.requires or ()):
            if need.marker is None or need.marker.evaluate({"extra": extra}):
                new = {(canonicalize_name(need.name), each) for each in ("", *need.extras)} - seen
                seen |= new
                waiting += [(metadata.distribution(name), each) for name, each in new]
    return {name for name, _ in seen}


def undeclared_modules(distribution):
    declared = pulled_in(distribution) | {"battleship"}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if declared.isdisjoint(map(canonicalize_name, owners))
    ]


def package_files(package):
    files = (path for path in package.rglob("[!.]*") if path.is_file())
    return {path.relative_to(package) for path in files if "__pycache__" not in path.parts}


def wheel(clone):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=clone)  # by way of the sdist
    return next(clone.glob("dist/*.whl"))


def git_url(clone):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=clone)
    run("git", "add", ".", cwd=clone)
    run("git", *author, "commit", "--no-gpg-sign", "-m", "A copy to install", cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_package_is_whole_light_and_works(source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    python = home / SCRIPTS / "python"
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    target = source(copy_checkout(tmp_path / "clone"))
    run(python, "-m", "pip", "install", *offline, target, cwd=home)

    shipped = package_files(libraries / "battleship")
    assert shipped == package_files(ROOT / "battleship")
    assert package_files(libraries / "battleship_book") == package_files(
        ROOT / "book/battleship_book"
    )
    assert {".js", ".css"} <= {path.suffix for path in shipped}

    (installed,) = metadata.distributions(name="battleship", path=[str(libraries)])
    needs = pulled_in(installed)
    assert {"numpy", "anywidget", "traitlets"} <= needs
    assert needs.isdisjoint({"jupyter-book", "sphinx", "myst-nb", "jupyterlab", "scipy", "pytest"})

    (libraries / "barrier.py").write_text(BAR_IMPORTS.format(modules=undeclared_modules(installed)))
    (libraries / "barrier.pth").write_text("import barrier")
    imported_from = run(python, "-c", USE_THE_PACKAGE, cwd=home).strip()
    assert Path(imported_from).samefile(libraries / "battleship")

    (home / "fleet.txt").write_text("Destroyer B5-B6\n")
    command = (home / SCRIPTS / "battleship", "fleet", "fleet.txt", "--ships", "2", "--json")
    ships = json.loads(run(*command, cwd=home))["ships"]
    assert ships == [{"name": "Destroyer", "squares": ["B5", "B6"]}]
