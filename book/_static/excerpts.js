// Under each search result, the sentences of prose that best match. Sphinx would quote code, boards and solutions.
if (typeof Search !== "undefined") {
  Search.makeSearchSummary = (markup, keywords, anchor) => {
    const LENGTH = 260;
    const SIGNS = {
      times: "×",
      ge: "≥",
      le: "≤",
      cdot: "·",
      ell: "ℓ",
      pm: "±",
      bmod: "mod",
      sqrt: "√",
    };
    const page = new DOMParser().parseFromString(markup, "text/html");
    for (const part of page.querySelectorAll(".cell, .solution, .guess, summary")) part.remove();
    for (const formula of page.querySelectorAll(".math")) {
      formula.textContent = formula.textContent.slice(2, -2).replace(
        /\\([a-z]+)/gi,
        (_, name) => SIGNS[name] ?? name,
      ).replace(/[\\{}]/g, "");
    }
    const place = page.getElementById(anchor?.slice(1))?.closest("section") ??
      page.querySelector("article");
    const paragraphs = [...place.querySelectorAll("p")].map((p) =>
      p.textContent.replace(/\s+/g, " ").trim()
    );
    const matches = (text) =>
      [...keywords].filter((word) => text.toLowerCase().includes(word.toLowerCase())).length;
    const worth = (text) => 2 * matches(text) + (text.length > 60); // a table's cell is a poor excerpt
    const best = paragraphs.reduce((a, b) => (worth(b) > worth(a) ? b : a), "");
    const sentences = best.split(/(?<=[.?!]) /);
    const text = sentences.slice(Math.max(sentences.findIndex(matches), 0)).join(" ");
    const textContent = text.length > LENGTH
      ? `${text.slice(0, text.lastIndexOf(" ", LENGTH))}…`
      : text;
    return Object.assign(document.createElement("p"), { className: "context", textContent });
  };
}
