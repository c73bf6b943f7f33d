// Makes one gesture one action, throughout the instrument that holds this view.
const DOUBLE_TAP = { milliseconds: 450, pixels: 32 };

/** @param {ViewContext} context */
function render({ model, el }) {
  const life = new AbortController();
  const listen = (name, listener) =>
    addEventListener(name, (event) => {
      const instrument = event.target.closest?.(".bs-instrument");
      if (instrument && instrument === el.closest(".bs-instrument")) listener(event);
    }, { capture: true, signal: life.signal });
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let last, byFinger = false, entering = false;

  // The first tap's redraw may have put anything under the second, so the place decides.
  function isSecondTap(event) {
    const { target, timeStamp, clientX, clientY, detail } = event;
    if (!last || detail < (byFinger ? 1 : 2)) return false; // not every phone counts taps
    if (timeStamp - last.timeStamp > DOUBLE_TAP.milliseconds) return false;
    if (Math.hypot(clientX - last.clientX, clientY - last.clientY) > DOUBLE_TAP.pixels) {
      return false;
    }
    if (target === last.target) return !target.closest(".bs-repeats");
    return !target.closest(".bs-board")?.contains(last.target);
  }

  listen("pointerdown", ({ pointerType }) => {
    byFinger = pointerType !== "mouse";
  });
  listen("click", (event) => {
    if (!event.target.closest("button, .bs-board")) return;
    if (isSecondTap(event)) return swallow(event);
    last = event;
    // A guarded button takes the other side, where no redraw or scroll can bring it under this tap.
    if (event.detail && !event.target.closest(".bs-guarded")) {
      const instrument = event.target.closest(".bs-instrument");
      const { left, right } = instrument.querySelector(".bs-message").getBoundingClientRect();
      instrument.dataset.tapped = event.clientX > (left + right) / 2 ? "right" : "left";
    }
    // This reaches Python just ahead of the press itself.
    const label = event.target.closest("button.bs-part")?.textContent;
    if (label) {
      model.send({ presses: model.get("presses"), label: label.replace(/\s+/g, " ").trim() });
    }
  });

  // A command is given by Enter alone, and not by leaving its box.
  listen(
    "focusin",
    ({ target }) => target.closest(".bs-command") && target.setAttribute("enterkeyhint", "send"),
  );
  listen("change", (event) => event.target.closest(".bs-command") && !entering && swallow(event));
  listen("keydown", (event) => {
    const { target, key, repeat } = event;
    if (key !== "Enter") return;
    if (repeat && target.closest("button:not(.bs-repeats)")) swallow(event);
    else if (target.closest(".bs-command")) {
      entering = true;
      target.dispatchEvent(new Event("change", { bubbles: true }));
      entering = false;
    }
  });

  el.append(document.createElement("span"));
  return () => life.abort();
}

export default { render };
