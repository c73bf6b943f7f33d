// Bytecode suits one version of Python, so the browser's own Python compiles it, here under Node.
// The one argument is the address of Pyodide's module, and pack.py is in the current folder.
// deno-lint-ignore-file no-process-global
const { loadPyodide } = await import(process.argv[2]);
// Errors here name lines alone, so the bytecode need not carry its columns.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.runPython("import sys; BOOTED = set(sys.modules)");
python.mountNodeFS("/work", process.cwd());
try {
  python.runPython(python.FS.readFile("/work/pack.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message); // Node itself would print a line of Pyodide, a megabyte long
  process.exit(1);
}
