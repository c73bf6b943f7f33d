// Keeps the files of one edition, and serves them with or without a network. The build puts Workbox
// and `FILES`, the hash and size of each file by its name, in front of this script.
//
// A file is kept under its hash, and only if it has that hash. So editions share what is unchanged,
// and neither a cut download nor a later edition can touch what this one serves.
const worker = /** @type {Untyped} */ (self), { registration } = worker;
const ROOT = registration.scope, cacheName = `battleship:${ROOT}`;
const LIVE = /^_static\/live\/[0-9a-f]{12}\//;
const NOT_KEPT = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Not kept</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<main style="font: 1.1rem/1.6 system-ui; margin: 3rem auto; max-width: 34rem; padding: 1rem">
<h1>This page is not kept on this device</h1><p>The book’s site cannot be reached. The pages that
you have opened before still work, and your work is safe.</p><p>When you are connected, open
<b>Your work</b> at the top of any page, and press <b>Keep the whole book</b>.</p>
<button onclick="history.back()" style="font: inherit; padding: 0.5rem 1rem">Go back</button></main>`;

/** A file's name in every edition, though the folder of the live files changes. */
const lasting = (name) => name.replace(LIVE, "_static/live/*/");
const NAMES = new Map(Object.keys(FILES).map((name) => [lasting(name), name]));
const namedByHash = (name) => LIVE.test(name) || name.startsWith("_images/");
const pathOf = (address) => decodeURI(address.split(/[?#]/)[0].slice(ROOT.length));
const keyOf = (file) => `${ROOT}?file=${file[0]}`;
const kept = (name) => caches.match(keyOf(FILES[name]), { cacheName, ignoreVary: true });

/** The file of this edition at an address, if any. A host may let `.html` be left off. */
function nameOf(address) {
  const path = address.startsWith(ROOT) ? pathOf(address) : "..";
  return [path, `${path}.html`, `${path}index.html`].find((name) => Object.hasOwn(FILES, name));
}

async function keptKeys() {
  return new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
}

/** @param {BufferSource} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const isOurs = async ({ request, response }) =>
  await hashOf(await response.clone().arrayBuffer()) === FILES[nameOf(request.url)][0];

const strategy = new workbox.strategies.CacheFirst({
  cacheName,
  matchOptions: { ignoreVary: true },
  plugins: [{
    cacheKeyWillBeUsed: ({ request }) => keyOf(FILES[nameOf(request.url)]),
    // A module finds its neighbours by its response's address, which may be an older edition's.
    // WebAssembly's compiled code is kept only for a response that is left untouched.
    cachedResponseWillBeUsed: ({ cachedResponse: found, state }) =>
      found && (found.redirected || found.url !== state.address)
        ? new Response(found.body, found)
        : found,
    handlerWillStart: ({ request, state }) => void (state.address = request.url),
    // The browser's own cache may hold an older edition's file of the same name.
    requestWillFetch: ({ request }) =>
      request.cache === "default" && !namedByHash(nameOf(request.url))
        ? new Request(request, { cache: "no-cache" })
        : request,
    async fetchDidSucceed({ request, response }) {
      if (!response.ok || namedByHash(nameOf(request.url))) return response;
      if (await isOurs({ request, response })) return response;
      throw new Error(`${request.url} is of another edition`);
    },
    cacheWillUpdate: async ({ response, state }) =>
      response.ok && await isOurs({ request: { url: state.address }, response }) ? response : null,
  }],
});

const storing = new Map(); // for each file that a page has asked for, the end of its download

/** Keep a file. What a page has just loaded comes from the browser's cache, and not over the line. */
async function keep(address, event) {
  const name = nameOf(address);
  await storing.get(name);
  for (const cache of /** @type {RequestCache[]} */ (["force-cache", "reload"])) {
    if (await kept(name)) return;
    const request = new Request(address, { cache });
    await Promise.all(strategy.handleAll({ event, request })).catch((error) => {
      if (error.name === "QuotaExceededError") throw error;
    });
  }
  if (!await kept(name)) throw new Error(`${name} did not download`);
}

/** A page that is not of this edition is left to the server, and so is all that it asks for. */
async function isStranger({ referrer, mode }) {
  if (mode === "navigate" || !referrer.startsWith(ROOT)) return false;
  const name = nameOf(referrer);
  return !name || (name.endsWith(".html") && !await kept(name));
}

async function choose({ event, request }) {
  const name = nameOf(request.url), opening = request.mode === "navigate";
  if (!name || await isStranger(request)) return fetch(request);
  // Search reads pages without their pictures and scripts, which is no visit.
  if (!opening && name.endsWith(".html")) return await kept(name) ?? fetch(request);
  // On one's own computer, the same port may serve something else tomorrow.
  if (name === "index.html" && /^(localhost|127\.0\.0\.1)$/.test(location.hostname)) {
    return fetch(request).catch(() => strategy.handle({ event, request }));
  }
  const [response, stored] = strategy.handleAll({ event, request });
  storing.set(name, stored.catch(() => {})); // with no room, the file is still served
  if (opening) await Promise.allSettled([response, stored]);
  return response;
}

/** A tab reuses what it remembers without asking, which could be another edition's file. */
async function respond(asked) {
  const response = await choose(asked), name = nameOf(asked.request.url);
  if (!response.ok || asked.request.mode === "navigate" || namedByHash(name)) return response;
  const copy = new Response(response.body, response);
  copy.headers.set("Cache-Control", "no-store");
  return copy;
}

/** @param {{request: Request}} failed */
async function makeDo({ request }) {
  if (request.mode === "navigate") {
    const headers = { "Content-Type": "text/html" };
    return fetch(request).catch(() => new Response(NOT_KEPT, { status: 503, headers }));
  }
  const lightTwin = nameOf(request.url.replace("/_images/dark/", "/_images/"));
  return (lightTwin && await kept(lightTwin)) || Response.error();
}

workbox.routing.registerRoute(
  ({ request }) => request.mode === "navigate" || nameOf(request.url),
  respond,
);
workbox.routing.setCatchHandler(makeDo);

const listKey = async () =>
  `${ROOT}?edition=${await hashOf(new TextEncoder().encode(JSON.stringify(FILES)))}`;

/** Fetch this edition of all that is kept of earlier ones. If any of it fails, they stay in use. */
async function renew(event) {
  const cache = await caches.open(cacheName), keys = await keptKeys();
  for (const key of [...keys].filter((key) => key.includes("?edition="))) {
    const files = Object.entries(await (await cache.match(key)).json());
    const held = new Map(files.map(([name, file]) => [lasting(name), keys.has(keyOf(file))]));
    const whole = [...held.values()].every(Boolean);
    for (const [lastingName, name] of NAMES) {
      // A kept page may now need a script or a figure that is new.
      const wanted = whole || (held.get(lastingName) ?? /^_(static|images)\//.test(name));
      if (wanted) await keep(ROOT + name, event);
    }
  }
  await cache.put(await listKey(), new Response(JSON.stringify(FILES)));
}

async function dropOtherEditions() {
  const cache = await caches.open(cacheName);
  const ours = new Set([await listKey(), ...Object.values(FILES).map(keyOf)]);
  for (const key of await keptKeys()) {
    if (registration.installing || registration.waiting) return; // a still later one needs its own
    if (!ours.has(key)) await cache.delete(key);
  }
}

/** What offline.js may ask. */
const ANSWERS = {
  async keep(address, event) {
    const name = address.startsWith(ROOT) && NAMES.get(lasting(pathOf(address)));
    if (nameOf(address) || name) await keep(nameOf(address) ? address : ROOT + name, event);
  },
  async list() {
    const keys = await keptKeys();
    const facts = ([name, file]) => ({ name, size: file[1], kept: keys.has(keyOf(file)) });
    return Object.entries(FILES).map(facts);
  },
  async takeOver(onlyIfAlone) {
    const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
    const alone = tabs.filter(({ url }) => url.startsWith(ROOT)).length === 1;
    if (alone || !onlyIfAlone) worker.skipWaiting();
  },
};

worker.addEventListener("install", (event) => event.waitUntil(renew(event)));
worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.clients.claim().then(dropOtherEditions));
});
worker.addEventListener("message", (event) => {
  const { data: [question, detail], ports: [port] } = event;
  event.waitUntil(
    ANSWERS[question](detail, event).then(
      (value) => port.postMessage({ value }),
      (error) => port.postMessage({ error: error.name }),
    ),
  );
});
