"""Scripts that list what is wrong with a page in a browser."""

# A wide table or formula may scroll within its own box.
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("main, main *")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 && box.clientWidth > 1)
  .filter((box) => !box.parentElement || getComputedStyle(box).overflowX !== "visible")
  .filter((box) => !box.matches(".pst-scrollable-table-container, .math, .math *"))
  .filter((box) => !box.matches("input, select"))
  .map((box) => `${box.localName}.${box.className}: ${box.scrollWidth} px`)"""
SPLIT_WORDS = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = new Range(), split = [];
  for (let text; text = walker.nextNode();) {
    if (text.parentElement.closest("pre, code, dt, script, svg, .math")) continue;
    for (const { 0: word, index } of text.data.matchAll(/(?<!\\S)[A-Za-z]{6,14}(?![.,:;]?\\S)/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) split.push(word);
    }
  }
  return split;
}"""
# The tokens of one kind in a listing share their colours, so the longest is measured for them all.
AXE = """async (options) => {
  for (const listing of document.querySelectorAll("pre")) {
    const tokens = [...listing.querySelectorAll("span[class]:not([style], :has(*))")];
    const kind = (token) => `${token.parentElement.className} > ${token.className}`;
    tokens.sort((a, b) => a.textContent.length - b.textContent.length);
    const longest = new Map(tokens.map((token) => [kind(token), token]));
    for (const token of tokens) token.dataset.again = token !== longest.get(kind(token));
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: ":not([data-again=true])" }] });
  return (await axe.run({ ...options, resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.target}: ${n.failureSummary}`));
}"""
