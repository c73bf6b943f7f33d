// Starts the page's instruments, and says why if it cannot. A classic script in old syntax, so that
// it also runs in a page opened from a file, and in a browser too old for the rest.
(function () {
  const source = new URL(document.currentScript.getAttribute("src"), location.href);
  const edition = source.searchParams.get("v"); // the folder of the files that suit this page
  const host = new URL(`${edition}/host.js`, source).href;
  const SLOW_AFTER = 45000; // milliseconds
  const LAUNCHER = "Run python start.py in the offline copy, or make serve in the repository.";
  const BROWSERS = "Chrome or Edge 112, Firefox 114, Safari 16.4, or newer";
  const state = document.body.dataset;
  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const say = (words) => all(".live-news").forEach((news) => news.textContent = words);
  // Fetch the page and its first module again, past any cache.
  const askServer = () =>
    Promise.all([location.href, host].map((url) => fetch(url, { cache: "reload" })));

  /** Leave each instrument as a picture, with the reason. */
  function stop(why) {
    state.live = "failed";
    all(".live-waking, .live-tap, .live-wait").forEach((element) => element.remove());
    all(".live-stage").forEach((stage) => stage.inert = true);
    all(".live-link").forEach((button) => button.setAttribute("disabled", ""));
    say(`A still picture. ${why}`);
  }

  /** A browser remembers a module that failed, so only a new page can try again. */
  function offerRetry() {
    if (all(".live-retry").length) return;
    const unreachable = () => say("A still picture. The site still cannot be reached.");
    const onclick = () => askServer().then(() => location.reload(), unreachable);
    const retry = { type: "button", className: "live-retry", textContent: "Retry", onclick };
    all(".live-news").forEach((news) => news.after(make("button", retry)));
  }

  /** A browser gives one error for every way in which a script can fail to come, so ask the server. */
  async function reason(error) {
    try {
      const [page, script] = await askServer(), type = script.headers.get("Content-Type");
      if (page.ok && !(await page.text()).includes(`start.js?v=${edition}`)) {
        return "The book has a new edition: Retry opens it.";
      }
      if (script.ok && !/javascript/.test(type)) {
        return `This server sends scripts as ${type}, which browsers refuse. ${LAUNCHER}`;
      }
    } catch (_offline) {
      return "The site cannot be reached. Check the connection.";
    }
    const lastLine = String(error.message || error).trim().split("\n").pop();
    return /import.* module|module script|worker did not load/i.test(lastLine)
      ? "A script did not download."
      : `Python is not running: ${lastLine.replace(/^Error: |\.$/g, "")}.`;
  }

  function failed(error) {
    console.warn(error);
    if (state.live === "failed") return; // later errors follow from the first
    stop("Python is not running.");
    offerRetry();
    reason(error).then(stop);
  }

  /** Pyodide needs a module as a worker, recent syntax, and WebAssembly's exceptions. */
  function newEnough() {
    let modules = false;
    try {
      new Function("class Recent { static {} }");
      // Only a browser that has module workers asks for the type.
      new Worker("", {
        /** @returns {never} */
        get type() {
          modules = true;
          throw new Error("only asking");
        },
      });
    } catch (_expected) {
      return modules && "Tag" in (window.WebAssembly || {});
    }
  }

  /** Mark a tap on a board that is still a picture. stage.js plays the marks once it is live. */
  function hold({ currentTarget: frame, target, clientX, clientY }) {
    const [stage] = all(".live-stage[inert]", frame), [bar] = all(".live-bar", frame);
    if (!stage || bar.contains(target)) return;
    if (state.live === "failed") return bar.scrollIntoView({ block: "nearest" });
    const under = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
    };
    const place = (parent, className, textContent) => {
      const { left, top, width, height } = parent.getBoundingClientRect();
      const mark = parent.appendChild(make("span", { className, textContent }));
      mark.style.cssText = `--x: ${(clientX - left) / width}; --y: ${(clientY - top) / height}`;
    };
    const board = all(".bs-board:not([data-veiled] *)", stage).find(under);
    const taps = all(".live-tap", stage);
    // A second tap on a mark is only impatience.
    if (board && !taps.some(under)) place(board, "live-tap", taps.length + 1);
    all(".live-wait", stage).forEach((old) => old.remove());
    place(stage, "live-wait", "Starting…");
  }

  all(".live").forEach((frame) => frame.addEventListener("click", hold));
  if (location.protocol === "file:") {
    return stop(`For the live one, this page needs a server. ${LAUNCHER}`);
  }
  if (!newEnough()) return stop(`The live one needs WebAssembly, in ${BROWSERS}.`);
  // A link that asks for its instrument alone must not show the page while the scripts download.
  const query = new URLSearchParams(location.search);
  const asked = all(".live").find((frame) => frame.id === query.get("for"));
  if (asked && query.get("view") === "alone") {
    asked.classList.add("live-filling");
    document.documentElement.classList.add("live-covered");
  }
  state.live = "loading";
  say("Starting…");
  // A slow start is never given up, but a download can hang.
  setTimeout(() => {
    if (state.live !== "loading") return;
    say("Still starting. The first visit downloads Python.");
    offerRetry();
  }, SLOW_AFTER);
  import(host).then((module) => module.wake(failed)).catch(failed);
})();
