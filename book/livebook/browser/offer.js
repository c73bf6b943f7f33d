// A classic script, because a page opened from a file may not load modules, and cannot run cells.
if (location.protocol !== "file:") {
  import("./cells.js").catch(console.warn);
}
