// Keeps an instrument's record in localStorage, and never writes over one that Python has not read.
// Python may be too busy to hear of typing, so that is kept here, beside the record, until it has.

// Where an instrument stands in the page is known only once its view is put there.
if (!customElements.get("bs-keeper")) {
  customElements.define(
    "bs-keeper",
    class extends HTMLElement {
      /** @type {() => void} */
      onconnect;
      connectedCallback() {
        this.onconnect?.();
      }
    },
  );
}

function placeOf(model, el) {
  const page = location.pathname.replace(/\/$/, "/index").replace(/\.html$/, "");
  const place = model.get("notebook") || `${page}#${el.closest("[id]")?.id}`;
  const instrument = el.closest(".bs-instrument");
  const siblings = [...instrument.parentNode.children]; // a cell may show several in one box
  return `battleship:${place}:${Math.max(siblings.indexOf(instrument), 0)}:`;
}

/** What is stored under a key as JSON, or null if that is missing or damaged. */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** The box that an `input` event comes from: its label, and a function for the text that it shows. */
function boxOf(event) {
  const { target, detail } = event;
  if (detail?.label) return detail; // the code editor says this of itself
  if (!target.matches(".bs-field:not(.bs-command) :is(textarea, [type=text])")) return null;
  const label = target.closest(".bs-field").querySelector("label").textContent;
  return { label, shown: () => target.value };
}

/** The texts that Python does not hold yet, by the labels of their boxes. */
class Typing {
  #own = new Map(); // another tab may be typing too

  constructor(key) {
    this.key = key;
    this.found = { ...stored(key) };
    for (const [label, text] of Object.entries(this.found)) this.#own.set(label, { text });
  }

  keep({ label, shown }) {
    this.#own.set(label, { text: shown(), shown });
    localStorage.setItem(this.key, JSON.stringify({ ...stored(this.key), [label]: shown() }));
  }

  /** Forget what Python has taken, or replaced. It holds null for a box whose text it refused. */
  settle(held) {
    for (const [label, { text, shown }] of this.#own) {
      const over = shown
        ? held[label] === text || shown() !== text
        : typeof held[label] === "string";
      if (!over) continue;
      this.#own.delete(label);
      const texts = { ...stored(this.key) };
      if (texts[label] === text) delete texts[label];
      if (Object.keys(texts).length) localStorage.setItem(this.key, JSON.stringify(texts));
      else localStorage.removeItem(this.key);
    }
  }
}

export default () => {
  // Shared by all views of one instrument. Each reading has a number, which Python's writes quote.
  let place, key, typing, known, reading = 0;

  /** @param {ViewContext} context */
  function render({ model, el }) {
    const guarded = (action) => {
      try {
        action();
      } catch (error) {
        model.send({ trouble: error.name === "QuotaExceededError" ? "full" : "off" });
      }
    };
    // Of instruments that are kin, this names the one that was last changed.
    const latestKey = () => `${place}${model.get("kin")}:latest`;
    const lead = () =>
      model.get("kin") && localStorage.setItem(latestKey(), JSON.stringify(model.get("key")));
    const read = () =>
      guarded(() => {
        const text = key && localStorage.getItem(key);
        if (text === known) return;
        const appearing = known === undefined, old = model.get("released_key");
        const released = text === null && old ? localStorage.getItem(old) : null;
        const latest = appearing && stored(latestKey());
        const kin = latest ? stored(place + latest)?.now : null;
        const typed = appearing ? typing.found : {};
        known = text;
        model.send({ reading: ++reading, text, released, appearing, kin, typed });
        if (appearing && text && !latest) lead();
      });
    model.on("msg:custom", ({ text, after, troubled, held }) =>
      key && guarded(() => {
        if (held) return setTimeout(guarded, 0, () => typing.settle(held)); // once boxes are redrawn
        read();
        if (after !== reading) return model.send({ overtaken: text });
        localStorage.setItem(key, text);
        known = text;
        lead();
        if (troubled) model.send({ trouble: "" });
      }));

    const life = new AbortController();
    addEventListener("input", (event) => {
      const from = /** @type {Element} */ (event.target).closest?.(".bs-instrument");
      const box = from && from === el.closest(".bs-instrument") && boxOf(event);
      if (box && typing) guarded(() => typing.keep(box));
    }, { capture: true, signal: life.signal });

    // A tab out of sight catches up when it is next seen.
    for (const name of ["storage", "visibilitychange", "pageshow"]) {
      addEventListener(name, () => el.isConnected && !document.hidden && read(), {
        signal: life.signal,
      });
    }
    const onconnect = () => {
      place ??= placeOf(model, el);
      key ??= place + model.get("key");
      typing ??= new Typing(`${place}${model.get("kin") || model.get("key")}:typed`);
      read();
    };
    el.append(Object.assign(document.createElement("bs-keeper"), { onconnect }));
    return () => life.abort();
  }

  return { render };
};
