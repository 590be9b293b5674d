// Bullets and their trails, impacts, blasts and damage. They fade by the world's clock, so in a
// world that stands still the last shot stays to be looked at.
import { colour } from "./looks.js";
import { brief } from "./moment.js";
import { above, UP } from "./space.js";
import { Color } from "./three.module.js";

/** @typedef {import("./scene.js").Picture} Picture */
/** @typedef {import("./three.module.js").Vector3} Point */
/** @typedef {Api.HitEvent | Api.ImpactEvent | Api.ExplosionEvent} Flash */

const TRAIL_SECONDS = 0.6;
const FLASH_SECONDS = { hit: 0.9, impact: 1.5, explosion: 0.8 };
const MOST_FLASHES = 300;
const MOST_TRAIL_POINTS = 12_000;
const LEAST_BUBBLE_METRES = 0.15;
const MOST_BUBBLES = 300;

const TRACER = new Color("#ffe9b0");
const BLAST = new Color("#ffa552");
const SMOKE = { colour: new Color("#9aa3ad"), alpha: 0.3 };
const PREVIEW = colour("text");

/**
 * @param {Picture} picture
 * @param {Flash} event
 * @param {number} age From 0 to 1.
 */
function drawFlash({ painter, labels, moment: { space } }, event, age, keyed = "flash") {
  const at = space.point(event.position);
  const alpha = 1 - age;
  if (event.type === "impact") {
    const normal = space.vector(event.normal).normalize();
    painter.ring(at, normal, 0.08, 0.14 + 0.1 * age, { colour: TRACER, alpha });
  } else if (event.type === "explosion") {
    const radius = space.metres(event.radius);
    painter.bubbles.add(at, at, radius, { colour: BLAST, alpha: 0.6 * alpha });
    painter.ring(at, UP, radius * 0.98, radius, { colour: BLAST, alpha });
  } else {
    painter.dots.add(at, at, 5 * alpha, { colour: TRACER });
    labels.push({
      key: `${keyed} ${event.seq}`,
      at: above(at, 1.2 + age),
      text: `−${brief(event.damage, 1)}`,
      tone: TRACER.getStyle(),
      kind: "damage",
      rank: 6,
    });
  }
}

/**
 * @param {Api.Event} event
 * @returns {event is Flash}
 */
const isFlash = (event) => event.type in FLASH_SECONDS;

/**
 * Whether an event is a corner of its bullet's path.
 * @param {Api.Event} event
 * @returns {event is Api.BulletSpawnEvent | Api.ImpactEvent | Api.BulletEndEvent}
 */
const isCorner = (event) => ["bullet_spawn", "impact", "bullet_end"].includes(event.type);

export class Fire {
  /** @type {Map<number, {at: Point, time: number}[]>} By bullet. */
  #trails = new Map();
  /** @type {{event: Flash, time: number}[]} */
  #flashes = [];
  #last = { time: 0, ticks: 0 };

  /**
   * @param {import("./moment.js").Moment} moment
   * @param {boolean} isFirst
   */
  update({ view, space, time: now }, isFirst) {
    if (isFirst) [this.#trails, this.#flashes] = [new Map(), []];
    const ticks = view.stats.ticks - this.#last.ticks;
    const tickSeconds = isFirst || ticks < 1 ? 0 : (now - this.#last.time) / ticks;
    this.#last = { time: now, ticks: view.stats.ticks };
    /** @type {(id: number, position: number[], time: number) => void} */
    const extend = (id, position, time) => {
      const trail = this.#trails.get(id) ?? [];
      const at = space.point(position);
      if (!trail.at(-1)?.at.equals(at)) trail.push({ at, time });
      this.#trails.set(id, trail);
    };
    for (const event of view.events) {
      // What the latest tick did is fresh, however long that tick was.
      const time = Math.min(event.time + tickSeconds, now);
      if (isCorner(event)) extend(event.bullet_id, event.position, time);
      if (isFlash(event)) this.#flashes.push({ event, time });
    }
    for (const bullet of view.bullets) extend(bullet.bullet_id, bullet.position, now);

    const most = Math.max(Math.floor(MOST_TRAIL_POINTS / this.#trails.size), 2);
    for (const [id, trail] of this.#trails) {
      while (trail.length > most || now - trail[1]?.time > TRAIL_SECONDS) trail.shift();
      if (
        now - trail[trail.length - 1].time > TRAIL_SECONDS ||
        this.#trails.size > MOST_TRAIL_POINTS
      )
        this.#trails.delete(id);
    }
    this.#flashes = this.#flashes
      .filter(({ event, time }) => now - time < FLASH_SECONDS[event.type])
      .slice(-MOST_FLASHES);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const {
      painter,
      moment: { view, space, time: now },
    } = picture;
    for (const trail of this.#trails.values()) {
      for (let i = 1; i < trail.length; i++) {
        const alpha = 0.85 * (1 - (now - trail[i].time) / TRAIL_SECONDS);
        painter.lines.add(trail[i - 1].at, trail[i].at, 0.9, { colour: TRACER, alpha });
      }
    }
    let bubbles = 0;
    for (const bullet of view.bullets) {
      const [at, radius] = [space.point(bullet.position), space.metres(bullet.radius)];
      if (bullet.blocks_sight) {
        painter.clouds.add(at, at, radius, SMOKE);
        continue;
      }
      painter.dots.add(at, at, view.bullets.length > MOST_BUBBLES ? 1.8 : 3.2, { colour: TRACER });
      if (radius >= LEAST_BUBBLE_METRES && bubbles++ < MOST_BUBBLES)
        painter.bubbles.add(at, at, radius, { colour: TRACER, alpha: 0.5 });
    }
    for (const { event, time } of this.#flashes)
      drawFlash(picture, event, (now - time) / FLASH_SECONDS[event.type]);
  }
}

/**
 * A preview reports only corners. Between two, this draws the parabola that leaves the first at
 * the bullet's velocity, which is the true path under gravity alone.
 * @param {Picture} picture
 * @param {Api.Event[]} events
 */
export function drawPreview(picture, events) {
  const {
    painter,
    moment: { space },
  } = picture;
  const pieces = 12;
  /** @type {Map<number, {at: Point, velocity: Point, time: number}>} */
  const last = new Map();
  for (const event of events.filter(isCorner).slice(0, MOST_TRAIL_POINTS / pieces)) {
    const at = space.point(event.position);
    const from = last.get(event.bullet_id);
    if (from) {
      const pull = from.at.clone().addScaledVector(from.velocity, (event.time - from.time) / 2);
      const along = (/** @type {number} */ share) =>
        from.at.clone().lerp(pull, share).lerp(pull.clone().lerp(at, share), share);
      for (let i = 0; i < pieces; i++)
        painter.lines.add(along(i / pieces), along((i + 0.75) / pieces), 1.2, { colour: PREVIEW });
    }
    if (event.type === "bullet_end") continue;
    const velocity = space.vector((event.type === "impact" && event.rebound) || event.velocity);
    last.set(event.bullet_id, { at, velocity, time: event.time });
  }
  for (const event of events.filter(isFlash).slice(0, MOST_FLASHES))
    drawFlash(picture, event, 0.3, "preview");
}
