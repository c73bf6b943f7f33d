// Starts the page's one Python: it runs the live cells, and puts each instrument in place of its picture.
import { Frame, linkIsSpent, spendLink } from "./frame.js";
import { Kernel } from "./kernel.js";
import { script } from "./page.js";
import { connect } from "./widgets.js";

export { settled } from "./widgets.js";

const STUCK_AFTER = 3000; // milliseconds; longer than the code box allows for a game

const frames = [...document.querySelectorAll(".live")].map((element) => new Frame(element));
// A lesson's link can ask for its instrument alone, so that the text round it gives nothing away.
const query = new URLSearchParams(location.search);
if (query.get("view") === "alone") {
  frames.find(({ element }) => element.id === query.get("for"))?.fill(true);
}
let session = null, starting = null, onfailure = console.warn;

export const isReady = () => session?.ready ?? false;

// The running Python, which is started if need be.
export const python = () => (starting ??= start());

export async function wake(listener) {
  onfailure = listener;
  // A reader's code can be stuck where Python hears no Stop. Then only a new worker will do.
  document.addEventListener("click", async ({ target }) => {
    const asked = session;
    if (!isReady() || asked.inCell || !target.closest?.(".bs-stop")) return;
    const frame = frames.find(({ element }) => element.contains(target));
    const silence = new Promise((resolve) => setTimeout(resolve, STUCK_AFTER));
    if (await Promise.race([asked.kernel.call("run", "None"), silence]) || session !== asked) {
      return;
    }
    if (await restart() && frame) {
      frame.news.textContent = "Python was stuck, and has been restarted.";
    }
  }, true);
  await python();
}

// True once the instruments are live again.
export async function restart() {
  session?.end();
  if (!frames.length) return false;
  document.body.dataset.live = "loading";
  for (const { element, news } of frames) {
    element.querySelector(".live-stage").inert = true;
    news.textContent = "Restarting Python…";
  }
  return python().then(() => true, (error) => void onfailure(error));
}

function start() {
  const own = (session = { ready: false, inCell: false });
  own.ended = new Promise((resolve) => {
    own.end = () => {
      own.kernel.stop();
      if (session === own) session = starting = null;
      document.body.removeAttribute("data-busy");
      resolve();
    };
  });
  return new Promise((resolve, reject) => {
    const fail = (error) => {
      if (session !== own) return;
      if (own.inCell) return restart(); // a cell has crashed it
      own.end();
      if (own.ready) onfailure(error);
      reject(error);
    };
    const onbusy = (busy) => document.body.toggleAttribute("data-busy", busy);
    own.kernel = new Kernel({ numpy: script.numpy, onfailure: fail, onbusy });
    open(own).then(resolve, fail);
  });
}

// Only the book's own code runs here, and never a reader's edit.
async function open(own) {
  const { kernel } = own, shown = new Map();
  const files = Object.entries(script.files).map((
    [path, address],
  ) => [path, new URL(address, location.href).href]);
  const opening = kernel.call(
    "open",
    script.cells.map(({ source }) => source),
    Object.fromEntries(files),
    script.start,
  );
  // A page without instruments loads the widgets' library only if a cell shows one.
  let connection = frames.length ? connect(kernel) : null;
  const [results] = await Promise.all([opening, connection]);
  own.draw = async (widget, stage) => (await (connection ??= connect(kernel)))(widget, stage);
  own.frame = async (element, { widget, linkable }) => {
    if (shown.get(element) === widget) return;
    const frame = frames.find((each) => each.element === element);
    await frame.show((stage) => own.draw(widget, stage));
    shown.set(element, widget);
    if (linkable) frame.offerLink(() => kernel.call("link", widget));
    else frame.linkButton.disabled = true;
  };
  if (frames.length) await showInstruments(own, (frame) => results[frame.element.dataset.cell]);
  own.ready = true;
  return own;
}

async function showInstruments(own, resultFor) {
  const wanted = linkIsSpent() ? null : new URLSearchParams(location.search).get("for");
  // The first edition had an editor above these two, which now take its links.
  const heir = ({ element }) => wanted === "editor" && ["hunter", "replay"].includes(element.id);
  const linked = frames.find((frame) => frame.element.id === wanted && resultFor(frame).linkable) ??
    frames.find(heir);
  if (linked) await own.kernel.call("open_link", resultFor(linked).widget, location.search);

  await Promise.all(frames.map((frame) => own.frame(frame.element, resultFor(frame))));
  if (wanted !== null && !linked) {
    frames[0].news.textContent = "The link is damaged: it names no instrument on this page.";
  }
  if (linked) {
    linked.element.scrollIntoView({ behavior: "instant" });
    spendLink();
  }
  if (session === own) document.body.dataset.live = "ready";
}
