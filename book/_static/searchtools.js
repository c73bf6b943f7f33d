// The search page. This file takes the place of Sphinx's own, and `sections.js` calls it.

const MOST_RESULTS = 40, EXCERPT = 240;
const WORD = /[\p{L}\p{M}\p{N}_]+(?:['’ʼ]\p{L}+)*/gu;

const stems = new Map();
let stemmer; // Sphinx's, which loads after this file

/** A word without its case, accents, apostrophes or ending: König’s and konig are the same. */
function stem(word) {
  if (!stems.has(word)) {
    const plain = word.toLowerCase().normalize("NFKD").replace(/['’ʼ]s$|['’ʼ]|\p{M}/gu, "");
    stemmer ??= new Stemmer();
    stems.set(word, stemmer.stemWord(plain.replace(/oes$/, "o"))); // dominoes, salvoes
  }
  return stems.get(word);
}

/** The words of a text that answer to a stem, as they are written there. */
function matches(text, wanted) {
  const answers = (word) => stem(word) === wanted || (wanted[3] && stem(word).startsWith(wanted));
  return (text.match(WORD) ?? []).filter(answers);
}

/** How well a section answers: 0 unless it has every word, and most for a chapter's heading. */
function score({ address, prose, code }, query) {
  const worths = query.map((wanted) => {
    const times = (texts) => matches(texts.join(" "), wanted).length;
    return 2 * Math.sign(times(prose.slice(0, 1))) + Math.log1p(times(prose) + times(code) / 4);
  });
  const weight = address.startsWith("notebooks/") ? 2.5 : 1;
  return worths.includes(0) ? 0 : weight * worths.reduce((sum, worth) => sum + worth, 0);
}

/** A result: a link that leads to the word itself, over the sentences that match best. */
function result({ page, address, prose, code }, query) {
  const found = (text) => query.flatMap((wanted) => matches(text, wanted).slice(0, 1));
  // A short paragraph, such as a table's cell, is a poor excerpt.
  const worth = (text) => 2 * found(text).length + (text.length > 60 ? 1 : 0);
  const best = prose.slice(1).reduce((a, b) => (worth(b) > worth(a) ? b : a), "");
  const sentences = best.split(/(?<=[.?!]) /);
  const first = sentences.findIndex((sentence) => found(sentence).length);
  let text = sentences.slice(Math.max(first, 0)).join(" ");
  if (text.length > EXCERPT) text = `${text.slice(0, text.lastIndexOf(" ", EXCERPT))}…`;

  const [word] = [best, ...prose, ...code].flatMap(found);
  const [heading] = prose;
  const item = document.createElement("li");
  item.append(
    Object.assign(document.createElement("a"), {
      href: address.replace("#", `?found=${encodeURIComponent(word)}#`),
      textContent: heading === page ? page : `${page} › ${heading}`,
    }),
    Object.assign(document.createElement("p"), { className: "context", textContent: text }),
  );
  return item;
}

// deno-lint-ignore no-unused-vars -- sections.js calls it
function showResults(sections) {
  const asked = new URLSearchParams(location.search).get("q") ?? "";
  const query = [...new Set((asked.match(WORD) ?? []).slice(0, 12).map(stem))];
  const ranked = sections.map((section) => ({ section, score: score(section, query) }))
    .filter(({ score }) => score).sort((a, b) => b.score - a.score);
  addEventListener("DOMContentLoaded", () => {
    for (const box of document.querySelectorAll("input[name=q]")) box.setAttribute("value", asked);
    if (!query.length) return;
    const list = Object.assign(document.createElement("ul"), { className: "search" });
    list.append(...ranked.slice(0, MOST_RESULTS).map(({ section }) => result(section, query)));
    const count = ["No section has", "One section has"][ranked.length] ??
      `${ranked.length} sections have`;
    const cut = ranked.length > MOST_RESULTS ? ` Here are the best ${MOST_RESULTS}.` : "";
    const summary = document.createElement("p");
    summary.textContent = `${count} ${query.length > 1 ? "all these words" : "this word"}.${cut}`;
    document.querySelector("#search-results").append(summary, list);
  });
}
