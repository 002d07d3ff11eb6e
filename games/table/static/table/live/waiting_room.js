/** The table before the deal: who has sat down, and the link that brings the others. */

/** @import {State} from "../types.js" */
import { countdown } from "../clock.js";
import { byId, classes, html, show } from "../dom.js";
import { absence, nameOf, roles } from "../players.js";
import { fill } from "../wording.js";

export function setUpSharing() {
  const link = /** @type {HTMLInputElement} */ (byId("share-link"));
  link.onfocus = () => link.select();
  byId("share").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      byId("share-status").textContent = gettext("Link copied.");
    } catch {
      // There is no clipboard on plain HTTP, as on a club's own network.
      byId("share-status").textContent = gettext("The link is selected: copy it from the box.");
    }
  };
}

/** @param {State} state @param {number} since */
export function showWaitingRoom(state, since) {
  const open = state.status === "open";
  byId("waiting-room").hidden = !open && state.status !== "starting";
  byId("invitation").hidden = !open;
  byId("join").hidden = !open || state.seat !== null;
  byId("leave").hidden = !open || state.seat === null;

  const count = state.players.filter((player) => !player).length;
  const readyLeft = state.clock.ready_left;
  show(
    byId("waiting-for"),
    open
      ? [
          fill(ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", count), {
            count,
          }),
        ]
      : [gettext("Waiting for everyone to be ready"), " ", readyLeft !== null && countdown(since, readyLeft)],
  );
  show(
    byId("waiting-seats"),
    state.players.map((player, seat) => {
      const notes = [
        ...roles(state, seat),
        absence(state, seat),
        !open && Boolean(player?.ready) && gettext("ready"),
      ];
      return html(
        "li",
        { class: classes(!player && "free") },
        html("bdi", {}, nameOf(state, seat)),
        ...notes.map((note) => note && html("span", { class: "seat-tag" }, note)),
      );
    }),
  );
}
