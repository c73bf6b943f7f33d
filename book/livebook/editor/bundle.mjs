// Bundle the editor into one module, and list the packages that went into it.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["editor.js"],
  outfile: "out/editor.js",
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2021",
  metafile: true,
});
const used = Object.keys(metafile.outputs["out/editor.js"].inputs);
const packages = used.flatMap((path) =>
  path.match(/(?<=^node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? []
);
writeFileSync("out/packages.json", JSON.stringify([...new Set(packages)].sort()));
