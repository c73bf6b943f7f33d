// Runs under Node, for mathematics.py: turns the list of formulas in formulas.json into markup.
// The one argument is the address of MathJax's module for Node.
// deno-lint-ignore-file no-process-global
import { formula } from "./browser/formulas.js";

const { readFileSync, writeFileSync } = await import(String("node:fs")); // Deno lacks its types
const { default: library } = await import(process.argv[2]);
const mathjax = await library.init({
  loader: { load: ["input/tex-full", "output/svg"] },
  svg: { fontCache: "none" },
  tex: {
    packages: { "[-]": ["noundefined", "noerrors"] },
    formatError({ latex }, { message }) {
      console.error(`${message}, in the formula ${latex}`);
      process.exit(1);
    },
  },
});
const sources = JSON.parse(readFileSync("formulas.json", "utf8"));
writeFileSync("markup.json", JSON.stringify(sources.map((source) => formula(mathjax, source))));
