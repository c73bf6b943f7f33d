// A stage holds a widget: first its still picture, and then the live one.
// A tap on the picture leaves a numbered mark on the board or button beneath. The marks are the
// only record of the taps, which are played in order when the widget wakes.
import { box, make } from "./page.js";
import { settled } from "./widgets.js";

const MARKS = ".live-tap, .cell-tap"; // those that start.js leaves, and those of a Sleeper

/** The first of a selector's elements that lies under a point of the window. */
function under(parent, selector, x, y) {
  return [...parent.querySelectorAll(selector)].find((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  });
}

/** What a tap was aimed at: a board's picture, or for a button the stage's first. */
const pictureOf = (part, stage) =>
  (part?.querySelector(".bs-art") ?? stage.querySelector(".bs-art"))?.outerHTML;

/**
 * Put a live widget in place of a stage, and play the taps that were marked there. It is drawn out
 * of sight, so that the reader never sees it half made.
 * @param {Element} old
 * @param {string} hidden The class that keeps the new stage out of sight.
 * @param {(stage: HTMLElement) => Promise<void>} draw
 * @returns False if the taps were not played, as a link or kept work has opened another board.
 */
export async function wakeStage(old, hidden, draw) {
  const stage = box(`${old.className} ${hidden}`);
  old.after(stage);
  await draw(stage).catch((error) => {
    stage.remove();
    throw error;
  });
  if (!stage.isConnected) throw new Error("the start failed while an instrument was being drawn");
  old.remove();
  stage.classList.remove(hidden);

  const marks = [...old.querySelectorAll(MARKS)].sort((a, b) => +a.textContent - +b.textContent);
  // The live board or button that stands where a mark's still one did.
  const targetOf = ({ parentElement: part }) => {
    const kind = part.matches("button") ? "button" : ".bs-board";
    return stage.querySelectorAll(kind)[[...old.querySelectorAll(kind)].indexOf(part)];
  };
  const same = (mark) => pictureOf(mark.parentElement, old) === pictureOf(targetOf(mark), stage);
  if (!marks.every(same)) return false;
  for (const mark of marks) {
    if (targetOf(mark)) tap(targetOf(mark), mark.style);
    await settled();
  }
  return true;
}

/** Click at a mark's place, which is in fractions, since the live part may be laid out afresh. */
function tap(part, style) {
  const { left, top, width, height } = part.getBoundingClientRect();
  const clientX = left + width * style.getPropertyValue("--x");
  const clientY = top + height * style.getPropertyValue("--y");
  const target = under(part, "[role=gridcell]", clientX, clientY) ?? part;
  target.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, clientY }));
}

/** A widget that is no instrument of the page's start, and stays a picture until it is tapped. */
export class Sleeper {
  /** The id of the widget that it last showed. @type {string} */
  widget;

  /** @param {HTMLElement} element @param {() => unknown} wake Runs its cell. */
  constructor(element, wake) {
    this.element = element;
    element.addEventListener("click", ({ clientX, clientY }) => {
      if (!element.firstElementChild.matches("[inert]")) return;
      this.#mark(clientX, clientY);
      wake();
    });
  }

  #mark(x, y) {
    const part = under(this.element.firstElementChild, ".bs-board, button", x, y);
    if (!part || part.closest("[data-veiled]")) return;
    if (under(part, MARKS, x, y)) return; // again is only impatience
    const { left, top, width, height } = part.getBoundingClientRect();
    const number = this.element.querySelectorAll(MARKS).length + 1;
    const mark = part.appendChild(make("span", { className: "cell-tap" }, `${number}`));
    mark.style.cssText = `--x: ${(x - left) / width}; --y: ${(y - top) / height}`;
  }

  /** Its Python has gone, so it is a picture again. */
  sleep() {
    this.element.firstElementChild.toggleAttribute("inert", true);
  }
}
