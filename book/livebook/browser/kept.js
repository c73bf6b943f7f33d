// A page's edits and ticks in the browser's storage, one entry each, so that tabs cannot clash.
// An edit's key holds a hash of the book's cell, so an edit of an older edition is told apart.
// Readers' work lies under these keys, so their form must never change.
import { path } from "./page.js";

const EDIT = `battleship:edit:${path}:`, TICK = `battleship:tick:${path}:`;

/** @param {string} text */
const hash = (text) =>
  [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0).toString(36);

/** @type {<T>(action: () => T, otherwise: T) => T} */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise; // storage is forbidden, or full
  }
}

const read = (key) => attempt(() => localStorage.getItem(key), null);

/** Store a text, or with null remove it. False if the browser refused. */
function write(key, text) {
  return attempt(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  }, text === null);
}

/** What is kept of one cell. */
export class Kept {
  /** @param {CellFacts} facts */
  constructor({ id, source }) {
    this.key = `${EDIT}${id}:${hash(source)}`;
    this.tickKey = TICK + id;
    /** The edit as this tab last saw it, or null. */
    this.edit = read(this.key);
  }

  isTicked = () => read(this.tickKey) !== null;
  tick = () => write(this.tickKey, "done");

  /** Keep a version beside the cell's present one, to be offered to the reader. */
  setAside = (text) => write(`${this.key}~${hash(text)}`, text);

  /** Whether another tab has changed the edit, which is then taken up. */
  refresh() {
    const known = this.edit;
    this.edit = read(this.key);
    return known !== this.edit;
  }

  /** Keep an edit, or with null none. One from another tab that this never saw is set aside. */
  save(text) {
    const found = read(this.key);
    if (found !== null && found !== this.edit && !this.setAside(found)) return false;
    if (!write(this.key, text)) return false;
    this.edit = text;
    return true;
  }
}

/** The page's edits that are no cell's present one. @param {string[]} keysInUse */
export function strays(keysInUse) {
  const keys = attempt(() => Object.keys(localStorage), []).sort();
  return keys.filter((key) => key.startsWith(EDIT) && !keysInUse.includes(key)).map((key) => ({
    id: key.slice(EDIT.length).split(":")[0],
    sameEdition: keysInUse.includes(key.replace(/~\w+$/, "")),
    text: read(key),
    discard: () => write(key, null),
  }));
}

/** What the page's instruments have kept, whether or not they are awake: see their keeper.js. */
export function instrumentStates() {
  const start = `battleship:${path}#`, keys = attempt(() => Object.keys(localStorage), []).sort();
  return keys.filter((key) => key.startsWith(start)).map((key) => {
    const [place, , kind] = key.slice(start.length).split(":");
    const kept = attempt(() => JSON.parse(read(key)), null);
    return { place, kind, state: (key.endsWith(":typed") ? kept : kept?.now) ?? {} };
  });
}
