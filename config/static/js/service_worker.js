/**
 * Shows what the site pushes, and the offline page when a page can't be fetched.
 * It keeps that page and its files, and nothing else.
 */

/**
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {{json: () => Push}} data
 * @property {Notification} notification
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 *
 * @typedef {{text: string, url: string, link: string, about: string, language: string, badge: number}} Push
 * @typedef {{url: string, focus: () => Promise<unknown>}} Tab
 *
 * @typedef {object} WorkerScope
 * @property {{cache: string, page: string, files: string[]}} offline set by config/pwa.py
 * @property {{title: string, icon: string, device: string}} pushes likewise
 * @property {ServiceWorkerRegistration} registration
 * @property {{matchAll: (which: object) => Promise<Tab[]>, openWindow: (url: string) => Promise<unknown>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(name: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { cache, page, files } = worker.offline;
const { title, icon, device } = worker.pushes;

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

/** A newer one about the same thing takes the place of the older. @param {Push} push */
async function show({ text, url, link, about, language, badge }) {
  const options = { body: text, tag: about, renotify: true, lang: language, icon, data: { url, link } };
  await worker.registration.showNotification(title, options);
  await navigator.setAppBadge?.(badge).catch(() => {}); // only an installed app has one
}

/** @param {Notification} notification */
async function openItsPage(notification) {
  notification.close();
  const { url, link } = notification.data;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === new URL(url, location.origin).href);
  // The link marks it read, and leads on to the page.
  if (tab) await Promise.all([fetch(link, { redirect: "manual" }), tab.focus()]);
  else await worker.clients.openWindow(link);
}

/** The browser has dropped its push address, so the site needs the next one. */
async function renewSubscription() {
  const { key, token } = await (await fetch(device)).json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint = "", keys } = (await worker.registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token });
  await fetch(`${device}renew/`, { method: "POST", body });
}

worker.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
worker.addEventListener("notificationclick", (event) => event.waitUntil(openItsPage(event.notification)));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));
worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, page));
  else if (files.includes(pathname)) event.respondWith(fetchOr(request, pathname));
});
