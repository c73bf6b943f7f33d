// One cell on the page: its code, its buttons, its output, and what it has to say of them.
import { Sleeper } from "./asleep.js";
import { Kept } from "./kept.js";
import { button, make, withRole } from "./page.js";

const NOT_KEPT =
  "This edit is not being kept, as the browser's storage is full or forbidden. Download your notebook before you leave.";

export class Cell {
  #editor = null;
  #opening = null;
  #undo = null;
  #news = [];
  #stale = false;

  // `page` has run(cell), stop() and changed().
  constructor(number, facts, page) {
    Object.assign(this, facts, {
      number,
      page,
      kept: new Kept(facts),
      unsaved: false,
      waiting: false,
    });
    this.text = this.kept.edit ?? this.source;
    // A cell that the book leaves out still runs when it is needed.
    this.element = document.querySelector(`[data-code-cell="${number}"]`) ?? make("div");
    this.frame = this.element.querySelector(".live");
    this.input = this.element.querySelector(".cell_input") ?? this.#foldedInput();
    this.output = this.element.querySelector(".cell_output") ??
      this.element.appendChild(make("div", { className: "cell_output" }));
    this.listing = this.input.querySelector("pre");
    this.printed = [...this.listing.childNodes];
    this.listing.addEventListener("click", () => getSelection().isCollapsed && this.edit());

    this.mark = make("span", { className: "cell-mark" });
    this.resetButton = button("Reset", () => this.#reset());
    this.editButton = button("Edit", () => this.edit());
    this.runButton = button("Run", () => (this.waiting ? page.stop() : page.run(this)), "cell-run");
    const bar = make(
      "div",
      { className: "cell-bar" },
      this.mark,
      this.resetButton,
      this.editButton,
      this.runButton,
    );
    this.input.append(withRole("group", bar, `Cell ${number + 1}`));
    this.status = withRole("status", make("p", { className: "cell-status" }));
    this.progress = make("p", { className: "cell-progress", hidden: true });
    this.offers = make("div");
    this.output.before(this.offers, this.status, this.progress);

    const picture = this.output.querySelector(".cell-widget");
    this.sleepers = picture ? [this.sleeper(picture)] : [];
    if (this.exercise) {
      const passed = () => this.output.querySelector(".bs-passed") && this.tick();
      new MutationObserver(passed).observe(this.output, {
        subtree: true,
        childList: true,
        attributeFilter: ["class"],
      });
    }
    this.#showText();
  }

  get edited() {
    return this.text !== this.source;
  }

  sleeper(element) {
    return new Sleeper(element, () => this.waiting || this.page.run(this));
  }

  // The book shows no code for this cell, so it gets a fold like the others'.
  #foldedInput() {
    const input = make(
      "div",
      { className: "cell_input" },
      make("div", {}, make("div", { className: "highlight" }, make("pre", {}, this.source))),
    );
    this.element.append(
      make("details", { className: "cell-fold" }, make("summary", {}, "Show the code"), input),
    );
    return input;
  }

  async edit() {
    try {
      this.#editor = await (this.#opening ??= import("./editor.js").then(({ createEditor }) => {
        const parent = make("div", { className: "cell-editor" });
        this.input.firstElementChild.hidden = true;
        this.input.firstElementChild.after(parent);
        const onRun = () => this.page.run(this), onChange = (text) => this.#changed(text);
        return createEditor({
          parent,
          text: this.text,
          label: `Code of cell ${this.number + 1}`,
          onChange,
          onRun,
        });
      }));
      this.#editor.focus();
      this.draw();
    } catch (error) {
      console.warn(error);
      this.say("The editor did not download. Check the connection, and reload the page.");
    }
  }

  // Replace the code, as if the reader had typed it.
  write(text) {
    this.#changed(text);
    this.#showText();
  }

  // Take up what another tab has kept.
  follow() {
    if (this.unsaved || !this.kept.refresh()) return;
    this.#undo = this.kept.edit === null ? this.text : null;
    this.text = this.kept.edit ?? this.source;
    this.#showText();
  }

  #changed(text) {
    [this.text, this.#undo] = [text, null];
    this.unsaved = !this.kept.save(this.edited ? text : null);
    this.page.changed();
  }

  #reset() {
    const undo = this.edited ? this.text : null;
    this.write(this.edited ? this.source : this.#undo);
    this.#undo = undo;
    this.draw();
  }

  #showText() {
    this.#editor?.setText(this.text);
    this.listing.replaceChildren(...(this.edited ? [this.text] : this.printed));
  }

  markLine(line) {
    this.#editor?.markLine(line);
  }

  // Note the code that the output came from: this cell's, and that of the cells that it needed.
  restsOn(needs, sources) {
    this.basis = [...needs, this.number].map((number) => [number, sources[number]]);
  }

  // An edit has made this cell depend on another, as it did not in the book.
  alsoRestsOn({ number, source }) {
    if (!this.basis.some(([known]) => known === number)) this.basis.unshift([number, source]);
  }

  say(...news) {
    this.#news = news;
    this.draw();
  }

  // `sources` is every cell's code as it now reads.
  checkAge(sources) {
    const altered = this.basis.filter(([number, source]) => sources[number] !== source);
    const shown = this.output.childElementCount > 0;
    this.#stale = shown && altered.length > 0 &&
      (altered.at(-1)[0] === this.number ? "This cell" : "An earlier cell");
    this.draw();
  }

  draw() {
    this.mark.textContent = this.edited ? "Edited" : "";
    this.resetButton.hidden = !this.edited && this.#undo === null;
    this.resetButton.textContent = this.edited ? "Reset" : "Undo reset";
    this.editButton.hidden = Boolean(this.#editor);
    this.runButton.textContent = this.waiting ? "Stop" : "Run";
    this.element.toggleAttribute("data-waiting", this.waiting);
    const stale = this.#stale && !this.waiting;
    this.element.toggleAttribute("data-stale", Boolean(stale));
    const words = [
      ...this.#news,
      ...(stale
        ? [` Out of date: ${this.#stale.toLowerCase()} has changed since this output was made.`]
        : []),
      ...(this.unsaved ? [` ${NOT_KEPT}`] : []),
    ];
    // A screen reader says it again at every change.
    const text = words.map((word) => word.textContent ?? word).join("");
    if (text !== this.status.textContent) this.status.replaceChildren(...words);
  }

  showProgress(words, games) {
    this.progress.hidden = !words;
    const bar = games
      ? [
        withRole(
          "progressbar",
          make("progress", { max: games[1], value: games[0] }),
          "Games played",
        ),
      ]
      : [];
    this.progress.replaceChildren(...bar, words ?? "");
  }

  link(words) {
    return button(words, () => {
      for (let fold = this.input; (fold = fold.parentElement?.closest("details"));) {
        fold.open = true;
      }
      this.element.scrollIntoView({ block: "center" });
      this.runButton.focus({ preventScroll: true });
    }, "cell-link");
  }

  tick() {
    if (!this.exercise || this.element.closest("details.solution")) return;
    if (!this.kept.ticked && !this.kept.tick()) {
      this.say("The tick is not being kept, as the browser's storage is full or forbidden.");
    }
    this.showTick();
  }

  showTick() {
    const heading = this.element.closest("section")?.querySelector(":scope > :is(h1, h2, h3, h4)");
    if (!heading || heading.querySelector(".cell-tick")) return;
    heading.insertBefore(
      withRole("img", make("span", { className: "cell-tick" }, "✓"), "Done"),
      heading.querySelector(".headerlink"),
    );
  }
}
