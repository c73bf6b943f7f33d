// Saves all that this copy of the book keeps in localStorage as one file, and merges such a file in.
// It only moves text: what runs, and when, is for the pages that read it.
(() => {
  const FORMAT = "battleship work", VERSION = 1, MOST_BYTES = 30e6;
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const root = new URL("../..", src).pathname;
  // A key is a kind, then a page's path. In a file, the path starts at the book and not the host.
  const PLACED = /^(battleship(?:-[a-z]+)?:(?:[a-z-]+:)?)(\/.*)$/s;
  const PAGE = /^\/(book|notebooks|slides)\/(?!(book|notebooks|slides)\/)/;
  const FIRST_EDITION = /^battleship:(game|(advisor|code):\w+)(~\w+)?$/; // whose keys name no page
  const INSTRUMENT = /^battleship:\/[^~]*$/, GUESS = /^battleship-guess:/, OR = ", or ";

  class Refusal extends Error {}
  const hash = (text) =>
    [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0).toString(36);
  const checkOf = (work) => hash(JSON.stringify(Object.entries(work).sort()));
  const isTexts = (found) =>
    found?.constructor === Object && Object.values(found).every((text) => typeof text === "string");
  const things = (count) => `${count} ${count === 1 ? "piece" : "pieces"} of work`;

  function parsed(text) {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  /** A key of the book at one path, for the book at another. Null if it is not that book's. */
  function moved(key, from, to) {
    if (FIRST_EDITION.test(key)) return key;
    const [, kind, path] = PLACED.exec(key) ?? [];
    const page = path?.startsWith(from) ? path.slice(from.length) : "";
    return PAGE.test(`/${page}`) ? kind + to + page : null;
  }

  function save() {
    const entries = Object.entries(localStorage).map((
      [key, text],
    ) => [moved(key, root, "/"), text]);
    const work = Object.fromEntries(entries.filter(([key]) => key).sort());
    const count = Object.keys(work).length;
    if (!count) return "There is no work in this browser to save yet.";
    const file = { format: FORMAT, version: VERSION, check: checkOf(work), work };
    const blob = new Blob([JSON.stringify(file, null, 1)], { type: "application/json" });
    const download = `battleship-work-${new Date().toLocaleDateString("sv")}.json`;
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download }).click();
    return `Your downloads now have ${download}, with ${things(count)}.`;
  }

  /** The keys and texts in a file. @param {File} file */
  async function read(file) {
    if (file.size > MOST_BYTES) throw new Refusal("is too large to be a file of work");
    const text = await file.text().catch(() => Promise.reject(new Refusal("cannot be read")));
    const { format, version, check, work } = parsed(text) ?? {};
    if (format !== FORMAT && !text.includes(`"${FORMAT}"`)) {
      throw new Refusal("is not a file that “Save my work” made");
    }
    if (version > VERSION) throw new Refusal("is from a later edition of the book");
    const whole = version === VERSION && isTexts(work) && check === checkOf(work);
    if (!whole || !Object.keys(work).every((key) => moved(key, "/", root))) {
      throw new Refusal("is damaged, or was changed after it was saved");
    }
    return Object.entries(work).map(([key, text]) => [moved(key, "/", root), text]);
  }

  /** An instrument's states, the present one last, if its record is one that we know. */
  function statesIn(text) {
    const { version, now, earlier } = parsed(text) ?? {};
    const states = version === 1 && Array.isArray(earlier) && [...earlier, now];
    return states && states.every(isTexts) && states.map((state) => JSON.stringify(state));
  }

  /** The file's state shows, unless this browser has been there already. Undo leads to the other. */
  function joinedRecord(ours, theirs) {
    const [front, back] = ours.includes(theirs.at(-1)) ? [ours, theirs] : [theirs, ours];
    const unseen = (states) => states.filter((state) => !front.includes(state));
    const [older, last] = [unseen(back.slice(0, -1)), unseen(back.slice(-1))];
    if (front === ours && !older.length && !last.length) return null;
    const earlier = [...older, ...front.slice(0, -1), ...last];
    return `{"version": 1, "now": ${front.at(-1)}, "earlier": [${earlier}]}`;
  }

  /** What is typed in an instrument's boxes and not yet taken up, by their labels. */
  function joinedTyping(ours, theirs) {
    for (const [label, text] of Object.entries(theirs)) {
      const own = ours[label] ?? "";
      if (!own.includes(text)) ours[label] = text.includes(own) ? text : `${own}\n${text}`;
    }
    return JSON.stringify(ours);
  }

  /** The key and text to store so that neither version is lost. No text if ours has it all. */
  function merged(key, ours, theirs) {
    if (ours === null || ours === theirs) return [key, theirs];
    if (INSTRUMENT.test(key) && statesIn(ours) && statesIn(theirs)) {
      return [key, joinedRecord(statesIn(ours), statesIn(theirs))];
    }
    if (GUESS.test(key)) return [key, [...new Set(`${ours}${OR}${theirs}`.split(OR))].join(OR)];
    if (key.endsWith(":latest")) return [key, theirs]; // which only points to a record
    if (key.endsWith(":typed") && [ours, theirs].map(parsed).every(isTexts)) {
      return [key, joinedTyping(parsed(ours), parsed(theirs))];
    }
    return [`${key}~${hash(theirs)}`, theirs]; // where a cell looks for another version to offer
  }

  async function open(file) {
    const entries = await read(file), before = [];
    const ending = location.pathname.endsWith(".html") ? ".html#" : "#"; // as this host spells it
    let differing = 0;
    try {
      for (const [found, theirs] of entries) {
        const place = GUESS.test(found) ? found.replace(/(?<!\/)(\.html)?#/, ending) : found;
        const ours = localStorage.getItem(place), [key, text] = merged(place, ours, theirs);
        const old = localStorage.getItem(key);
        if (text === null || text === old) continue;
        localStorage.setItem(key, text);
        before.unshift([key, old]);
        if (ours !== null) differing++;
      }
    } catch (error) {
      for (const [key, old] of before) {
        if (old === null) localStorage.removeItem(key);
        else localStorage.setItem(key, old);
      }
      if (error.name !== "QuotaExceededError") throw error;
      throw new Refusal("does not fit in what this browser lets the site keep");
    }
    if (!before.length) return `This browser already has all that is in ${file.name}.`;
    const both = differing ? ` ${differing} differed from this browser’s, and both are kept.` : "";
    return `Added ${things(before.length)} from ${file.name}.${both}`;
  }

  const panel = document.querySelector(".move-work"), chooser = panel.querySelector("input");
  const [saveButton, openButton] = panel.querySelectorAll("button");
  const say = (words) => panel.querySelector("[role=status]").textContent = words;

  async function act(action, file) {
    try {
      say(await action(file));
      askToKeep();
    } catch (error) {
      const known = error instanceof Refusal;
      say(
        known
          ? `${file.name} ${error.message}. Nothing has changed.`
          : "This browser’s storage is off, so it holds no work and can take none.",
      );
    }
  }

  const askToKeep = () => navigator.storage?.persist().then(showPromise);
  async function showPromise() {
    document.querySelector(".storage-promise").textContent = await navigator.storage?.persisted()
      ? "This browser has agreed not to clear the book’s storage to make room."
      : "This browser has not agreed to keep the book’s storage, and may clear it to make room.";
  }

  saveButton.onclick = () => act(save);
  openButton.onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files.length) await act(open, chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  };
  saveButton.hidden = openButton.hidden = false;
  say("");
  addEventListener("persistence", showPromise);
  showPromise();
})();
