/** The latest play of each seat, since a captured card never lies on the table. */

/** @import {EscobaEvent, EscobaScene} from "./types.js" */
import { cardStrip } from "../../table/card_face.js";
import { classes, html } from "../../table/dom.js";
import { wrappingName } from "../../table/seats.js";
import { cardValue } from "./choice.js";
import { cheerFor } from "./commentary.js";

/** @param {EscobaScene} scene */
export function lastRound(scene) {
  const plays = scene.log.filter((event) => event.type === "play" || event.type === "opening");
  const lines = plays.slice(-scene.view.hand_sizes.length).map((event) => line(scene, event));
  const attributes = {
    class: classes("last-plays", scene.view.hand_sizes.length > 2 && "two-rows"),
    "aria-label": gettext("Last plays"),
  };
  return html("ol", attributes, ...lines);
}

/** @param {EscobaScene} scene @param {EscobaEvent} event */
function line({ nameOf, log }, event) {
  const { seat = 0, card, capture = [], auto } = event;
  const cheer = cheerFor(event);
  return html(
    "li",
    { "data-key": log.indexOf(event) },
    html(
      "span",
      { class: "who" },
      wrappingName(nameOf(seat)),
      auto === true && html("i", {}, gettext("(automatic)")),
      cheer && html("b", {}, cheer),
    ),
    card ? cardStrip([card], cardValue) : html("span", { class: "visually-hidden" }, gettext("as dealer")),
    capture.length > 0 && html("span", { class: "takes", role: "img", "aria-label": gettext("takes") }, "+"),
    capture.length > 0 && cardStrip(capture, cardValue),
  );
}
