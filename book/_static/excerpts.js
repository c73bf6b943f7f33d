// Under each search result, the sentences of prose that best match. Sphinx would quote code, boards
// and solutions. Its `Search` is there only on the page of results.
if (typeof Search !== "undefined") {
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

  /** The paragraphs of a page, or of the section that an anchor names, with formulas as text. */
  const prose = (markup, anchor) => {
    const page = new DOMParser().parseFromString(markup, "text/html");
    for (const part of page.querySelectorAll(".cell, .solution, .guess, summary")) part.remove();
    for (const formula of page.querySelectorAll(".math")) {
      const tex = formula.textContent.slice(2, -2); // without \( and \)
      const signed = tex.replace(/\\([a-z]+)/gi, (_, name) => SIGNS[name] ?? name);
      formula.textContent = signed.replace(/[\\{}]/g, "");
    }
    const section = page.getElementById(anchor?.slice(1))?.closest("section");
    const paragraphs = (section ?? page.querySelector("article")).querySelectorAll("p");
    return [...paragraphs].map((p) => p.textContent.replace(/\s+/g, " ").trim());
  };

  Search.makeSearchSummary = (markup, keywords, anchor) => {
    const words = [...keywords].map((word) => word.toLowerCase());
    const matches = (text) => words.filter((word) => text.toLowerCase().includes(word)).length;
    // A short paragraph, such as a table's cell, is a poor excerpt.
    const worth = (text) => 2 * matches(text) + (text.length > 60 ? 1 : 0);
    const best = prose(markup, anchor).reduce((a, b) => (worth(b) > worth(a) ? b : a), "");
    const sentences = best.split(/(?<=[.?!]) /);
    let text = sentences.slice(Math.max(sentences.findIndex(matches), 0)).join(" ");
    if (text.length > LENGTH) text = `${text.slice(0, text.lastIndexOf(" ", LENGTH))}…`;
    return Object.assign(document.createElement("p"), { className: "context", textContent: text });
  };
}
