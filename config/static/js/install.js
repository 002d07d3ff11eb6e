/** Registers the service worker. Where a browser refuses one (plain HTTP), only the offline page is lost. */

navigator.serviceWorker?.register(document.currentScript?.dataset.worker ?? "").catch(() => {});
