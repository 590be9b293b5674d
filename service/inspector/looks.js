// How verdicts and teams are told apart: by a sign and a pattern as well as by colour.
import { Color } from "./three.module.js";

/** Patterns on glass. painter.js draws them. */
export const PATTERN = { plain: 0, rings: 1, stripes: 2, checks: 3, lines: 4, ghost: 5 };

const style = getComputedStyle(document.documentElement);

/** @param {string} name A colour of layout.css. */
export const colour = (name) => new Color(style.getPropertyValue(`--${name}`).trim());

/**
 * @param {Api.Verdict} id
 * @param {string} glyph
 * @param {string} name
 * @param {number} pattern
 */
const verdict = (id, glyph, name, pattern) => ({ id, glyph, name, pattern, colour: colour(id) });

export const VERDICTS = [
  verdict("clear", "✓", "Clear", PATTERN.plain),
  verdict("grazing", "!", "Grazing", PATTERN.rings),
  verdict("blocked_by_friendly", "✕", "Blocked by a friend", PATTERN.stripes),
  verdict("muzzle_blocked", "⊘", "Muzzle blocked", PATTERN.lines),
  verdict("blocked_by_geometry", "▦", "Blocked by the map", PATTERN.checks),
];
const NO_VERDICT = {
  id: "none",
  glyph: "?",
  name: "No verdict",
  pattern: PATTERN.plain,
  colour: colour("muted"),
};

/** @param {Api.LaneResult | undefined} result */
export const verdictLook = (result) =>
  VERDICTS.find(({ id }) => id === result?.verdict) ?? NO_VERDICT;

/**
 * @param {string} glyph
 * @param {string} css
 */
const team = (glyph, css) => ({ glyph, css, colour: new Color(css) });

const TEAMS = [
  team("★", "#e8d9b0"),
  team("●", "#5aa9ff"),
  team("▲", "#e58bf0"),
  team("■", "#56dbe6"),
  team("◆", "#c9a27a"),
  team("▼", "#9d95ff"),
];
const NO_TEAM = team("○", "#c5cedb");

/** @param {number | undefined} id */
export const teamLook = (id) => (id === undefined ? NO_TEAM : TEAMS[Math.abs(id) % TEAMS.length]);
