// Keeps an instrument's record in localStorage, and never writes over one that Python has not read.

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

function keyFor(model, el) {
  const page = location.pathname.replace(/\/$/, "/index").replace(/\.html$/, "");
  const place = model.get("notebook") || `${page}#${el.closest("[id]")?.id}`;
  const instrument = el.closest(".bs-instrument");
  const siblings = [...instrument.parentNode.children]; // a cell may show several in one box
  return `battleship:${place}:${Math.max(siblings.indexOf(instrument), 0)}:${model.get("key")}`;
}

export default () => {
  // Shared by all views of one instrument. Each reading has a number, which Python's writes quote.
  let key, known, reading = 0;

  /** @param {ViewContext} context */
  function render({ model, el }) {
    const guarded = (action) => {
      try {
        action();
      } catch (error) {
        model.send({ trouble: error.name === "QuotaExceededError" ? "full" : "off" });
      }
    };
    const read = () =>
      guarded(() => {
        const text = key && localStorage.getItem(key);
        if (text === known) return;
        const appearing = known === undefined, old = model.get("released_key");
        const released = text === null && old ? localStorage.getItem(old) : null;
        known = text;
        model.send({ reading: ++reading, text, released, appearing });
      });
    model.on("msg:custom", ({ text, after, troubled }) =>
      key && guarded(() => {
        read();
        if (after !== reading) return model.send({ overtaken: text });
        localStorage.setItem(key, text);
        known = text;
        if (troubled) model.send({ trouble: "" });
      }));

    // A tab out of sight catches up when it is next seen.
    const life = new AbortController();
    for (const name of ["storage", "visibilitychange", "pageshow"]) {
      addEventListener(name, () => el.isConnected && !document.hidden && read(), {
        signal: life.signal,
      });
    }
    const onconnect = () => {
      key ??= keyFor(model, el);
      read();
    };
    el.append(Object.assign(document.createElement("bs-keeper"), { onconnect }));
    return () => life.abort();
  }

  return { render };
};
