// What a reader may fold: the answer to a guess, the imports, and all the code. Without this script
// all is shown. It is a classic script, so that it runs in a page opened from a file too.
(() => {
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  const setOpen = (fold, open) => fold?.toggleAttribute("open", open);

  /** Read what is kept under a key, after keeping the text there if one is given. */
  function kept(key, text) {
    try {
      if (text) localStorage.setItem(key, text);
      return localStorage.getItem(key);
    } catch {
      return text; // storage is full or forbidden, so a choice lasts as long as the page
    }
  }

  /** A button that is on or off, as one of its attributes says. `onflip` hears each press. */
  function switchButton(className, textContent, attribute, on, onflip = (_on) => {}) {
    const button = Object.assign(document.createElement("button"), { className, textContent });
    button.type = "button";
    button.setAttribute(attribute, String(on));
    button.onclick = () => {
      button.setAttribute(attribute, String(on = !on));
      onflip(on);
    };
    return button;
  }

  for (const form of all("form.guess")) {
    // A guess that leads into an instrument has no folded answer.
    const next = form.parentElement.nextElementSibling;
    const answer = next?.matches(".answer") ? next : null;
    const said = form.querySelector("output");
    const key = `battleship-guess:${location.pathname}#${form.dataset.question}`;
    const show = (guess) => {
      said.value = guess ? `You guessed: ${guess}` : "";
      form.classList.toggle("made", Boolean(guess));
      setOpen(answer, Boolean(guess));
    };
    form.hidden = false;
    show(kept(key));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      show(kept(key, form.querySelector("input").value));
      Object.assign(said, { tabIndex: -1 }).focus();
    });
    // The control that skips the guess goes once it is used, so the focus moves on to the answer.
    answer?.firstElementChild.addEventListener("click", () => {
      Object.assign(/** @type {HTMLElement} */ (answer), { tabIndex: -1 }).focus({
        preventScroll: true,
      });
    });
  }

  // An answer is unfolded by whatever leads into it: a link, a search, "Run all" or printing.
  const reveal = (part) => setOpen(part?.closest(".answer"), true);
  const revealTarget = () => reveal(document.getElementById(location.hash.slice(1)));
  addEventListener("hashchange", revealTarget);
  revealTarget();
  addEventListener("load", () => all(".answer .highlighted").forEach(reveal));
  addEventListener("run-all", () => all(".answer").forEach(reveal));
  let shut = [];
  addEventListener("beforeprint", () => (shut = all(".answer:not([open])")).forEach(reveal));
  addEventListener("afterprint", () => shut.splice(0).forEach((answer) => setOpen(answer, false)));

  // The style sheet shows a cell's imports while its button is on.
  for (const imports of all(".imports")) {
    const button = switchButton("imports-toggle", "imports", "aria-expanded", false);
    imports.closest(".highlight").before(button);
  }

  if (!document.querySelector(".cell_input")) return;
  const CODE = "battleship-code", shown = kept(CODE) !== "folded";
  const showCode = (on) => {
    document.documentElement.classList.toggle("code-folded", !on);
    for (const fold of all(on ? "details.code.shown" : ".cell > details")) setOpen(fold, on);
  };
  const toggle = switchButton("code-switch", "Code", "aria-checked", shown, (on) => {
    kept(CODE, on ? "shown" : "folded");
    showCode(on);
  });
  toggle.setAttribute("role", "switch");
  showCode(shown);
  document.querySelector(".article-header-buttons").prepend(toggle);
})();
