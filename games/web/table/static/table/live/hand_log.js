/** Gathers the events that states bring into the logs of this hand and the one before. */

/** @import {LogEntry} from "../types.js" */
/** @typedef {{log: LogEntry[], previousLog: LogEntry[]}} Logs */

/** @type {Logs} */
export const NO_LOGS = { log: [], previousLog: [] };

/** @param {Logs} logs @param {LogEntry[]} events @returns {Logs} */
export function extended({ log, previousLog }, events) {
  const all = [...log, ...events];
  const start = all.map((event) => event.type).lastIndexOf("hand");
  return start > 0 ? { log: all.slice(start), previousLog: all.slice(0, start) } : { log: all, previousLog };
}
