// One cell on the page: its code, its buttons, its output, and what it has to say of them.
import { Kept } from "./kept.js";
import { box, button, listing, make, script, withRole } from "./page.js";
import { Sleeper } from "./stage.js";

const NOT_KEPT = "is not being kept, as the browser's storage is full or forbidden.";

/**
 * What the page does for its cells, and what it knows of their instruments.
 * @typedef {object} Page
 * @property {(cell: Cell) => unknown} run
 * @property {(cells: Cell[], origin?: Cell) => void} update
 * @property {() => void} stop
 * @property {() => void} changed
 * @property {MovedFleet[]} fleets
 */

/** Replace what an element says, but only if it differs, as a screen reader says it again. */
function show(element, words) {
  const old = [...element.childNodes];
  const same = (word, at) => word === (typeof word === "string" ? old[at].nodeValue : old[at]);
  if (words.length !== old.length || !words.every(same)) element.replaceChildren(...words);
}

export class Cell {
  /** Whether it is running, or queued to run. */
  waiting = false;
  /** Whether the browser refused to keep the latest edit. */
  unsaved = false;
  /** The code that the output came from, by cell. @type {Map<number, string>} */
  basis = new Map();
  /** The cells whose code or ships have changed since the output was made. @type {number[]} */
  causes = [];
  /** @type {ReturnType<typeof import("./editor.js").createEditor>} */
  editor = null;
  #undo = null; // the edit that Reset took away
  #news = [];
  #outdatedBy = null; // what has changed since the output was made, in words
  #ships = new Map(); // the moved fleets that the output came from, by their instruments' cells
  #followers = []; // the later cells that this one has put out of date

  /**
   * @param {number} number Its place among the notebook's code cells, from 0.
   * @param {CellFacts} facts
   * @param {Page} page
   */
  constructor(number, facts, page) {
    this.number = number;
    this.facts = facts;
    this.page = page;
    this.kept = new Kept(facts);
    this.text = this.kept.edit ?? facts.source;

    // What the build has made. A cell that the book leaves out still runs when it is needed.
    this.element = document.querySelector(`[data-code-cell="${number}"]`) ?? box("");
    /** @param {string} name */
    const find = (name) => this.element.querySelector(`.${name}`);
    this.exercise = this.element.closest("section.exercise");
    this.frame = find("live");
    this.input = find("cell_input") ?? this.#foldedInput();
    this.output = find("cell_output") ?? this.element.appendChild(box("cell_output"));
    this.sleepers = find("cell-widget") ? [this.sleeper(find("cell-widget"))] : [];
    this.listing = this.input.querySelector("pre");
    this.printed = [...this.listing.childNodes]; // the book's code, in its colours
    this.listing.addEventListener("click", () => getSelection().isCollapsed && this.edit());

    // What is added to it.
    this.mark = make("span", { className: "cell-mark" });
    this.resetButton = button("Reset", () => this.#reset());
    this.editButton = button("Edit", () => this.edit());
    this.runButton = button("Run", () => (this.waiting ? page.stop() : page.run(this)), "cell-run");
    const bar = box("cell-bar", this.mark, this.resetButton, this.editButton, this.runButton);
    this.input.append(withRole("group", bar, `Cell ${number + 1}`));
    this.status = withRole("status", make("p", { className: "cell-status", tabIndex: -1 }));
    this.progress = make("p", { className: "cell-progress", hidden: true });
    this.offers = box("");
    this.output.before(this.offers, this.status, this.progress);
    this.footnote = make("p", { className: "cell-footnote", tabIndex: -1 });
    this.output.after(this.footnote);
    this.updateButton = this.#updater("Update", () => page.update([this]));
    this.followButton = this.#updater("", () => {
      page.update(this.#outdatedBy ? [this, ...this.#followers] : this.#followers, this);
    });
    this.#showText();

    // A painted answer is checked within its widget, with no run of the cell.
    if (facts.exercise) {
      new MutationObserver(() => this.output.querySelector(".bs-passed") && this.tick())
        .observe(this.output, { subtree: true, childList: true, attributeFilter: ["class"] });
    }
  }

  get edited() {
    return this.text !== this.facts.source;
  }

  /** A place for one of its widgets, which runs the cell when it is tapped. */
  sleeper(element = box("cell-widget", box(""))) {
    return new Sleeper(element, () => this.waiting || this.page.run(this));
  }

