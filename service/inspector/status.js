// The header's facts and state, and the notice that stands in for a picture.
import { byId, setText } from "./dom.js";
import { counted } from "./moment.js";

export const MOST_BULLETS = 5000;
const STILL_MS = 1500;

let lastTime = NaN;
/** @type {number | undefined} */
let stillTimer;

/**
 * @param {string} state
 * @param {string} text
 */
export function showLink(state, text) {
  clearTimeout(stillTimer);
  lastTime = NaN;
  byId("link").dataset.state = state;
  setText(byId("link"), text);
}

/** Without a title there is no notice. */
export function showNotice(title = "", text = "") {
  byId("notice").hidden = !title;
  document.body.classList.toggle("stale", Boolean(title));
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
}

/**
 * @param {import("./daemon.js").Failure} failure
 * @param {string} [world] The one that was asked for.
 */
export function showFailure({ status, message }, world) {
  const isGone = status === 404 && world !== undefined;
  showLink("lost", isGone ? "✕ No such world" : status ? "✕ Refused" : "✕ Disconnected");
  if (isGone) showNotice(`There is no world “${world}”`, "It will be shown if it comes back.");
  else if (status) showNotice("The daemon refused", `${message} (${status}). Trying again.`);
  else showNotice("The daemon does not answer", "Trying again every second.");
}

/**
 * @param {import("./moment.js").Moment} moment
 * @param {boolean} isPaused
 */
export function showFacts({ view: { world, bullets, stats }, time, unit }, isPaused) {
  const { live } = stats.bullets;
  const isCapped = bullets.length === MOST_BULLETS && live > MOST_BULLETS;
  setText(
    byId("facts"),
    [
      world.id,
      `${time.toFixed(1)} s`,
      `${world.frame} frame (${unit})`,
      world.level ? `level ${world.level}` : "no level",
      counted(live, "bullet") + (isCapped ? `, ${bullets.length.toLocaleString("en")} drawn` : ""),
    ].join("  ·  "),
  );
  if (isPaused) {
    showLink("paused", "❚❚ Paused");
  } else if (time !== lastTime) {
    showLink("live", "● Live");
    lastTime = time;
    stillTimer = setTimeout(() => {
      showLink("still", "○ Clock stands still");
      lastTime = time;
    }, STILL_MS);
  }
}
