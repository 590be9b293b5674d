// Text over the 3D view. Where labels would overlap, the lower rank wins, and then the nearer.
import { byId, el, setText, syncChildren } from "./dom.js";

const MOST_LABELS = 36;
const LIFT_PIXELS = 7; // So that from straight above it does not cover what it names.
const HANG_PIXELS = 45;
const MOST_TRIED = 400;

/**
 * @typedef {object} Label
 * @property {string} key
 * @property {import("./three.module.js").Vector3} at Where the middle of its lower edge goes.
 * @property {import("./three.module.js").Vector3} [under] With this it hangs below both instead.
 * @property {string} text
 * @property {string} tone A CSS colour.
 * @property {number} rank The lowest is placed first.
 * @property {string} [kind] Classes of scene.css.
 * @property {number} [share] How full its bar is.
 * @property {number} [actor] Whom a click on it picks.
 */

/** @typedef {{label: Label, x: number, y: number, width: number, height: number}} Placed */

/**
 * Sizes are estimated, because measuring would lay the page out again for every label.
 * @param {Label} label
 * @param {{x: number, y: number}} point
 * @returns {Placed}
 */
function place(label, { x, y }) {
  const scale = label.kind?.includes("chosen") ? 1.25 : 1;
  const width = Math.min(12 + 6 * scale * label.text.length, 190);
  return { label, x, y: y - LIFT_PIXELS, width, height: 19 * scale };
}

/**
 * @param {Placed} a
 * @param {Placed} b
 */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && a.y - a.height < b.y && b.y - b.height < a.y;

/**
 * @param {Label[]} labels
 * @param {import("./stage.js").Stage} stage
 */
export function showLabels(labels, stage) {
  /** @type {Placed[]} */
  const placed = [];
  const away = (/** @type {Placed} */ { label }) => label.at.distanceTo(stage.camera.position);
  const inSight = labels.flatMap((label) => {
    const point = stage.project(label.at);
    const other = label.under && stage.project(label.under);
    const lower = point && other && (other.y > point.y ? other : point);
    return point ? [place(label, lower ? lower.setY(lower.y + HANG_PIXELS) : point)] : [];
  });
  for (const next of inSight
    .sort((a, b) => a.label.rank - b.label.rank || away(a) - away(b))
    .slice(0, MOST_TRIED)) {
    const below = placed.find((other) => overlap(next, other));
    if (below && next.label.kind) next.y = below.y - below.height - 2;
    if (placed.length < MOST_LABELS && !placed.some((other) => overlap(next, other)))
      placed.push(next);
  }
  syncChildren(
    byId("labels"),
    placed,
    ({ label }) => label.key,
    ({ label }) => {
      const element = el("div");
      if (label.actor) element.dataset.actor = String(label.actor);
      return element;
    },
    (element, { label, x, y }) => {
      setText(element, label.text);
      element.className = `label ${label.kind ?? ""}`;
      element.style.translate = `${x.toFixed()}px ${y.toFixed()}px`;
      element.style.setProperty("--tone", label.tone);
      element.style.setProperty("--share", `${100 * (label.share ?? 0)}%`);
    },
  );
}
