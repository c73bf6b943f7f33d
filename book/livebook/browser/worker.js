// Python runs here, off the page's thread, so that the page never freezes.
// This file only starts it. From then on, each message goes to `Kernel` in bridge.py.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { lookout } from "./lookout.js";

const WASM = "pyodide.asm.wasm", fetch = self.fetch.bind(self);
const address = (file) => new URL(file, import.meta.url).href;
const missing = (file, why) => new Error(`${file} did not download (${why})`);
const failAs = (file, why) => () => Promise.reject(missing(file, why));

/** A file's response, whose body may still be on its way. */
async function fetched(file) {
  const response = await fetch(address(file)).catch(failAs(file, "no connection"));
  if (!response.ok) throw missing(file, `status ${response.status}`);
  return response;
}

const download = async (file) =>
  (await fetched(file)).arrayBuffer().catch(failAs(file, "cut short"));

/** For Python, whose `import` and `open` cannot wait for a promise. A worker may block. */
function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", address(file), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw missing(file, `status ${request.status}`);
  return request.response;
}

/** The one file in a zip of pack.py's. Its header gives its packed size, and its name's length. */
function contents(zip) {
  const header = new DataView(zip), start = 30 + header.getUint16(26, true);
  const packed = new Blob([zip.slice(start, start + header.getUint32(18, true))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate-raw"))).blob();
}

/** What Pyodide is given for one of its own files. */
async function respond(file) {
  if (file === "python_stdlib.zip") return new Response(await contents(await download(file)));
  if (file !== WASM) return new Response(await download(file));
  // A browser insists on WebAssembly's type, which a server may not know. It keeps the compiled
  // code only for a response that is untouched.
  const response = await fetched(file), headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return typed ? response : new Response(response.body, { headers });
}

// If a download of its own fails, Pyodide only warns, and then waits for ever or blames Python.
// So until it has started, its downloads go through ours.
async function startPython() {
  const { instantiateStreaming } = WebAssembly;
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    self.fetch = (url) => {
      const response = respond(String(url).split("/").pop());
      response.catch(reject);
      return response;
    };
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      instance.catch((why) => reject(why instanceof TypeError ? missing(WASM, "cut short") : why));
      return instance;
    };
  });
  const loading = loadPyodide({ createPyodideModule, indexURL: address(".") });
  return await Promise.race([loading, broken]).finally(() => self.fetch = fetch);
}

// As pack.py says, the zip that is sent holds the zip that is imported from.
const UNWRAP = `def unwrap(path):
    import sys, zipfile
    with zipfile.ZipFile(path) as outer:
        contents = outer.read("contents")
    with open(path, "wb") as inner:
        inner.write(contents)
    sys.path.append(path)
unwrap("/packages.zip")`;

async function startKernel() {
  // The worker's name says whether the page's start will import numpy.
  const early = self.name === "with-numpy" ? download("numpy.zip") : null;
  const [python, packages, numpy] = await Promise.all([
    startPython(),
    download("packages.zip"),
    early,
  ]);
  python.FS.writeFile("/packages.zip", new Uint8Array(packages));
  python.runPython(UNWRAP);
  const bytesOf = (file) => (file === "numpy.zip" && numpy) || downloadNow(file);
  return python.pyimport("bridge").Kernel((text) => postMessage(text), bytesOf, lookout(python));
}

const fail = (error) => postMessage(JSON.stringify({ type: "failed", error: String(error) }));

// The listener is set before anything is awaited, or early requests would be lost.
const kernel = startKernel();
kernel.catch(fail);
onmessage = ({ data }) => kernel.then((started) => started.handle(data)).catch(fail);

// On a first visit no service worker sees these downloads, so offline.js is told of them.
const loaded = new BroadcastChannel("battleship-loaded");
new PerformanceObserver((list) => loaded.postMessage(list.getEntries().map(({ name }) => name)))
  .observe({ type: "resource", buffered: true });
