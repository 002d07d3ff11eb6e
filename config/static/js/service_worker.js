/** Shows the offline page when a page can't be fetched. It keeps that page and its files, and nothing else. */

/**
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 *
 * @typedef {object} WorkerScope
 * @property {{cache: string, page: string, files: string[]}} offline set by config/pwa.py
 * @property {() => Promise<void>} skipWaiting
 * @property {(name: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { cache, page, files } = worker.offline;

async function keepOfflinePage() {
  await (await caches.open(cache)).addAll([page, ...files]);
  await worker.skipWaiting();
}

async function dropOlderCaches() {
  for (const name of await caches.keys()) if (name !== cache) await caches.delete(name);
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: cache, ignoreVary: true });

/** @param {Request} request @param {string} fallback */
const fetchOr = (request, fallback) =>
  fetch(request).catch(async () => (await kept(fallback)) ?? Response.error());

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, page));
  else if (files.includes(pathname)) event.respondWith(fetchOr(request, pathname));
});
