// Makes a page's cells editable and runnable. Nothing here runs code until the reader asks.
// This file has what belongs to the whole page. cell.js has one cell, and running.js runs them.
import { Cell } from "./cell.js";
import { download } from "./download.js";
import { strays } from "./kept.js";
import { box, button, make, script, withRole } from "./page.js";
import { Runner } from "./running.js";

/** @type {import("./cell.js").Page} */
const actions = {
  run: (cell) => runner.run([cell]),
  update: (targets, origin) => runTogether(targets, (...words) => origin?.say(...words)),
  stop: () => runner.stop(),
  changed,
  fleets: [],
};
const cells = script.cells.map((facts, number) => new Cell(number, facts, actions));
const runner = new Runner(cells, draw);
const strayEdits = () => strays(cells.map(({ kept }) => kept.key));
/** The cells that one press is running, and what hears how that went. */
let batch = null;
let offered = "[]"; // the stray edits that are on show, as JSON

const news = withRole("status", make("span", { className: "cell-news" }));
const buttons = [button("Run all", runAll, "cell-run"), button("Download my notebook", save)];
const tools = withRole("group", box("cell-tools", ...buttons, news), "This page's code");
// The cell that is running may be far from the screen, or folded away.
const count = make("span", { className: "cell-news" });
const banner = box("cell-tools cell-banner", count, button("Stop", actions.stop));
const orphans = box(""); // for edits of cells that the page no longer has

function runAll() {
  dispatchEvent(new Event("run-all")); // answers that wait for a guess are shown
  runTogether(cells, (...words) => news.replaceChildren(...words));
}

/** @param {Cell[]} targets @param {(...words: (string | Node)[]) => void} tell */
function runTogether(targets, tell) {
  tell();
  batch = { targets, tell };
  runner.run(targets);
}

function save() {
  download(cells, strayEdits()).catch((error) => {
    console.warn(error);
    news.textContent = "The notebook did not download. Check the connection, and try again.";
  });
}

/** Bring every cell up to date, and say how a batch is going, or how it went. */
function draw() {
  const sources = cells.map(({ text }) => text);
  for (const cell of cells) cell.checkAge(sources);
  for (const cell of cells) cell.lead(cells.slice(cell.number + 1));
  const { targets = [], tell } = batch ?? {},
    left = targets.filter(({ waiting }) => waiting).length;
  banner.hidden = !left;
  count.textContent = `Running cell ${targets.length - left + 1} of ${targets.length}`;
  if (!batch || left) return;
  batch = null;
  const those = (ran) => targets.filter(({ element }) => element.dataset.ran === ran);
  const failed = those("error"), skipped = those("skipped");
  const all = `${targets.length} cell${targets.length > 1 ? "s" : ""}`;
  tell(
    `${those("ok").length} of ${all} ran.`,
    skipped.length ? ` ${skipped.length} cannot run in a browser.` : "",
    ...(failed.length ? [` ${failed.length} failed: `, failed[0].link("see the first"), "."] : []),
  );
}

/** Some code has changed, here or in another tab. */
function changed() {
  draw();
  const found = strayEdits(), summary = JSON.stringify(found);
  if (summary === offered) return;
  offered = summary;
  for (const place of [orphans, ...cells.map(({ offers }) => offers)]) place.replaceChildren();
  found.forEach(offer);
}

/**
 * Show an edit that is not its cell's present one: the book has changed, or two tabs differed.
 * @param {ReturnType<typeof strays>[number]} stray
 */
function offer({ id, text, sameEdition, discard }) {
  const cell = cells.find(({ facts, element }) => facts.id === id && element.isConnected);
  let why = "The book has changed this cell since you edited it.";
  if (sameEdition) why = "You have another version of this cell.";
  if (!cell) why = "You edited a cell that this edition of the book no longer has.";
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
  const choices = box("cell-tools", cell ? button("Use my version", use) : "");
  choices.append(button("Discard it", () => confirm("Discard this edit for good?") && drop()));
  const words = make("p", {}, `${why} Here is what you wrote.`);
  (cell?.offers ?? orphans).append(box("cell-offer", words, make("pre", {}, text), choices));
}

/** Take up whatever the browser has kept. */
function follow() {
  for (const cell of cells) cell.follow();
  changed();
}

// The outputs on the page came from the book's own code.
const book = script.cells.map(({ source }) => source);
for (const cell of cells) cell.restsOn(cell.facts.needs, book);
// Where the book prints no code, the tools wait in the fold with it.
const noCode = cells.every(({ input }) => input.closest(".cell-fold"));
if (noCode) cells[0].input.parentElement.append(tools, orphans);
else document.querySelector("article h1").after(tools, orphans);
document.querySelector("article").append(withRole("group", banner, "Running cells"));
follow();
addEventListener("fleets-moved", (event) => {
  actions.fleets = /** @type {CustomEvent} */ (event).detail;
  draw();
});
addEventListener("storage", follow);
addEventListener("pageshow", follow);
addEventListener("beforeunload", (event) => {
  if (cells.some(({ unsaved }) => unsaved)) event.preventDefault();
});
