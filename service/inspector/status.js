// The header's facts and state, and the notice that stands in for a picture.
import { byId, setText } from "./dom.js";
import { counted } from "./moment.js";

export const MOST_BULLETS = 5000;
const STILL_MS = 1500;

/** The world's time when it last moved, and the page's. */
let lastMove = { time: NaN, at: 0 };

/**
 * @param {string} state
 * @param {string} text
 */
export function showLink(state, text) {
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
  lastMove.time = NaN;
  const isGone = status === 404 && world !== undefined;
  showLink("lost", isGone ? "✕ No such world" : status ? "✕ Refused" : "✕ Disconnected");
  if (isGone) showNotice(`There is no world “${world}”`, "It will be shown if it comes back.");
  else if (status) showNotice("The daemon refused", `${message} (${status}). Trying again.`);
  else showNotice("The daemon does not answer", "Trying again every second.");
}

/** @param {import("./moment.js").Moment} moment */
export function showFacts({ view: { world, bullets, stats }, time, unit }) {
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
}

/**
 * Only an answer can show that the clock stands still, so call this on each.
 * @param {number} time The world's.
 * @param {boolean} isPaused
 */
export function showPulse(time, isPaused) {
  if (time !== lastMove.time) lastMove = { time, at: performance.now() };
  if (isPaused) showLink("paused", "❚❚ Paused");
  else if (performance.now() - lastMove.at < STILL_MS) showLink("live", "● Live");
  else showLink("still", "○ Clock stands still");
}
