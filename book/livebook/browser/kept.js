// A page's edits and ticks in the browser's storage, one entry each, so that tabs cannot clash.
// An edit's key holds a hash of the book's cell, so an edit of an older edition is told apart.
import { path } from "./page.js";

const EDIT = `battleship:edit:${path}:`, TICK = `battleship:tick:${path}:`;
const hash = (text) =>
  [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0).toString(36);

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise; // storage is forbidden, or full
  }
}

const read = (key) => attempt(() => localStorage.getItem(key), null);

// False if the browser refused.
function write(key, text) {
  return attempt(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  }, text === null);
}

export class Kept {
  #key;
  #tick;
  #known;

  constructor({ id, source }) {
    this.#key = `${EDIT}${id}:${hash(source)}`;
    this.#tick = TICK + id;
    this.#known = read(this.#key);
  }

  get key() {
    return this.#key;
  }
  get edit() {
    return this.#known;
  }
  get ticked() {
    return read(this.#tick) !== null;
  }

  tick() {
    return write(this.#tick, "done");
  }

  // Whether another tab has changed the edit, which is then taken up.
  refresh() {
    const known = this.#known;
    this.#known = read(this.#key);
    return known !== this.#known;
  }

  // Keep an edit, or with null none. One from another tab that this one never saw is set aside.
  save(text) {
    const found = read(this.#key);
    if (found !== null && found !== this.#known && !this.setAside(found)) return false;
    if (!write(this.#key, text)) return false;
    this.#known = text;
    return true;
  }

  setAside(text) {
    return write(`${this.#key}~${hash(text)}`, text);
  }
}

// The page's edits that are no cell's present one.
export function strays(keysInUse) {
  const keys = attempt(() => Object.keys(localStorage), []).filter((key) =>
    key.startsWith(EDIT) && !keysInUse.includes(key)
  );
  return keys.sort().map((key) => ({
    id: key.slice(EDIT.length).split(":")[0],
    sameEdition: keysInUse.includes(key.replace(/~\w+$/, "")),
    text: read(key),
    discard: () => write(key, null),
  }));
}
