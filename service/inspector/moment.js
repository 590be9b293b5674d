// One view of a world, with the look-ups that every part of the page needs.

/** @typedef {Api.Actor & {hull: Api.HullView}} Actor */

/**
 * A number to a few places, without trailing zeros.
 * @param {number} value
 */
export const brief = (value, places = 2) => String(Number(value.toFixed(places)));

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Actor} actor */
export const healthShare = (actor) =>
  Math.min(Math.max(actor.health / (actor.max_health ?? 100), 0), 1);

/** @type {Record<number, string>} */
const UNITS = { 1: "m", 100: "cm" };

export class Moment {
  /**
   * @param {Api.ViewReply} view
   * @param {import("./space.js").Space} space
   * @param {import("./obstacles.js").Obstacles} obstacles
   */
  constructor(view, space, obstacles) {
    this.obstacles = obstacles;
    this.view = view;
    this.space = space;
    this.time = view.world.time;
    this.unit = UNITS[space.perMetre] ?? "units";
    /** @type {Map<number | undefined, Actor>} */
    this.actors = new Map(
      view.world.actors.map((actor, i) => [actor.id, { ...actor, hull: view.hulls[i] }]),
    );
  }

  /** @param {number | undefined} id */
  name(id) {
    return id === undefined ? "Nobody" : this.actors.get(id)?.name || `Actor ${id}`;
  }

  /** @param {number} length In the world's unit. */
  length(length) {
    return `${length.toFixed(this.space.perMetre === 1 ? 2 : 0)} ${this.unit}`;
  }
}
