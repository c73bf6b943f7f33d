// Typesets formulas: the book's own in the build, by typeset.mjs, and a cell's here in the page.

const UNSEEN =
  "position:absolute;left:0;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

/**
 * A picture for the eye, which needs no font, and MathML for a screen reader.
 * @param {string} source TeX, between \( and \), or between \[ and \] to stand on its own line.
 */
export function formula(mathjax, source) {
  const tex = source.slice(2, -2), display = source[1] === "[", { adaptor } = mathjax.startup;
  const picture = adaptor.firstChild(mathjax.tex2svg(tex, { display }));
  adaptor.setAttribute(picture, "aria-hidden", "true");
  const spoken = mathjax.tex2mml(tex, { display }).replace(/\n */g, "");
  const scrolls = display ? ' tabindex="0"' : ""; // for a keyboard, where it is too wide
  return `<mjx-container style="position:relative"${scrolls}>${adaptor.outerHTML(picture)}` +
    `<span style="${UNSEEN}">${spoken}</span></mjx-container>`;
}

let loading;
async function load() {
  const script = document.createElement("script");
  script.src = new URL("../../mathjax/tex-svg-full.js", import.meta.url).href;
  const Hub = { Queue() {} }; // the widgets' labels call MathJax 2, if they see any MathJax
  const options = { enableMenu: false, enableAssistiveMml: false };
  const settings = { Hub, options, startup: { typeset: false }, svg: { fontCache: "none" } };
  Object.assign(window, { MathJax: settings });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  });
  await Object.assign(MathJax, { Hub }).startup.promise;
  document.head.append(MathJax.svgStylesheet());
}

/** Typeset the formulas in a cell's output. If MathJax does not download, they stay as TeX. */
export async function typeset(output) {
  for (const element of output.querySelectorAll(".math")) {
    await (loading ??= load()).then(
      () => element.innerHTML = formula(MathJax, element.textContent.trim()),
      () => loading = null,
    );
  }
}
