// Actors: hitboxes or a hull in the team's colour, a barrel that shows the aim, a name and health.
import { teamLook } from "./looks.js";
import { healthShare } from "./moment.js";
import { extremesOf, solidOf } from "./solids.js";
import { above, UP } from "./space.js";
import { Color, Vector3 } from "./three.module.js";

/** @typedef {import("./moment.js").Actor} Actor */
/** @typedef {import("./moment.js").Moment} Moment */

const WHITE = new Color("#ffffff");
const DARK = { colour: new Color("#10151f") };
const STEEL = { colour: new Color("#d5dde9") };
const DEAD = { colour: new Color("#5b6577") };
const SHADOW = { colour: new Color("#000000"), alpha: 0.3 };

/**
 * The ends of a hull's axis, and its radius.
 * @param {Api.HullView} hull
 * @param {Vector3} feet
 * @param {import("./space.js").Space} space
 * @returns {[Vector3, Vector3, number]}
 */
export function hullCapsule(hull, feet, space) {
  const [radius, height] = [space.metres(hull.radius), space.metres(hull.height)];
  const low = Math.min(radius, height / 2);
  return [above(feet, low), above(feet, height - low), radius];
}

/** @type {(actor: Actor, moment: Moment) => Vector3} */
const aimOf = (actor, { space, view }) => space.vector(actor.aim ?? view.axes.forward).normalize();

/**
 * What a bullet would meet: his hitboxes, or else his hull. The dead lie on their backs.
 * @param {Actor} actor
 * @param {Moment} moment
 * @returns {import("./solids.js").Solid[]}
 */
export function bodyOf(actor, moment) {
  const { space } = moment;
  const { hitboxes = [] } = actor.hull;
  if (actor.alive && hitboxes.length > 0) return hitboxes.map((shape) => solidOf(shape, space));
  const [a, b, radius] = hullCapsule(actor.hull, space.point(actor.position), space);
  if (actor.alive) return [{ a, b, radius }];
  const facing = aimOf(actor, moment).setY(0).normalize();
  return [{ a, b: a.clone().addScaledVector(facing, a.y - b.y), radius: radius * 0.8 }];
}

/**
 * Where a body's label goes.
 * @param {Vector3} feet
 * @param {import("./solids.js").Solid[]} body
 */
export const overhead = (feet, body) =>
  feet.clone().setY(Math.max(...body.flatMap(extremesOf).map(({ y }) => y)) + 0.12);

/**
 * Neighbouring hitboxes differ in shade, and a head is the lightest.
 * @param {Color} colour
 * @param {string | undefined} zone
 * @param {number} index
 */
const shaded = (colour, zone, index) =>
  zone === "head"
    ? colour.clone().lerp(WHITE, 0.45)
    : colour.clone().multiplyScalar(1 - 0.16 * (index % 3));

/**
 * @param {import("./scene.js").Picture} picture
 * @param {Actor} actor
 * @param {boolean} isChosen
 */
function drawActor({ painter, labels, moment }, actor, isChosen) {
  const { space } = moment;
  const team = teamLook(actor.team);
  const feet = space.point(actor.position);
  const radius = space.metres(actor.hull.radius);
  const { hitboxes = [] } = actor.hull;
  const body = bodyOf(actor, moment);
  for (const [i, solid] of body.entries())
    painter.solid(
      solid,
      actor.alive ? { colour: shaded(team.colour, hitboxes[i]?.zone, i) } : DEAD,
    );
  if (actor.alive) {
    const aim = aimOf(actor, moment);
    const facing = aim.clone().setY(0).normalize();
    const eye = above(feet, space.metres(actor.hull.eye));
    const side = new Vector3().crossVectors(facing, UP).multiplyScalar(radius * 0.4);
    const visor = eye.clone().addScaledVector(facing, radius * 0.62);
    if (hitboxes.length === 0)
      painter.capsules.add(visor.clone().sub(side), visor.add(side), radius * 0.3, DARK);
    if (actor.held)
      painter.cones.add(eye, eye.clone().addScaledVector(aim, radius + 0.5), 0.045, STEEL);
    painter.ring(feet, UP, 0, radius * 1.35, SHADOW);
  }
  if (isChosen) painter.ring(feet, UP, radius * 1.7, radius * 2, team);
  labels.push({
    key: `actor ${actor.id}`,
    actor: actor.id,
    at: overhead(feet, body),
    text: `${actor.alive ? team.glyph : "†"} ${moment.name(actor.id)}`,
    tone: team.css,
    kind: isChosen ? "actor chosen" : "actor",
    rank: isChosen ? 0 : 3,
    share: healthShare(actor),
  });
}

/**
 * @param {import("./scene.js").Picture} picture
 * @param {(number | undefined)[]} chosen Those who take part in the chosen shot.
 */
export function drawActors(picture, chosen) {
  for (const actor of picture.moment.actors.values())
    drawActor(picture, actor, chosen.includes(actor.id));
}
