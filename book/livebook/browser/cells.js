// Makes a page's cells editable and runnable. Nothing here runs code until the reader asks.
import { Cell } from "./cell.js";
import { download } from "./download.js";
import { strays } from "./kept.js";
import { button, make, script, withRole } from "./page.js";
import { Runner } from "./running.js";

const actions = { run: (cell) => runner.run([cell]), stop: () => runner.stop(), changed };
const cells = script.cells.map((facts, number) => new Cell(number, facts, actions));
const runner = new Runner(cells, draw);
const loose = () => strays(cells.map(({ kept }) => kept.key));
let runningAll = false, offered = "[]";

const news = withRole("status", make("span", { className: "cell-news" }));
const count = make("span", { className: "cell-news" });
const allButton = button("Run all", runAll, "cell-run");
const stopButton = button("Stop", actions.stop);
const saveButton = button("Download my notebook", () =>
  download(cells, loose()).catch((error) => {
    console.warn(error);
    news.textContent = "The notebook did not download. Check the connection, and try again.";
  }));
const tools = withRole(
  "group",
  make("div", { className: "cell-tools" }, allButton, saveButton, news),
  "This page's code",
);
// The cell that is running may be far from the screen, or folded away.
const banner = withRole(
  "group",
  make("div", { className: "cell-tools cell-banner", hidden: true }, count, stopButton),
  "Running cells",
);
const orphans = make("div");

function runAll() {
  runningAll = true;
  dispatchEvent(new Event("run-all")); // answers that wait for a guess are shown
  news.textContent = "";
  runner.run(cells);
}

function draw() {
  const sources = cells.map(({ text }) => text);
  for (const cell of cells) cell.checkAge(sources);
  banner.hidden = !(runningAll && runner.left);
  count.textContent = `Running cell ${cells.length - runner.left + 1} of ${cells.length}`;
  if (runningAll && !runner.left) {
    runningAll = false;
    const those = (ran) => cells.filter(({ element }) => element.dataset.ran === ran);
    const [first] = those("error"),
      failures = those("error").length,
      skipped = those("skipped").length;
    news.replaceChildren(
      `${those("ok").length} of ${cells.length} cells ran.`,
      skipped ? ` ${skipped} cannot run in a browser.` : "",
      ...(first ? [` ${failures} failed: `, first.link("see the first"), "."] : []),
    );
  }
}

function changed() {
  draw();
  const found = loose(), summary = JSON.stringify(found);
  if (summary === offered) return;
  offered = summary;
  for (const place of [orphans, ...cells.map(({ offers }) => offers)]) place.replaceChildren();
  for (const stray of found) {
    offer(
      stray,
      cells.find(({ id, element }) => id === stray.id && element.isConnected),
    );
  }
}

// An edit that is not the cell's present one: the book has changed since, or two tabs differed.
function offer({ text, sameEdition, discard }, cell) {
  const why = !cell
    ? "You edited a cell that this edition of the book no longer has."
    : sameEdition
    ? "You have another version of this cell."
    : "The book has changed this cell since you edited it.";
  const drop = () => {
    discard();
    changed();
  };
  const use = () => {
    if (cell.edited && cell.text !== text) cell.kept.setAside(cell.text);
    cell.write(text);
    if (!cell.unsaved) drop();
    cell.runButton.focus();
  };
  const buttons = [
    ...(cell ? [button("Use my version", use)] : []),
    button("Discard it", () => confirm("Discard this edit for good?") && drop()),
  ];
  (cell?.offers ?? orphans).append(make(
    "div",
    { className: "cell-offer" },
    make("p", {}, `${why} Here is what you wrote.`),
    make("pre", {}, text),
    make("div", { className: "cell-tools" }, ...buttons),
  ));
}

function follow() {
  for (const cell of cells) {
    cell.follow();
    if (cell.exercise && cell.kept.ticked) cell.showTick();
  }
  changed();
}

const book = cells.map(({ source }) => source);
for (const cell of cells) cell.restsOn(cell.needs, book);
// Where the book prints no code, the tools wait in the fold with it.
const fold = cells.every(({ input }) => input.closest(".cell-fold")) &&
  cells[0].input.parentElement;
if (fold) fold.append(tools, orphans);
else document.querySelector("article h1").after(tools, orphans);
document.querySelector("article").append(banner);
follow();
addEventListener("storage", follow);
addEventListener("pageshow", follow);
addEventListener(
  "beforeunload",
  (event) => cells.some(({ unsaved }) => unsaved) && event.preventDefault(),
);
