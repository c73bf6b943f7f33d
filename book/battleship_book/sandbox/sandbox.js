// Deno runs this for sandbox.py. Python lives in a worker, and the main thread watches over it.
const OWN_MEGABYTES = 400; // what Deno and Pyodide's compiled code take, with room to spare

function watch(job) {
  const referee = Deno.ppid;
  const worker = new Worker(import.meta.url, { type: "module", name: JSON.stringify(job) });
  worker.onmessage = () => Deno.exit(0); // an error there ends the process too
  setInterval(() => {
    if (Deno.ppid !== referee) Deno.exit(1);
    // Python's own memory has a hard limit. This counts its files too, and all of JavaScript's.
    if (Deno.memoryUsage().rss > (job.megabytes + OWN_MEGABYTES) * 2 ** 20) {
      Deno.exit(job.outOfMemory);
    }
  }, 20);
}

async function work({ pyodide, indexURL, snapshot, mounts, steps }) {
  const { loadPyodide } = await import(pyodide);
  const python = await loadPyodide({
    indexURL,
    env: { PYTHONHASHSEED: "0" },
    jsglobals: Object.create(null),
    _loadSnapshot: snapshot ? Deno.readFileSync(snapshot) : undefined,
    _makeSnapshot: steps.some((step) => step.save),
  });
  const { NODEFS } = python.FS.filesystems, { tryFSOperation } = NODEFS;
  NODEFS.tryFSOperation = (operation) => {
    try {
      return tryFSOperation(operation);
    } catch (error) { // Deno's refusal would end Python, which expects a PermissionError
      throw error.name === "NotCapable"
        ? new python.FS.ErrnoError(python.ERRNO_CODES.EACCES)
        : error;
    }
  };
  for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
  python.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
  python.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
  // Deno asks no permission for these.
  for (const name of ["Worker", "caches", "localStorage", "BroadcastChannel"]) {
    delete globalThis[name];
  }
  for (const { run, save } of steps) {
    if (run) python.runPython(run);
    if (save) Deno.writeFileSync(save, python.makeMemorySnapshot());
  }
  postMessage("done");
}

if (globalThis.WorkerGlobalScope) await work(JSON.parse(self.name));
else watch(JSON.parse(Deno.args[0]));
