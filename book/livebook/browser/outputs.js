// Draws the pieces of a cell's output in the markup that the built book gives its stored outputs.
import { make } from "./page.js";

const block = (kind, ...children) =>
  make(
    "div",
    { className: `output ${kind}` },
    make("div", { className: "highlight" }, make("pre", {}, ...children)),
  );

// `cells` are the page's, and `own` is the number of the one that ran.
function error({ text, lines }, cells, own) {
  const places = lines.map(({ cell, line, code }) =>
    make(
      "p",
      {},
      ...(cell === own
        ? [`Line ${line}`]
        : [cells[cell].link("An earlier cell"), `, line ${line}`]),
      ": ",
      make("code", {}, code),
    )
  );
  return make(
    "div",
    { className: "cell-error" },
    make("p", { className: "cell-error-words" }, text),
    ...places,
  );
}

export function append(output, piece, cells, own) {
  const last = output.lastElementChild;
  if (piece.kind === "stream" && last?.matches(".stream")) {
    return last.querySelector("pre").append(piece.text);
  }
  output.append({
    stream: () => block("stream", piece.text),
    text: () => block("text_plain", piece.text),
    html: () => make("div", { className: "output text_html", innerHTML: piece.html }),
    markdown: () => make("div", { innerHTML: piece.html }),
    image: () => make("img", { src: piece.address, alt: piece.description }),
    note: () => make("p", { className: "cell-cut" }, piece.text),
    error: () => error(piece, cells, own),
  }[piece.kind]());
}

// The instruments' styles, which a page without any has not loaded.
export function styleWidgets() {
  if (document.querySelector('link[href*="/instruments.css"]')) return;
  const href = document.querySelector('link[href*="/cells.css"]').href.replace(
    "/cells.css",
    "/instruments.css",
  );
  document.head.append(make("link", { rel: "stylesheet", href }));
}
