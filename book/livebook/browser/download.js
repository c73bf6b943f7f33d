// "Download my notebook": the page's notebook, with all of the reader's work on the page in it.
import { instrumentStates } from "./kept.js";
import { make, path } from "./page.js";

/** @typedef {import("./cell.js").Cell} Cell */

/** A text as Python writes it. @param {string} text */
function literal(text) {
  if (!text.includes("\n")) return JSON.stringify(text);
  return `"""\\\n${text.replace(/\\|"(?="|$)/g, "\\$&")}"""`;
}

/** A cell to read, in which the reader's text stays text. */
const quoted = (words, text) => ({
  cell_type: "markdown",
  source: `${words}\n\n${text.replace(/^/gm, "    ")}`,
});

/** @param {string} source */
const runnable = (source) => ({ cell_type: "code", source, outputs: [], execution_count: null });

/** @param {Cell[]} cells @param {{text: string}[]} strays */
export async function download(cells, strays) {
  const response = await fetch(`${location.origin}${path}.ipynb`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const notebook = await response.json(), homeless = strays.map(({ text }) => text);
  const { work, ...metadata } = notebook.metadata; // see WORK_AS_CODE in battleship/hosting.py
  /** @param {Cell} [cell] */
  const placeOf = (cell) =>
    notebook.cells.findIndex(({ id, cell_type }) => id === cell?.facts.id && cell_type === "code");
  /** Put a new cell before one of the page's, or after it, or failing that at the end. */
  function add(made, cell = undefined, after = false) {
    const { length } = notebook.cells, place = placeOf(cell);
    const whole = { id: `your-work-${length}`, metadata: {}, ...made };
    notebook.cells.splice(place < 0 ? length : place + Number(after), 0, whole);
  }

  for (const cell of cells.filter(({ edited }) => edited)) {
    const own = notebook.cells[placeOf(cell)];
    if (!own) homeless.push(cell.text);
    else {
      own.source = cell.text;
      delete own.metadata.jupyter; // which may fold it away
    }
  }
  for (const form of document.querySelectorAll("form.guess")) {
    const guess = form.querySelector("input").value;
    const below = ({ element }) =>
      element.isConnected &&
      form.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (guess) add(quoted("Your guess:", guess), cells.find(below));
  }
  for (const { place, kind, state } of instrumentStates()) {
    const home = document.getElementById(place);
    const cell = cells.find(({ frame, sleepers }) =>
      home?.contains(frame ?? sleepers[0]?.element ?? null)
    );
    for (const [field, form] of Object.entries(work?.[kind] ?? {})) {
      if (!state[field]) continue;
      const code = form.replace(/\{(.+?)\}/g, (_, name) => literal(String(state[name])));
      add(runnable(`# Your work on the page\n${code}`), cell, true);
    }
  }
  // These fit no cell, so they are there to read and do not run.
  for (const text of homeless) add(quoted("An earlier edit of yours:", text));

  const text = JSON.stringify({ ...notebook, metadata }, null, 1);
  const file = new Blob([text], { type: "application/x-ipynb+json" });
  const name = `${path.split("/").pop()}.ipynb`;
  make("a", { href: URL.createObjectURL(file), download: name }).click();
}
