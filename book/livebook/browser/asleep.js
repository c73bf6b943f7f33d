// A widget that is a still picture until it is wanted. Taps on the picture are played once it wakes.
import { make } from "./page.js";

export class Sleeper {
  #taps = [];

  constructor(element, wake) {
    this.element = element;
    element.addEventListener("click", ({ clientX, clientY }) => {
      if (!element.querySelector(":scope > [inert]")) return;
      this.#hold(clientX, clientY);
      wake();
    });
  }

  // The mark remembers its place on the board or button, since the live one may be laid out afresh.
  #hold(x, y) {
    const parts = this.#parts(), part = parts.findIndex((each) => holds(each, x, y));
    if (part < 0) return;
    const box = parts[part].getBoundingClientRect(), whole = this.element.getBoundingClientRect();
    const near = ({ mark }) =>
      Math.hypot(mark.offsetLeft - x + whole.left, mark.offsetTop - y + whole.top) < 12;
    if (this.#taps.some(near)) return; // again is only impatience
    const mark = make("span", { className: "cell-tap" });
    Object.assign(mark.style, { left: `${x - whole.left}px`, top: `${y - whole.top}px` });
    this.element.append(mark);
    this.#taps.push({
      mark,
      part,
      picture: this.#picture(),
      x: (x - box.left) / box.width,
      y: (y - box.top) / box.height,
    });
  }

  #parts() {
    return [...this.element.querySelectorAll(":scope > :not(.cell-waking) :is(.bs-board, button)")];
  }
  #picture() {
    return this.element.querySelector(".bs-art")?.outerHTML;
  }

  // Draw out of sight, then swap. False if the taps were not played, since kept work has come back.
  async show(draw, settled) {
    const stage = make("div", { className: "cell-waking" });
    this.element.append(stage);
    await draw(stage).catch((error) => {
      stage.remove();
      throw error;
    });
    for (const old of [...this.element.children]) if (old !== stage) old.remove();
    stage.className = "";
    const taps = this.#taps.splice(0);
    if (taps.some(({ picture }) => picture !== this.#picture())) return false;
    for (const { part, x, y } of taps) {
      const target = this.#parts()[part], box = target.getBoundingClientRect();
      const clientX = box.left + x * box.width, clientY = box.top + y * box.height;
      const square = [...target.querySelectorAll("[role=gridcell]")].find((each) =>
        holds(each, clientX, clientY)
      );
      (square ?? target).dispatchEvent(
        new MouseEvent("click", { bubbles: true, clientX, clientY }),
      );
      await settled();
    }
    return true;
  }

  // Its Python has gone, so it is a picture again.
  sleep() {
    this.element.firstElementChild?.toggleAttribute("inert", true);
  }
}

function holds(element, x, y) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x < right && top <= y && y < bottom;
}
