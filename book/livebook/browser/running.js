// Runs the cells that the reader asks for, one at a time, each after those that it needs.
import { append, styleWidgets } from "./outputs.js";
import { make } from "./page.js";

const STUCK_AFTER = 3000; // milliseconds from Stop until Python is restarted
const ELSEWHERE = "It runs in JupyterLab: download your notebook.";
const RESTARTED =
  "Python had to be restarted, so the instruments have started afresh. Your edits are safe.";

class Ended extends Error {}

export class Runner {
  #queue = [];
  #failed = new Map(); // the code with which each cell last failed
  #tried = new Set(); // those that have failed since the reader last asked for anything
  #halt = null; // stops the cell that is running
  #turn = 0; // goes up at each Stop
  #busy = false;

  // `onchange` hears of everything that may alter what the page should say.
  constructor(cells, onchange) {
    Object.assign(this, { cells, onchange });
  }

  get left() {
    return this.#queue.length;
  }

  async run(targets) {
    this.#tried.clear();
    for (const cell of targets.filter(({ waiting }) => !waiting)) {
      cell.waiting = true;
      delete cell.element.dataset.ran;
      cell.say(targets.length > 1 ? "" : "Waiting…");
      this.#queue.push(cell);
    }
    this.onchange();
    if (this.#busy) return;
    this.#busy = true;
    while (this.#queue.length) {
      const [target] = this.#queue, turn = this.#turn;
      const outcome = await this.#reach(target, turn).catch((error) => {
        const why = error instanceof Ended
          ? RESTARTED
          : `Python is not running: ${
            lastLine(error)
          }. Check the connection, and run the cell again.`;
        if (!(error instanceof Ended)) console.warn(error);
        this.#drop(1);
        return ["error", why];
      });
      this.#queue.shift();
      target.waiting = false;
      target.showProgress(null);
      target.say(...outcome.slice(1));
      if (outcome[0]) target.element.dataset.ran = outcome[0];
      this.onchange();
    }
    this.#busy = false;
  }

  stop() {
    this.#turn++;
    this.#drop(1);
    this.#queue[0]?.say("Stopping…");
    this.#halt?.();
    this.onchange();
  }

  #drop(from) {
    for (const cell of this.#queue.splice(from)) {
      cell.waiting = false;
      cell.say();
    }
  }

  // Returns the value for `data-ran`, and then what the cell should say.
  async #reach(target, turn) {
    const cannot = (cell) => cell.skip && !cell.edited;
    if (cannot(target)) {
      return [
        "skipped",
        `This cell cannot run in a browser: ${sentence(target.skip)} ${ELSEWHERE}`,
      ];
    }
    const host = await import("./host.js");
    if (!host.isReady()) target.say("Starting Python…");
    const python = await host.python(), sources = this.cells.map(({ text }) => text);
    const ask = (...request) =>
      Promise.race([
        python.kernel.call(...request),
        python.ended.then(() => {
          throw new Ended();
        }),
      ]);
    const failed = () =>
      this.cells.filter((cell) => cannot(cell) || this.#failed.get(cell) === sources[cell.number])
        .map(({ number }) => number);
    const tried = this.#tried;
    for (;;) {
      const cell = this.cells[await ask("next_cell", target.number, sources, failed())];
      if (turn !== this.#turn) return [tried.size ? "error" : null, "Stopped."];
      if (cannot(cell)) {
        return [
          "skipped",
          "This cell needs ",
          cell.link("an earlier one"),
          ` that cannot run in a browser. ${ELSEWHERE}`,
        ];
      }
      if (cell !== target && tried.has(cell)) {
        return ["error", "Not run, as it needs ", cell.link("an earlier cell"), " that failed."];
      }
      target.say(cell === target ? "Running…" : "Running the cells that it needs…");
      this.#failed.set(cell, sources[cell.number]);
      const [ok, ...news] = await this.#execute(cell, target, sources, host, python, ask);
      if (ok) { for (const failures of [this.#failed, tried]) failures.delete(cell); }
      else tried.add(cell);
      if (cell === target) return [ok ? "ok" : "error", ...news];
      if (!cell.waiting) {
        cell.element.dataset.ran = ok ? "ok" : "error";
        cell.say(...news);
      }
      this.onchange();
    }
  }

  async #execute(cell, target, sources, host, python, ask) {
    const flag = URL.createObjectURL(new Blob(["go on"])), began = performance.now(), widgets = [];
    const keeps = cell.frame ?? cell.sleepers[0]?.element; // an instrument stays until there is another
    let cleared = false, stuck;
    const clear = () => {
      if (!cleared) {
        for (const old of [...cell.output.childNodes]) {
          if (!(keeps && old.contains(keeps))) old.remove();
        }
      }
      cleared = true;
    };
    python.kernel.onoutput = (piece) => {
      if (piece.kind === "progress") {
        return target.showProgress(progress(piece, cell === target, began), piece.games);
      }
      clear();
      if (piece.kind === "widget") return widgets.push(piece);
      if (piece.kind === "error") {
        cell.markLine(piece.lines.findLast((place) => place.cell === cell.number)?.line);
      }
      append(cell.output, piece, this.cells, cell.number);
    };
    this.#halt = () => {
      URL.revokeObjectURL(flag);
      stuck ??= setTimeout(host.restart, STUCK_AFTER);
    };
    cell.markLine(null);
    python.inCell = true;
    const report = await ask("run_cell", cell.number, flag).finally(() => {
      [this.#halt, python.inCell] = [null, false];
      clearTimeout(stuck);
      URL.revokeObjectURL(flag);
    });
    clear();
    target.showProgress(null);
    cell.restsOn(report.needs, sources);
    for (const number of report.touched) this.cells[number].alsoRestsOn(cell);
    if (report.passed) cell.tick();
    const played = await this.#draw(cell, widgets, host, python);
    if (!played) return [report.ok, "Your earlier answer is back, so those taps were not played."];
    return [
      report.ok,
      ...(cell.output.childElementCount || cell !== target
        ? []
        : ["Done. This cell shows nothing."]),
    ];
  }

  async #draw(cell, widgets, host, python) {
    if (cell.frame && widgets.length) await python.frame(cell.frame, widgets.pop());
    if (widgets.length) styleWidgets();
    let played = true;
    for (const [place, { widget }] of widgets.entries()) {
      const sleeper =
        (cell.sleepers[place] ??= cell.sleeper(make("div", { className: "cell-widget" })));
      if (!sleeper.element.isConnected) cell.output.append(sleeper.element);
      if (sleeper.widget !== widget) {
        played = await sleeper.show((stage) => python.draw(widget, stage), host.settled) && played;
      }
      sleeper.widget = widget;
      python.ended.then(() => sleeper.sleep());
    }
    if (widgets.length || cell.edited) {
      for (const { element } of cell.sleepers.splice(widgets.length)) {
        element.remove();
      }
    }
    python.ended.then(() => {
      if (cell.frame) cell.restsOn(cell.needs, this.cells.map(({ source }) => source));
    });
    return played;
  }
}

const sentence = (words) => words.replace(/\.?$/, ".");
const lastLine = (error) =>
  String(error.message ?? error).trim().split("\n").pop().replace(/^Error: |\.$/g, "");

function progress({ line, games }, own, began) {
  const seconds = Math.floor((performance.now() - began) / 1000);
  const played = games
    ? `${games[0].toLocaleString("en")} of ${games[1].toLocaleString("en")} games, `
    : "";
  return `${own ? `Line ${line}` : "An earlier cell"}: ${played}${seconds} s`;
}
