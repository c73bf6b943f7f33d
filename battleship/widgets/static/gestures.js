// Throughout the instrument that holds this view: one gesture is one action, and the focus is kept.
const DOUBLE_TAP = { milliseconds: 450, pixels: 32 };

const isUsable = (part) => !part.disabled && part.getClientRects().length > 0;

/**
 * When the keyboard's control is hidden or disabled, the focus goes to what is left round it: to a
 * board there, if there is one. It never goes to another button, which a second Enter would press.
 * @param {HTMLElement} el
 * @param {AbortSignal} signal
 */
function keepFocus(el, signal) {
  let control, surroundings, standIn;
  const watcher = new MutationObserver(() => {
    const focused = document.activeElement;
    const isLost = [document.body, control].includes(focused) && !isUsable(control);
    if (!isLost && focused !== standIn) return;
    const box = !isUsable(control) && surroundings.find(isUsable);
    const squares = box ? [...box.querySelectorAll('.bs-tappable [tabindex="0"]')] : [];
    const heir = squares.find(isUsable) ?? (box || control);
    if (heir === box) (standIn = box).setAttribute("tabindex", "-1");
    heir.focus({ preventScroll: true });
  });
  const note = (event) => {
    const { target, type } = event, instrument = el.closest(".bs-instrument");
    if (target === standIn && type !== "pointerdown") return;
    watcher.disconnect();
    if (type === "pointerdown" || target.closest?.(".bs-instrument") !== instrument) return;
    if (!instrument || (type === "focusin" && !target.matches(":focus-visible"))) return;
    control = target;
    surroundings = event.composedPath().filter((part) =>
      part.matches?.(".bs-part:not(button), .bs-instrument")
    );
    watcher.observe(instrument, {
      subtree: true,
      childList: true,
      attributeFilter: ["class", "disabled"],
    });
  };
  for (const name of ["focusin", "keydown", "pointerdown"]) {
    addEventListener(name, note, { capture: true, signal });
  }
}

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
    if (repeat && target.closest("button:not(.bs-repeats), .bs-board")) swallow(event);
    else if (target.closest(".bs-command")) {
      entering = true;
      target.dispatchEvent(new Event("change", { bubbles: true }));
      entering = false;
    }
  });

  keepFocus(el, life.signal);
  el.append(document.createElement("span"));
  return () => life.abort();
}

export default { render };
