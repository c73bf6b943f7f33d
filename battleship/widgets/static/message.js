// An instrument's message, and an echo of it at the screen's edge when it cannot be read in place.
const SECOND_TAP = 450; // milliseconds within which a touch is only the rest of a double tap

/** Whether the first and last lines of an element's text are on screen, uncovered and uncut. */
function isLegible(line) {
  const text = new Range();
  text.selectNodeContents(line);
  const { left, top, bottom } = text.getBoundingClientRect();
  const { offsetTop, height } = visualViewport; // which a phone's keyboard shortens
  return [top + 3, bottom - 3].every((y) =>
    y > offsetTop && y < offsetTop + height && line.contains(document.elementFromPoint(left + 3, y))
  );
}

/**
 * The echo floats, so that nothing moves under a finger. It goes at the next touch or key.
 * @param {HTMLElement} line
 * @param {AbortSignal} signal
 * @returns What to call when something is said.
 */
function addEcho(line, signal) {
  const echo = Object.assign(document.createElement("div"), { className: "bs-echo", hidden: true });
  echo.setAttribute("aria-hidden", "true");
  echo.setAttribute("popover", "manual"); // or a notebook's panel would clip it
  line.before(echo);
  const instrument = () => line.closest(".bs-instrument");
  const listen = (names, listener) => {
    for (const name of names) addEventListener(name, listener, { capture: true, signal });
  };
  let control = null; // the one that the reader last worked, if it is this instrument's
  let workedAt = 0;

  function place() {
    echo.hidden = true;
    if (!control || !line.isConnected) return;
    const { offsetTop, height } = visualViewport, whole = instrument().getBoundingClientRect();
    if (whole.bottom <= 0 || whole.top >= offsetTop + height) return;
    const inner = control.closest(".bs-instrument .bs-instrument"); // which answers for itself
    if (inner !== instrument() && inner?.getClientRects().length) return;
    if (!line.textContent || isLegible(line)) return;
    Object.assign(echo, { hidden: false }).dataset.text = line.innerText;
    echo.toggleAttribute("data-error", line.matches(".bs-error"));
    echo.togglePopover?.(true);
    // It takes the edge nearer to the message, unless the other hides less of the control.
    const { left, width, top } = line.getBoundingClientRect();
    echo.style.cssText = `left: ${left}px; width: ${width}px`;
    const tall = echo.offsetHeight;
    const worked = control.getBoundingClientRect(), edges = [offsetTop, offsetTop + height - tall];
    if (top > offsetTop + height / 2) edges.reverse();
    const hides = (y) => Math.max(Math.min(y + tall, worked.bottom) - Math.max(y, worked.top), 0);
    echo.style.top = `${edges.sort((one, other) => hides(one) - hides(other))[0]}px`;
  }

  // The rest of a redraw may move the message, so it is followed until the reader moves on.
  const follower = new ResizeObserver(() => requestAnimationFrame(place));
  const dismiss = () => {
    follower.disconnect();
    echo.hidden = true;
  };
  listen(["click", "change", "keydown"], ({ target, key, timeStamp }) => {
    if (key || target === echo) dismiss();
    // A host's own buttons, such as Copy link, stand in a group with the instrument.
    const owner = target.closest?.(".bs-instrument") ??
      target.closest?.("[role=group]")?.querySelector(".bs-instrument");
    const acts = target !== echo && (!key || key === "Enter" || target.closest?.(".bs-board"));
    if (acts && instrument()?.contains(owner)) {
      [control, workedAt] = [target.closest(".bs-part") ?? target, timeStamp];
    } else if (key || owner || timeStamp - workedAt > SECOND_TAP) control = null;
  });
  listen(["pointerdown"], ({ target, timeStamp }) => {
    if (target !== echo && timeStamp - workedAt > SECOND_TAP) dismiss();
  });
  listen(["wheel"], () => follower.disconnect());
  listen(["scroll", "resize"], () => echo.hidden || place());
  return () => {
    requestAnimationFrame(place);
    if (control && line.isConnected) follower.observe(instrument());
  };
}

// A live region must outlast its text, or screen readers miss the change.
export default {
  /** @param {ViewContext} context */
  render({ model, el }) {
    const line = document.createElement("p");
    line.setAttribute("role", "status");
    line.setAttribute("aria-atomic", "false");
    const warning = Object.assign(document.createElement("strong"), { className: "bs-warning" });
    const show = () => {
      warning.textContent = model.get("warning");
      const text = model.get("text"), said = line.textContent;
      // A line that is added is read out alone.
      if (!warning.textContent && text.startsWith(`${said}\n`)) {
        line.append(text.slice(said.length));
      } else line.replaceChildren(text, ...(warning.textContent ? [" ", warning] : []));
      line.classList.toggle("bs-error", model.get("error"));
    };
    for (const trait of ["text", "error", "warning"]) model.on(`change:${trait}`, show);
    show();
    el.append(line);
    const life = new AbortController();
    const echo = addEcho(line, life.signal);
    for (const trait of ["turns", "warning"]) model.on(`change:${trait}`, echo);
    return () => life.abort();
  },
};
