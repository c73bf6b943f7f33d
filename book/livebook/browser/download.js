// "Download my notebook": the page's notebook, with the reader's edits in place of the book's code.
import { make, path } from "./page.js";

/** @param {import("./cell.js").Cell[]} cells @param {{text: string}[]} strays */
export async function download(cells, strays) {
  const response = await fetch(`${location.origin}${path}.ipynb`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const notebook = await response.json(), homeless = strays.map(({ text }) => text);
  for (const { facts: { id }, text } of cells.filter(({ edited }) => edited)) {
    const cell = notebook.cells.find((each) => each.id === id && each.cell_type === "code");
    if (!cell) homeless.push(text);
    else {
      cell.source = text;
      delete cell.metadata.jupyter; // which may fold it away
    }
  }
  // These fit no cell, so they are there to read and do not run.
  for (const [number, text] of homeless.entries()) {
    const source = `An earlier edit of yours:\n\n${text.replace(/^/gm, "    ")}`;
    const id = `earlier-edit-${number}`;
    notebook.cells.push({ id, cell_type: "markdown", metadata: {}, source });
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const name = `${path.split("/").pop()}.ipynb`;
  make("a", { href: URL.createObjectURL(file), download: name }).click();
}
