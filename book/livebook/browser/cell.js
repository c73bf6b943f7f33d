// One cell on the page: its code, its buttons, its output, and what it has to say of them.
import { Kept } from "./kept.js";
import { box, button, listing, make, withRole } from "./page.js";
import { Sleeper } from "./stage.js";

const NOT_KEPT = "is not being kept, as the browser's storage is full or forbidden.";

export class Cell {
  /** Whether it is running, or queued to run. */
  waiting = false;
  /** Whether the browser refused to keep the latest edit. */
  unsaved = false;
  /** The code that the output came from, by cell. @type {Map<number, string>} */
  basis = new Map();
  /** @type {ReturnType<typeof import("./editor.js").createEditor>} */
  editor = null;
  #undo = null; // the edit that Reset took away
  #news = [];
  #outdatedBy = null; // which cell has changed since the output was made, in words

  /**
   * @param {number} number Its place among the notebook's code cells, from 0.
   * @param {CellFacts} facts
   * @param {{run(cell: Cell): unknown, stop(): void, changed(): void}} page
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
    this.status = withRole("status", make("p", { className: "cell-status" }));
    this.progress = make("p", { className: "cell-progress", hidden: true });
    this.offers = box("");
    this.output.before(this.offers, this.status, this.progress);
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
  }

  /** See whether the output is out of date. @param {string[]} sources Every cell's code now. */
  checkAge(sources) {
    const altered = (number) => sources[number] !== this.basis.get(number);
    const stale = this.output.childElementCount > 0 && [...this.basis.keys()].some(altered);
    this.#outdatedBy = stale && (altered(this.number) ? "this cell" : "an earlier cell");
    this.draw();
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
    // A screen reader says it again at every change.
    const text = words.map((word) => word.textContent ?? word).join("");
    if (text !== this.status.textContent) this.status.replaceChildren(...words);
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
