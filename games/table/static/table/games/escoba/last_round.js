/** The latest play of each seat, since a captured card never lies on the table. */

/** @import {EscobaEvent, EscobaScene} from "./types.js" */
import { cardStrip } from "../../card_face.js";
import { html } from "../../dom.js";

/** @param {EscobaScene} scene */
export function lastRound(scene) {
  const plays = scene.log.filter((event) => event.type === "play" || event.type === "opening");
  const lines = plays.slice(-scene.view.hand_sizes.length).map((event) => line(scene, event));
  return html("ol", { class: "last-plays", "aria-label": gettext("Last plays") }, ...lines);
}

/** @param {EscobaScene} scene @param {EscobaEvent} event */
function line({ nameOf, log }, event) {
  const { seat = 0, card, capture = [], escoba, escobas = escoba ? 1 : 0, auto } = event;
  return html(
    "li",
    { "data-key": log.indexOf(event) },
    html("bdi", {}, nameOf(seat)),
    auto === true && html("i", {}, gettext("(automatic)")),
    card ? cardStrip([card]) : gettext("as dealer"),
    capture.length > 0 && html("span", {}, gettext("takes")),
    capture.length > 0 && cardStrip(capture),
    escobas > 0 && html("b", { class: "swept" }, escobas > 1 ? gettext("Two escobas!") : gettext("Escoba!")),
  );
}
