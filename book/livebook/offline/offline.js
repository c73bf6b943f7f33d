// On every page: has the service worker keep what the page loads, offers a new edition, and works
// the button that keeps the whole book. A classic script, as a page may be opened from a file.
(() => {
  const root = new URL("../..", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const workers = location.protocol !== "file:" && navigator.serviceWorker;
  if (!workers) return;

  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  // On a first visit, keeping the files would compete with starting Python, so it comes after.
  const started = () =>
    new Promise((resolve) => {
      const look = () =>
        (workers.controller || document.body.dataset.live !== "loading") && resolve();
      new MutationObserver(look).observe(document.body, { attributeFilter: ["data-live"] });
      look();
    });
  const registered = loaded.then(started).then(() => workers.register(`${root}service-worker.js`));

  /** The worker of the latest edition that has arrived whole. */
  async function latest() {
    const registration = await registered, { installing } = registration;
    if (installing) {
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    }
    return registration.waiting ?? registration.active;
  }

  /** Call one of `ANSWERS` in service-worker.js. */
  async function ask(question, detail) {
    const worker = await latest(), { port1, port2 } = new MessageChannel();
    worker.postMessage([question, detail], [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => data.error ? reject(data.error) : resolve(data.value);
      worker.addEventListener("statechange", () => worker.state === "redundant" && reject());
    });
  }

  // A first visit loads its files before there is a worker to see them, so it is told of each.
  let unanswered = 0, allKept = true;
  const state = document.documentElement.dataset;
  async function keep(address) {
    unanswered++;
    state.kept = "not yet";
    await ask("keep", address).catch(() => allKept = false);
    if (!--unanswered) state.kept = allKept ? "yes" : "no";
  }
  const keepFiles = (addresses) => addresses.filter((at) => !/\.html\b/.test(at)).forEach(keep);
  [location.href, root, `${root}_static/icon.svg`].forEach(keep);
  new PerformanceObserver((list) => keepFiles(list.getEntries().map(({ name }) => name)))
    .observe({ type: "resource", buffered: true });
  new BroadcastChannel("battleship-loaded").onmessage = ({ data }) => keepFiles(data);

  function offerNewEdition() {
    if (document.querySelector(".new-edition")) return;
    const notice = make("p", { className: "new-edition", textContent: "A new edition is ready. " });
    notice.setAttribute("role", "status");
    notice.append(make("button", { textContent: "Open it", onclick: () => ask("takeOver") }));
    document.querySelector(".bd-article")?.append(notice);
  }

  // Every tab changes edition at once, so that none has the files of both.
  let { controller } = workers;
  workers.addEventListener("controllerchange", () => {
    if (controller) location.reload();
    controller = workers.controller;
  });
  registered.then((registration) => {
    if (registration.waiting && controller) ask("takeOver", true);
    const look = async () => {
      if (await latest() === registration.waiting && controller) offerNewEdition();
    };
    registration.addEventListener("updatefound", look);
    return look();
  }).catch(console.warn);

  // Some browsers put this question to the reader, so it waits for work, and is asked once a tab.
  function askToPersist() {
    try {
      const isWork = (key) => /^battleship(-guess)?:/.test(key);
      if (sessionStorage.battleshipAsked || !Object.keys(localStorage).some(isWork)) return;
      sessionStorage.battleshipAsked = "yes";
      navigator.storage.persist();
    } catch { /* storage is off or full */ }
  }
  for (const action of ["click", "keyup"]) addEventListener(action, askToPersist);

  const panel = document.querySelector(".keep-book");
  if (!panel) return;
  const button = panel.querySelector("button"), bar = panel.querySelector("progress");
  const say = (words) => panel.querySelector("[role=status]").textContent = words;
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);
  const AT_ONCE = 4;
  let keeping = false;

  function advance(bytes) {
    bar.value += bytes;
    bar.nextElementSibling.textContent = `${megabytes(bar.value)} of ${megabytes(bar.max)}`;
  }

  /** Show how much is kept, and give the files that are not. */
  async function survey() {
    const files = await ask("list"), missing = files.filter(({ kept }) => !kept);
    Object.assign(bar, { max: sizeOf(files), value: 0, hidden: false });
    advance(bar.max - sizeOf(missing));
    button.hidden = false;
    say(missing.length ? "" : "The whole book is kept on this device, and opens with no network.");
    return missing;
  }

  async function keepBook() {
    navigator.storage.persist().then(() => dispatchEvent(new Event("persistence")));
    await (await registered).update().catch(() => {}); // the server has only its latest edition
    const missing = await survey();
    if (missing.length) say("Keeping the book. Leave this page open.");
    let failure;
    const work = async () => {
      for (let file; !failure && (file = missing.pop());) {
        await ask("keep", root + file.name).then(
          () => advance(file.size),
          (why) => failure = why ?? "replaced",
        );
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (!(await survey()).length) return;
    const cause = failure === "QuotaExceededError"
      ? "This device has no room for the rest. Free some space"
      : "The download was cut short. Check the connection";
    say(`${cause}, and press again. What is kept so far still works.`);
  }

  button.onclick = () => {
    if (keeping) return;
    keeping = true;
    keepBook().catch(cannot).finally(() => keeping = false);
  };
  const cannot = () => say("This browser will not keep the book: its storage is off or full.");
  say("");
  survey().catch(cannot);
})();
