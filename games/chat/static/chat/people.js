/** The list of people, from which each can be muted, blocked or reported. */

/** @import {Sheet} from "./sheet.js" */
/** @import {Log, Person, Send} from "./types.js" */
import { button, byId, html, show } from "../table/dom.js";
import { fill } from "../table/wording.js";
import { isMuted, toggleMuted } from "./memory.js";

/** @param {{send: Send, sheet: Sheet, reported: Set<number>, redraw: () => void}} chat @returns {(log: Log) => void} */
export function setUpPeople({ send, sheet, reported, redraw }) {
  const form = /** @type {HTMLFormElement} */ (byId("chat-report"));
  const muteAll = /** @type {HTMLInputElement} */ (byId("chat-mute-all"));
  muteAll.onchange = () => mute("everyone");

  /** @param {number | "everyone"} who */
  function mute(who) {
    toggleMuted(who);
    redraw();
  }

  /** @param {Person} person */
  function startReport({ user, name }) {
    form.reset();
    form.onsubmit = (event) => {
      event.preventDefault();
      send({ type: "report", user, ...Object.fromEntries(new FormData(form)) });
    };
    byId("chat-report-title").textContent = fill(gettext("Why are you reporting %(name)s?"), { name });
    sheet.turnTo("report");
  }

  /** @param {Person} person @param {boolean} loggedIn */
  function row(person, loggedIn) {
    const { user, name, blocked } = person;
    /** @param {string} label @param {() => void} onPress */
    const action = (label, onPress) =>
      button({ class: "button", "data-once": true, "aria-label": `${label}: ${name}` }, onPress, label);
    return html(
      "li",
      { "data-key": user },
      html("b", {}, html("bdi", {}, name)),
      blocked && html("span", { class: "badge" }, gettext("on your block list")),
      html(
        "div",
        { class: "actions" },
        action(isMuted(user) ? gettext("Unmute") : gettext("Mute"), () => mute(user)),
        loggedIn &&
          action(blocked ? gettext("Unblock") : gettext("Block"), () =>
            send({ type: blocked ? "unblock" : "block", user }),
          ),
        loggedIn &&
          action(reported.has(user) ? gettext("Add to the report") : gettext("Report"), () =>
            startReport(person),
          ),
      ),
    );
  }

  return ({ people, user }) => {
    muteAll.checked = isMuted("everyone");
    const rows = people.map((person) => row(person, user !== null));
    const nobody = html("li", { class: "muted" }, gettext("Nobody else is here yet."));
    show(byId("chat-people"), rows.length ? rows : [nobody]);
  };
}
