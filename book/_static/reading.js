// What a reader may fold: the answer to a guess, the imports, and all the code. Without this script all is shown.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  // Where storage is full or forbidden, a choice lasts as long as the page.
  const recall = (key) => {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  };
  const keep = (key, text) => {
    try {
      localStorage.setItem(key, text);
    } catch { /* as above */ }
  };

  for (const form of all("form.guess")) {
    // A guess that leads into an instrument has no folded answer.
    const next = form.parentElement.nextElementSibling,
      answer = next?.matches(".answer") ? next : null;
    const [box, , verdict] = form.elements;
    const key = `battleship-guess:${location.pathname}#${form.dataset.question}`;
    const settle = (guess) => {
      verdict.value = `You guessed: ${guess}`;
      form.classList.add("made");
      answer?.setAttribute("open", "");
    };
    form.hidden = false;
    answer?.removeAttribute("open");
    if (recall(key)) settle(recall(key));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      keep(key, box.value);
      settle(box.value);
      Object.assign(verdict, { tabIndex: -1 }).focus();
    });
    // The control that skips the guess goes once it is used, so the focus moves on to the answer.
    answer?.firstElementChild.addEventListener(
      "click",
      () => Object.assign(answer, { tabIndex: -1 }).focus({ preventScroll: true }),
    );
  }

  const reveal = (part) => part?.closest(".answer")?.setAttribute("open", "");
  const revealTarget = () => reveal(document.getElementById(location.hash.slice(1)));
  addEventListener("hashchange", revealTarget);
  revealTarget();
  addEventListener("load", () => all(".answer .highlighted").forEach(reveal)); // words found by a search
  addEventListener("run-all", () => all(".answer").forEach(reveal));
  addEventListener("beforeprint", () => {
    const shut = all(".answer:not([open])");
    shut.forEach(reveal);
    addEventListener("afterprint", () => shut.forEach((answer) => (answer.open = false)), {
      once: true,
    });
  });

  for (const imports of all(".imports")) {
    const button = make("button", {
      type: "button",
      className: "imports-toggle",
      textContent: "imports",
      ariaExpanded: "false",
    });
    button.addEventListener(
      "click",
      () => (button.ariaExpanded = String(button.ariaExpanded === "false")),
    );
    imports.closest(".highlight").before(button);
  }

  if (!document.querySelector(".cell_input")) return;
  const CODE = "battleship-code";
  const toggle = make("button", {
    type: "button",
    className: "code-switch",
    textContent: "Code",
    role: "switch",
  });
  const show = (shown) => {
    toggle.ariaChecked = String(shown);
    document.documentElement.classList.toggle("code-folded", !shown);
    for (const fold of all(shown ? "details.code.shown" : ".cell > details")) fold.open = shown;
  };
  toggle.addEventListener("click", () => {
    const shown = toggle.ariaChecked === "false";
    keep(CODE, shown ? "shown" : "folded");
    show(shown);
  });
  show(recall(CODE) !== "folded");
  document.querySelector(".article-header-buttons").prepend(toggle);
})();
