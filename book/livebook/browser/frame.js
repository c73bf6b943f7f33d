// The frame round one instrument: its still picture, its link and its full-screen mode.
import { wakeStage } from "./stage.js";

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
  /** @param {HTMLElement} element As livebook/live.py writes it. */
  constructor(element) {
    this.element = element;
    this.linkButton = element.querySelector(".live-link");
    this.fullButton = element.querySelector(".live-full");
    this.fullButton.removeAttribute("disabled");
    this.fullButton.onclick = () => this.fill(!element.matches(".live-filling"));
    element.onfullscreenchange = () => void (document.fullscreenElement || this.fill(false));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.fill(false));
  }

  /** @param {string} words */
  say(words) {
    this.element.querySelector(".live-news").textContent = words;
  }

  /** Take the focus from a control that is about to go. */
  holdFocus() {
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
  }

  /** Put a live widget in place of what it shows. @param {(stage: HTMLElement) => Promise<void>} draw */
  async show(draw) {
    const played = await wakeStage(this.element.querySelector(".live-stage"), "live-waking", draw);
    this.say(
      played ? "" : "Your taps were not played, as the board is not the one in the picture.",
    );
  }

  /** @param {() => Promise<string | null>} getQuery Null for a widget that has no links. */
  offerLink(getQuery) {
    this.linkButton.toggleAttribute("disabled", !getQuery);
    this.linkButton.onclick = async () => {
      const query = await getQuery(), { id } = this.element;
      if (!query) return; // the instrument has said why
      const view = new URLSearchParams(location.search).get("view");
      const alone = view === "alone" && this.element.matches(".live-filling");
      history.replaceState(null, "", `?for=${id}&${alone ? "view=alone&" : ""}${query}#${id}`);
      spendLink();
      try {
        await navigator.clipboard.writeText(location.href);
        this.say("Link copied.");
      } catch {
        this.say("Copy the link from the address bar.");
      }
    };
  }

  /**
   * Enter or leave full screen. The class alone fills the window, for phones that refuse a true one.
   * @param {boolean} filling
   */
  fill(filling) {
    this.element.classList.toggle("live-filling", filling);
    const covered = Boolean(document.querySelector(".live-filling"));
    document.documentElement.classList.toggle("live-covered", covered);
    this.fullButton.textContent = filling ? "Leave full screen" : "Full screen";
    if (filling && navigator.userActivation?.isActive !== false) {
      this.element.requestFullscreen?.().catch(() => {});
    } else if (!filling && document.fullscreenElement === this.element) document.exitFullscreen();
  }
}
