// The page's one Python. It runs the live cells, and puts each instrument in place of its picture.
// start.js wakes it on a page with instruments. On any other, running.js does when a cell is run.
import { Frame, linkIsSpent, spendLink } from "./frame.js";
import { Kernel } from "./kernel.js";
import { script } from "./page.js";
import { connect } from "./widgets.js";

const STUCK_AFTER = 3000; // milliseconds; longer than the code box allows for a game

const frames = [...document.querySelectorAll(".live")].map((element) => new Frame(element));
// A lesson's link can ask for its instrument alone, so that the text round it gives nothing away.
const query = new URLSearchParams(location.search);
const asked = frames.find(({ element }) => element.id === query.get("for"));
if (query.get("view") === "alone") asked?.fill(true);

/** @type {Python} */
let current = null;
let onfailure = console.warn;

export const isReady = () => current?.ready ?? false;

/** The running Python, which is started if need be. */
export const python = () => (current ??= new Python()).started;

/** Start the instruments. @param {(error: unknown) => void} listener Hears if Python fails later. */
export function wake(listener) {
  onfailure = listener;
  document.addEventListener("click", restartIfDeaf, true);
  return python();
}

/** A reader's code can be stuck where Python hears no Stop. Then only a new worker will do. */
async function restartIfDeaf({ target }) {
  const suspect = current;
  if (!isReady() || suspect.inCell || !target.closest?.(".bs-stop")) return;
  const frame = frames.find(({ element }) => element.contains(target));
  const silence = new Promise((resolve) => setTimeout(resolve, STUCK_AFTER));
  if (await Promise.race([suspect.kernel.call("run", "None"), silence])) return;
  if (current === suspect && await restart()) {
    frame?.say("Python was stuck, and has been restarted.");
  }
}

/** End this Python. Gives the next once the instruments are live again, if there are any. */
export function restart() {
  current?.end();
  if (!frames.length) return;
  document.body.dataset.live = "loading";
  for (const frame of frames) {
    if (frame.element.contains(document.activeElement)) frame.holdFocus();
    frame.element.querySelector(".live-stage").inert = true;
    frame.say("Restarting Python…");
  }
  return python().catch((error) => void onfailure(error));
}

/** One worker, from its start to its end. */
export class Python {
  ready = false;
  /** Whether a cell is running, rather than an instrument. */
  inCell = false;
  #connection = null;
  #shown = new Map(); // the widget in each frame
  #onEnd;
  /** @type {Promise<void>} */
  ended = new Promise((resolve) => this.#onEnd = resolve);

  constructor() {
    /** @type {Promise<Python>} */
    this.started = new Promise((resolve, reject) => {
      const fail = (error) => {
        if (current !== this) return;
        if (this.inCell) return restart(); // a cell has crashed it
        this.end();
        if (this.ready) onfailure(error);
        reject(error);
      };
      const onbusy = (busy) => document.body.toggleAttribute("data-busy", busy);
      this.kernel = new Kernel({ numpy: script.numpy, onfailure: fail, onbusy });
      this.#open().then(() => resolve(this), fail);
    });
  }

  end() {
    this.kernel?.stop();
    if (current === this) current = null;
    document.body.removeAttribute("data-busy");
    this.#onEnd();
  }

  /** A page without instruments loads the widgets' library only if a cell shows one. */
  #connect() {
    return this.#connection ??= connect(this.kernel);
  }

  /** @param {string} widget @param {HTMLElement} stage */
  async draw(widget, stage) {
    await (await this.#connect())(widget, stage);
  }

  /** Show a widget in an instrument's frame. @param {Element} element @param {WidgetPiece} piece */
  async fillFrame(element, { widget, linkable }) {
    if (this.#shown.get(element) === widget) return;
    const frame = frames.find((each) => each.element === element);
    await frame.show((stage) => this.draw(widget, stage));
    this.#shown.set(element, widget);
    frame.offerLink(linkable ? () => this.kernel.call("link", widget) : null);
  }

  /** Only the book's own code runs here, and never a reader's edit. */
  async #open() {
    const whole = ([path, address]) => [path, new URL(address, location.href).href];
    const files = Object.fromEntries(Object.entries(script.files).map(whole));
    const sources = script.cells.map(({ source }) => source);
    const opening = this.kernel.call("open", sources, files, script.start);
    const [shown] = await Promise.all([opening, frames.length && this.#connect()]);
    if (frames.length) await this.#showInstruments((frame) => shown[frame.element.dataset.cell]);
    this.ready = true;
  }

  /** Open the page's link, if any, and draw. @param {(frame: Frame) => WidgetPiece} widgetOf */
  async #showInstruments(widgetOf) {
    const wanted = linkIsSpent() ? null : new URLSearchParams(location.search).get("for");
    const named = (frame) => frame.element.id === wanted && widgetOf(frame).linkable;
    // The first edition had an editor above these two, which now take its links.
    const heir = ({ element }) => wanted === "editor" && ["hunter", "replay"].includes(element.id);
    const linked = frames.find(named) ?? frames.find(heir);
    if (linked) await this.kernel.call("open_link", widgetOf(linked).widget, location.search);

    await Promise.all(frames.map((frame) => this.fillFrame(frame.element, widgetOf(frame))));
    if (linked) {
      linked.element.scrollIntoView({ behavior: "instant" });
      spendLink();
    } else if (wanted !== null) {
      frames[0].say("The link is damaged: it names no instrument on this page.");
    }
    if (current === this) document.body.dataset.live = "ready";
  }
}
