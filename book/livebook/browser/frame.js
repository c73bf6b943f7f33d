// The frame round one instrument: its still picture, its link and its full-screen mode.
import { settled } from "./widgets.js";

const boardsOf = (stage) => [...stage.querySelectorAll(".bs-board")];
const pictureOf = (board) => board?.querySelector(".bs-art")?.outerHTML;

// The taps that start.js marked on a stage, in order, each with the picture that was tapped.
function heldTaps(stage) {
  const marks = [...stage.querySelectorAll(".live-tap")].sort((a, b) =>
    a.textContent - b.textContent
  );
  return marks.map(({ parentNode, style }) => ({
    board: boardsOf(stage).indexOf(parentNode),
    picture: pictureOf(parentNode),
    x: style.getPropertyValue("--x"),
    y: style.getPropertyValue("--y"),
  }));
}

function tap(board, x, y) {
  const box = board.getBoundingClientRect();
  const clientX = box.left + x * box.width, clientY = box.top + y * box.height;
  const square = [...board.querySelectorAll("[role=gridcell]")].find((cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  });
  square?.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, clientY }));
}

// A link is opened once. After that the browser's own record, with any later play, is what counts.
let spent = history.state?.spent;
export const linkIsSpent = () => spent === location.search;
export function spendLink() {
  try {
    localStorage.key(0);
  } catch {
    return; // nothing is kept, so the link is all that a reload can bring back
  }
  spent = location.search;
  history.replaceState({ spent }, "");
}
addEventListener("hashchange", () => linkIsSpent() && spendLink());

export class Frame {
  constructor(element) {
    this.element = element;
    this.news = element.querySelector(".live-news");
    this.linkButton = element.querySelector(".live-link");
    this.fullButton = element.querySelector(".live-full");
    this.fullButton.disabled = false;
    this.fullButton.onclick = () => this.fill(!element.classList.contains("live-filling"));
    element.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement || this.fill(false),
    );
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.fill(false));
  }

  // Draw out of sight, then swap, so that the reader never sees a half-made instrument.
  async show(draw) {
    const old = this.element.querySelector(".live-stage");
    const stage = Object.assign(document.createElement("div"), {
      className: "live-stage live-waking",
    });
    old.after(stage);
    await draw(stage).catch((error) => {
      stage.remove();
      throw error;
    });
    if (!stage.isConnected) throw new Error("the start failed while an instrument was being drawn");
    const taps = heldTaps(old);
    stage.classList.remove("live-waking");
    old.remove();
    this.news.textContent = "";
    await this.#play(taps, boardsOf(stage));
  }

  // A link or a saved game may have opened another board than the one that the reader tapped.
  async #play(taps, boards) {
    if (taps.some(({ board, picture }) => pictureOf(boards[board]) !== picture)) {
      this.news.textContent =
        "Your taps were not played, as the board is not the one in the picture.";
      return;
    }
    for (const { board, x, y } of taps) {
      tap(boards[board], x, y);
      await settled();
    }
  }

  offerLink(getQuery) {
    this.linkButton.disabled = false;
    this.linkButton.onclick = async () => {
      const query = await getQuery();
      if (!query) return;
      const { id } = this.element;
      const alone = new URLSearchParams(location.search).get("view") === "alone" &&
        this.element.matches(".live-filling");
      history.replaceState(null, "", `?for=${id}&${alone ? "view=alone&" : ""}${query}#${id}`);
      spendLink();
      try {
        await navigator.clipboard.writeText(location.href);
        this.news.textContent = "Link copied.";
      } catch {
        this.news.textContent = "Copy the link from the address bar.";
      }
    };
  }

  // The class alone fills the window, for phones that refuse a true full screen.
  fill(filling) {
    this.element.classList.toggle("live-filling", filling);
    document.documentElement.classList.toggle(
      "live-covered",
      Boolean(document.querySelector(".live-filling")),
    );
    this.fullButton.textContent = filling ? "Leave full screen" : "Full screen";
    if (filling && navigator.userActivation?.isActive !== false) {
      this.element.requestFullscreen?.().catch(() => {});
    } else if (!filling && document.fullscreenElement === this.element) document.exitFullscreen();
  }
}
