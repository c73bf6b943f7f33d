// Shows the picture that Python drew, under a layer of squares that take taps and keys.
// The layer outlives each redraw, so that focus and a drag in progress are kept.
const UNIT = 100; // a square's side, in the picture's own units

function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {ViewContext} context */
function render({ model, el }) {
  const art = document.createElement("div");
  const layer = svgElement("svg", { class: "bs-squares", role: "grid" });
  el.append(art, layer);
  /** @type {SVGElement[]} */
  let cells = [];
  // `pressed` is the ship's square that a pointer went down on. `dragged` spoils the next click.
  let columns = 0, hovered = null, pressed = null, dragging = false, dragged = false;

  // Python names the events that it wants, so that the rest cost no message.
  const report = (event, square) => {
    if (model.get("events").includes(event)) model.send({ event, square });
  };
  const squareOf = (element) => (cells.includes(element) ? cells.indexOf(element) : null);
  const squareUnder = (event) => squareOf(document.elementFromPoint(event.clientX, event.clientY));
  const isHandle = (square) => model.get("handles").includes(square);

  /** Make the layer afresh, for a board of another shape. */
  function build(count) {
    columns = model.get("columns");
    cells = Array.from({ length: count }, (_, square) =>
      svgElement("rect", {
        x: (square % columns) * UNIT,
        y: Math.floor(square / columns) * UNIT,
        width: UNIT,
        height: UNIT,
        role: "gridcell",
        tabindex: square ? -1 : 0,
      }));
    layer.replaceChildren();
    for (let start = 0; start < count; start += columns) {
      layer.appendChild(svgElement("g", { role: "row" })).append(
        ...cells.slice(start, start + columns),
      );
    }
  }

  function draw() {
    const names = model.get("names");
    art.innerHTML = model.get("art");
    if (names.length !== cells.length || columns !== model.get("columns")) build(names.length);
    layer.setAttribute("viewBox", art.firstElementChild?.getAttribute("viewBox") ?? "0 0 1 1");
    layer.setAttribute("aria-label", model.get("title"));
    layer.classList.toggle("bs-tappable", model.get("events").includes("tap"));
    cells.forEach((cell, square) => {
      cell.setAttribute("aria-label", names[square]);
      cell.classList.toggle("bs-handle", isHandle(square));
    });
  }

  function hover(square) {
    if (square === hovered) return;
    if (square === null) report("leave", hovered);
    else report("hover", square);
    hovered = square;
  }

  function focus(square) {
    cells.forEach((cell, other) => cell.setAttribute("tabindex", other === square ? "0" : "-1"));
    cells[square].focus({ preventScroll: true });
  }

  function release(square) {
    if (dragging) report("drop", square ?? pressed);
    [dragged, dragging, pressed] = [dragging, false, null];
  }

  layer.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    dragged = false;
    pressed = event.button === 0 && isHandle(square) ? square : null;
  });
  layer.addEventListener("pointermove", (event) => {
    const square = squareUnder(event);
    if (!event.buttons && !dragging) pressed = null;
    if (pressed !== null && !dragging && square !== pressed) {
      dragging = true;
      layer.setPointerCapture(event.pointerId);
      report("grab", pressed);
    }
    if (dragging || event.pointerType !== "touch") hover(square);
  });
  layer.addEventListener("pointerup", (event) => release(squareUnder(event)));
  layer.addEventListener("pointercancel", () => release(null));
  layer.addEventListener("pointerleave", () => hover(null));
  layer.addEventListener("focusout", (event) => {
    if (pressed === null && !layer.contains(event.relatedTarget)) hover(null);
  });
  // A finger that starts on a ship drags it; anywhere else it scrolls the page.
  layer.addEventListener("touchmove", (event) => {
    if (pressed !== null && event.cancelable) event.preventDefault();
  }, { passive: false });

  layer.addEventListener("click", (event) => {
    const square = squareOf(event.target);
    if (square !== null && !dragged) {
      focus(square);
      report("tap", square);
    }
    dragged = false;
  });

  layer.addEventListener("keydown", (event) => {
    const square = squareOf(event.target);
    if (square === null || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.shiftKey && event.key !== "R") return; // Shift+Enter runs a notebook's cell
    const column = square % columns;
    const next = {
      ArrowUp: square - columns,
      ArrowDown: square + columns,
      ArrowLeft: column > 0 ? square - 1 : square,
      ArrowRight: column < columns - 1 ? square + 1 : square,
      Home: square - column,
      End: square - column + columns - 1,
    }[event.key];
    if (event.key === "Enter" || event.key === " ") report("tap", square);
    else if (event.key.toLowerCase() === "r") report("rotate", square);
    else if (next === undefined) return;
    else if (cells[next]) {
      focus(next);
      cells[next].scrollIntoView({ block: "nearest", behavior: "instant" });
      hover(next);
    }
    event.preventDefault();
    event.stopPropagation();
  });

  // JupyterLab and the site both bind arrow keys and letters to commands of their own.
  el.dataset.lmSuppressShortcuts = "true";
  for (const trait of ["art", "names", "handles", "title"]) model.on(`change:${trait}`, draw);
  draw();
}

export default { render };
