// Python runs here, off the page's thread, so that the page never freezes.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { lookout } from "./lookout.js";

const WASM = "pyodide.asm.wasm", fetch = self.fetch.bind(self);
const address = (file) => new URL(file, import.meta.url).href;
const missing = (file, why) => new Error(`${file} did not download (${why})`);

async function fetched(file) {
  const response = await fetch(address(file)).catch(() => {
    throw missing(file, "no connection");
  });
  if (!response.ok) throw missing(file, `status ${response.status}`);
  return response;
}

async function download(file) {
  return (await fetched(file)).arrayBuffer().catch(() => {
    throw missing(file, "cut short");
  });
}

// An import cannot wait for a promise, and a worker may block.
function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", address(file), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw missing(file, `status ${request.status}`);
  return request.response;
}

// If a download of its own fails, Pyodide only warns, and then waits for ever or blames Python.
// So until it has started, its downloads go through ours.
async function startPython() {
  const { instantiateStreaming } = WebAssembly;
  const broken = new Promise((_, reject) => {
    self.fetch = (url) => {
      const file = String(url).split("/").pop();
      const response = file === WASM
        ? fetched(file).then(typed)
        : download(file).then((bytes) => new Response(bytes));
      response.catch(reject);
      return response;
    };
    WebAssembly.instantiateStreaming = (...values) => {
      const instance = instantiateStreaming(...values);
      instance.catch((error) =>
        reject(error instanceof TypeError ? missing(WASM, "cut short") : error)
      );
      return instance;
    };
  });
  const python = await Promise.race([
    loadPyodide({ createPyodideModule, indexURL: address(".") }),
    broken,
  ]);
  self.fetch = fetch;
  return python;
}

// A browser insists on WebAssembly's type, which a server may not know.
function typed(response) {
  const type = "application/wasm";
  return response.headers.get("Content-Type") === type
    ? response
    : new Response(response.body, { headers: { "Content-Type": type } });
}

async function startKernel() {
  const numpyEarly = self.name === "with-numpy" ? download("numpy.zip") : null;
  const [python, packages, numpy] = await Promise.all([
    startPython(),
    download("packages.zip"),
    numpyEarly,
  ]);
  python.FS.writeFile("/packages.zip", new Uint8Array(packages));
  python.runPython("import sys; sys.path += ['/packages.zip', '/late']");
  const install = (name) =>
    python.unpackArchive((name === "numpy" && numpy) || downloadNow(`${name}.zip`), "zip", {
      extractDir: "/late",
    });
  return python.pyimport("bridge").Kernel(
    (text) => postMessage(text),
    install,
    downloadNow,
    lookout(python),
  );
}

const fail = (error) => postMessage(JSON.stringify({ type: "failed", error: String(error) }));

// The listener is set before anything is awaited, or early requests would be lost.
const kernel = startKernel();
kernel.catch(fail);
onmessage = ({ data }) => kernel.then((started) => started.handle(data)).catch(fail);
