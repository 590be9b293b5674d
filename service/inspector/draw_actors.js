// Actors: a hull in the team's colour, a visor and a barrel that show the aim, a name and health.
import { teamLook } from "./looks.js";
import { healthShare } from "./moment.js";
import { above, UP } from "./space.js";
import { Color, Vector3 } from "./three.module.js";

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

/**
 * @param {import("./scene.js").Picture} picture
 * @param {import("./moment.js").Actor} actor
 * @param {boolean} isChosen
 */
function drawActor({ painter, labels, moment }, actor, isChosen) {
  const { space } = moment;
  const team = teamLook(actor.team);
  const feet = space.point(actor.position);
  const [low, high, radius] = hullCapsule(actor.hull, feet, space);
  const aim = space.vector(actor.aim ?? moment.view.axes.forward).normalize();
  const facing = aim.clone().setY(0).normalize();
  if (actor.alive) {
    const eye = above(feet, space.metres(actor.hull.eye));
    const side = new Vector3().crossVectors(facing, UP).multiplyScalar(radius * 0.4);
    const visor = eye.clone().addScaledVector(facing, radius * 0.62);
    painter.capsules.add(low, high, radius, team);
    painter.capsules.add(visor.clone().sub(side), visor.add(side), radius * 0.3, DARK);
    if (actor.held)
      painter.cones.add(eye, eye.clone().addScaledVector(aim, radius + 0.5), 0.045, STEEL);
    painter.ring(feet, UP, 0, radius * 1.35, SHADOW);
  } else {
    const head = low.clone().addScaledVector(facing, low.y - high.y);
    painter.capsules.add(low, head, radius * 0.8, DEAD);
  }
  if (isChosen) painter.ring(feet, UP, radius * 1.7, radius * 2, team);
  labels.push({
    key: `actor ${actor.id}`,
    at: above(actor.alive ? high : low, radius + 0.12),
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
