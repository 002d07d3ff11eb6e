/** A puzzle's page for a mistake of a review: as many tries as it takes, and then play against the bots. */

/** @import {Verdict} from "./puzzle.js" */
/** @import {Message} from "./sandbox.js" */
import { byId, post } from "../table/dom.js";
import { position, sandbox, showVerdict } from "./puzzle.js";

const page = byId("match");
let waiting = false;

sandbox.onMove = (move) => answer({ move: JSON.stringify(move) });
byId("give-up").onclick = () => answer({});
if (new URLSearchParams(location.search).has("answer")) answer({});

/** @param {Record<string, string>} fields With no move, the player gives up. */
async function answer(fields) {
  if (waiting) return;
  waiting = true;
  sandbox.lock(true);
  /** @type {{miss: string} | Verdict & {onward: Message} | null} */
  const told = await post(byId("verdict").dataset.url ?? "", fields);
  if (told && "onward" in told) return conclude(told);
  waiting = false;
  if (!told) return sandbox.lock(false);
  byId("task").textContent = told.miss;
  byId("task").classList.add("missed");
  sandbox.show({ ...position, version: -1 }); // by way of another version, so that nothing stays picked
  sandbox.show(position);
}

/** @param {Verdict & {onward: Message}} verdict */
function conclude(verdict) {
  const setPlaying = (/** @type {boolean} */ playing) => {
    page.classList.toggle("puzzle", !playing);
    byId("verdict").hidden = playing;
    byId("stop-playing").hidden = !playing;
  };
  byId("play-on").onclick = () => {
    setPlaying(true);
    byId("stop-playing").focus();
    sandbox.show(position, { locked: true });
    sandbox.playOn(verdict.onward);
  };
  byId("stop-playing").onclick = () => {
    setPlaying(false);
    showVerdict(verdict);
  };
  showVerdict(verdict);
}
