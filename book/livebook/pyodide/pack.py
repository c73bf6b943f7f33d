"""Runs in Pyodide at build time: make each folder of `in` a zip in `out`, compiled where it pays.

Bytecode starts several times faster than source, but is larger. So only the modules that a start
imports are compiled, with all of our own, whose source is served apart.
"""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

IN, OUT = Path("/work/in"), Path("/work/out")
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)  # a header that needs no source beside it


def pack(name: str, files: dict[str, bytes]) -> None:
    """Write one zip. No date goes in, so the same files always give the same zip."""
    with zipfile.ZipFile(OUT / f"{name}.zip", "w") as archive:
        for path, data in files.items():
            module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            pays = module in IMPORTED or (IN / "sources" / path).exists()
            if pays and path.endswith(".py") and name != "sources":
                code = compile(data, path, "exec", dont_inherit=True)
                path += "c"
                data = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)


# Start as a page does, to see what that imports.
sys.dont_write_bytecode = True
sys.path += [str(IN / "packages"), str(IN / "numpy")]
for needed in ("bridge", "numpy", "zipimport", "encodings.cp437"):
    importlib.import_module(needed)
importlib.import_module("battleship.hosting").import_instruments()
IMPORTED = set(sys.modules)

OUT.mkdir()
with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
    pack("python_stdlib", {name: standard.read(name) for name in standard.namelist()})
for folder in IN.iterdir():
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    pack(folder.name, {str(path.relative_to(folder)): path.read_bytes() for path in paths})