  /** A button that goes once it is pressed, and so leaves the focus with the words round it. */
  #updater(words, act) {
    const made = button(words, () => {
      made.parentElement.focus({ preventScroll: true });
      act();
    }, "cell-update");
    return made;
  }

  /** The book shows no code for this cell, so it gets a fold like the others'. */
  #foldedInput() {
    const input = box("cell_input", box("", listing(this.facts.source)));
    const summary = make("summary", {}, "Show the code");
    this.element.append(make("details", { className: "cell-fold" }, summary, input));
    return input;
  }

  /** Put the editor in place of the listing, and give it the focus. */
  async edit() {
    const module = await import("./editor.js").catch(console.warn);
    if (!module) {
      return this.say("The editor did not download. Check the connection, and reload the page.");
    }
    if (!this.editor) {
      const parent = box("cell-editor"), label = `Code of cell ${this.number + 1}`;
      this.input.firstElementChild.toggleAttribute("hidden", true);
      this.input.firstElementChild.after(parent);
      const onRun = () => this.page.run(this), onChange = (text) => this.#changed(text);
      this.editor = module.createEditor({ parent, text: this.text, label, onChange, onRun });
    }
    this.editor.focus();
    this.draw();
  }

  /** Replace the code, as if the reader had typed it. @param {string} text */
  write(text) {
    this.#changed(text);
    this.#showText();
  }

  /** Take up what another tab has kept. */
  follow() {
    if (this.facts.exercise && this.kept.isTicked()) this.#showTick();
    if (this.unsaved || !this.kept.refresh()) return;
    this.#undo = this.kept.edit === null ? this.text : null;
    this.text = this.kept.edit ?? this.facts.source;
    this.#showText();
  }

  #changed(text) {
    [this.text, this.#undo] = [text, null];
    this.unsaved = !this.kept.save(this.edited ? text : null);
    this.page.changed();
  }

  /** Reset, or undo a reset. */
  #reset() {
    const undo = this.edited ? this.text : null;
    this.write(this.edited ? this.facts.source : this.#undo);
    this.#undo = undo;
    this.draw();
  }

  #showText() {
    this.editor?.setText(this.text);
    this.listing.replaceChildren(...(this.edited ? [this.text] : this.printed));
  }

  /**
   * Note the code that the output came from: this cell's, and that of the cells that it needed.
   * @param {number[]} needs
   * @param {string[]} sources Every cell's code, as it read then.
   */
  restsOn(needs, sources) {
    this.basis = new Map([...needs, this.number].map((number) => [number, sources[number]]));
    this.#ships = this.#shipsNow();
  }

  #shipsNow() {
    const read = this.page.fleets.filter(({ readers }) => readers.some((n) => this.basis.has(n)));
    return new Map(read.map(({ owner, ships }) => [owner, ships]));
  }

  /** See whether the output is out of date. @param {string[]} sources Every cell's code now. */
  checkAge(sources) {
    const now = this.#shipsNow(), then = this.#ships;
    const altered = [...this.basis.keys()].filter((n) => sources[n] !== this.basis.get(n));
    const moved = [...now.keys(), ...then.keys()].filter((n) => now.get(n) !== then.get(n));
    this.causes = this.output.childElementCount ? [...altered, ...moved] : [];
    const what = altered.includes(this.number) ? "this cell" : "an earlier cell";
    this.#outdatedBy = this.causes.length ? (altered.length ? what : "the fleet") : null;
  }

  /** Offer to update those of some cells that this one has put out of date. @param {Cell[]} later */
  lead(later) {
    this.#followers = later.filter(({ causes, waiting, exercise, element }) =>
      causes.includes(this.number) && !waiting && !exercise && element.isConnected
    );
    const count = this.#followers.length;
    const words = count > 1 ? `${count} cells that follow` : "cell that follows";
    show(this.followButton, [`Update the ${words}`]);
    this.draw();
  }

  /** The prose is not computed afresh, so an output of the reader's own says so. */
  #caveat() {
    const edited = [...this.basis].some(([number, code]) => code !== script.cells[number].source);
    const shown = this.output.childElementCount && this.element.dataset.ran === "ok";
    if (!shown || this.exercise || !(edited || this.#ships.size)) return [];
    const captioned = this.element.nextElementSibling?.matches(".cell-caption");
    const prose = captioned ? "caption and the text keep" : "text keeps";
    return [`Made with your changes. The ${prose} the book's numbers.`];
  }

  /** @param {...(string | Node)} news */
  say(...news) {
    this.#news = news;
    this.draw();
  }

  /** Bring the buttons and the words up to date. */
  draw() {
    this.mark.textContent = this.edited ? "Edited" : "";
    this.resetButton.hidden = !this.edited && this.#undo === null;
    this.resetButton.textContent = this.edited ? "Reset" : "Undo reset";
    this.editButton.hidden = Boolean(this.editor);
    this.runButton.textContent = this.waiting ? "Stop" : "Run";
    this.element.toggleAttribute("data-waiting", this.waiting);
    const stale = !this.waiting && this.#outdatedBy, words = [...this.#news];
    this.element.toggleAttribute("data-stale", Boolean(stale));
    if (stale) words.push(` Out of date: ${stale} has changed since this output was made.`);
    if (this.unsaved) words.push(` This edit ${NOT_KEPT} Download your notebook before you leave.`);
    const below = this.#caveat(), leads = !this.waiting && this.#followers.length;
    // Words above an instrument would push it away from the finger that is moving its ships.
    if (leads) (this.frame && !this.edited ? below : words).push(this.followButton);
    else if (stale) words.push(this.updateButton);
    show(this.status, words.filter(Boolean));
    show(this.footnote, below);
  }

  /** @param {string} words Empty once the run is over. @param {[number, number]} [games] */
  showProgress(words, games) {
    this.progress.hidden = !words;
    const bar = games && make("progress", { max: games[1], value: games[0] });
    this.progress.replaceChildren(bar ? withRole("progressbar", bar, "Games played") : "", words);
  }

  /** A button that takes the reader to this cell, opening any folds round it. */
  link(words) {
    return button(words, () => {
      for (const fold of document.querySelectorAll("details")) {
        if (fold.contains(this.input)) fold.toggleAttribute("open", true);
      }
      this.element.scrollIntoView({ block: "center" });
      this.runButton.focus({ preventScroll: true });
    }, "cell-link");
  }

  /** Mark its exercise as done, unless this is the book's own solution. */
  tick() {
    if (!this.facts.exercise || this.element.closest("details.solution")) return;
    if (!this.kept.isTicked() && !this.kept.tick()) this.say(`The tick ${NOT_KEPT}`);
    this.#showTick();
  }

  #showTick() {
    const heading = this.element.closest("section")?.querySelector(":scope > :is(h1, h2, h3, h4)");
    if (!heading || heading.querySelector(".cell-tick")) return;
    const tick = withRole("img", make("span", { className: "cell-tick" }, "✓"), "Done");
    heading.insertBefore(tick, heading.querySelector(".headerlink"));
  }
}
