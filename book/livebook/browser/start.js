// Starts the page, and says why if it cannot. A classic script in old syntax, so that it also runs
// in a page opened from a file, and in a browser too old for the rest.
(function () {
  const source = new URL(document.currentScript.src);
  const edition = source.searchParams.get("v"); // the folder of the files that suit this page
  const host = new URL(`${edition}/host.js`, source).href;
  const SLOW_AFTER = 45000; // milliseconds
  const LAUNCHER = "Run python start.py in the offline copy, or make serve in the repository.";
  const state = document.body.dataset;
  const all = (selector, within) => Array.from((within || document).querySelectorAll(selector));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const say = (words) =>
    all(".live-news").forEach((news) => {
      news.textContent = words;
    });
  const afresh = (address) => fetch(address, { cache: "reload" });

  function stop(why) {
    state.live = "failed";
    all(".live-waking, .live-tap, .live-wait").forEach((element) => element.remove());
    all(".live-stage").forEach((stage) => {
      stage.inert = true;
    });
    all(".live-link").forEach((button) => {
      button.disabled = true;
    });
    say(`A still picture. ${why}`);
  }

  // A browser remembers a module that failed, so only a new page can try again.
  function offerRetry() {
    const retry = () =>
      Promise.all([afresh(location.href), afresh(host)]).then(
        () => location.reload(),
        () => say("A still picture. The site still cannot be reached."),
      );
    for (const news of all(".live-news")) {
      if (all(".live-retry", news.parentNode).length) continue;
      news.after(
        make("button", {
          type: "button",
          className: "live-retry",
          textContent: "Retry",
          onclick: retry,
        }),
      );
    }
  }

  // A browser gives one error for every way in which a script can fail to come, so ask the server.
  async function reason(error) {
    try {
      const [page, script] = await Promise.all([afresh(location.href), afresh(host)]);
      const type = script.headers.get("Content-Type");
      if (page.ok && !(await page.text()).includes(`start.js?v=${edition}`)) {
        return "The book has a new edition: Retry opens it.";
      }
      if (script.ok && !/javascript/.test(type)) {
        return `This server sends scripts as ${type}, which browsers refuse. ${LAUNCHER}`;
      }
    } catch (offline) {
      return "The site cannot be reached. Check the connection.";
    }
    const words = String(error.message || error).trim().split("\n").pop().replace(
      /^Error: |\.$/g,
      "",
    );
    return /import.* module|module script|worker did not load/i.test(words)
      ? "A script did not download."
      : `Python is not running: ${words}.`;
  }

  let failure; // the first, since others follow from it
  function failed(error) {
    console.warn(error);
    if (state.live !== "failed") {
      stop("Python is not running.");
      offerRetry();
      failure = reason(error).then((why) => {
        stop(why);
        return why;
      });
    }
    return failure;
  }

  // What Pyodide needs and no script can supply: a module as a worker, and recent syntax and exceptions.
  function newEnough() {
    let modules = false;
    try {
      new Function("class Recent { static {} }");
      new Worker("", {
        get type() {
          modules = true;
          throw new Error("only asking");
        },
      });
    } catch (expected) {
      return modules && "Tag" in (window.WebAssembly || {});
    }
    return false;
  }

  // Mark a tap on a board that is still a picture. The frame plays the marks once the board is live.
  function hold(frame, { clientX, clientY, target }) {
    const [stage] = all(".live-stage[inert]", frame);
    if (!stage || target.closest(".live-bar")) return;
    if (state.live === "failed") {
      return all(".live-bar", frame)[0].scrollIntoView({ block: "nearest" });
    }
    const under = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
    };
    const place = (parent, className, textContent) => {
      const { left, top, width, height } = parent.getBoundingClientRect();
      const mark = parent.appendChild(make("span", { className, textContent }));
      mark.style.setProperty("--x", (clientX - left) / width);
      mark.style.setProperty("--y", (clientY - top) / height);
    };
    const board = all(".bs-board", stage).find(under), taps = all(".live-tap", stage);
    if (board && !taps.some(under)) place(board, "live-tap", taps.length + 1); // again is only impatience
    all(".live-wait", stage).forEach((old) => old.remove());
    place(stage, "live-wait", "Starting…");
  }

  all(".live").forEach((frame) => frame.addEventListener("click", (event) => hold(frame, event)));
  if (location.protocol === "file:") {
    return stop(`For the live one, this page needs a server. ${LAUNCHER}`);
  }
  if (!newEnough()) {
    return stop(
      "The live one needs WebAssembly, in Chrome or Edge 112, Firefox 114, Safari 16.4, or newer.",
    );
  }
  // A link that asks for its instrument alone must not show the page while the other scripts download.
  const asked = new URLSearchParams(location.search);
  all(".live").forEach((frame) =>
    frame.classList.toggle(
      "live-filling",
      asked.get("view") === "alone" && asked.get("for") === frame.id,
    )
  );
  document.documentElement.classList.toggle("live-covered", all(".live-filling").length > 0);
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
