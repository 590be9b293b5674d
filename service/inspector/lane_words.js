// A lane's answer in plain words.
import { spaced } from "./moment.js";
import { UP } from "./space.js";

/** @typedef {import("./moment.js").Moment} Moment */

/** @type {Record<string, string>} */
const REFUSALS = {
  dead: "The shooter is dead.",
  unknown_actor: "The shooter has left the world.",
  unknown_target: "The target has left the world.",
  target_dead: "The target is dead.",
  unreachable: "The bullet cannot reach the target.",
  no_weapon: "The shooter has no weapon.",
  no_mode: "The weapon has no such mode.",
};

/** @type {Record<string, string>} */
export const MEANINGS = {
  clear: "No friend comes near the lane within the lookahead.",
  grazing: "A friend comes within the graze margin, though not within the lane's radius.",
  blocked_by_friendly:
    "A friend comes within the lane's radius, or the shot itself would hurt one.",
  muzzle_blocked: "A friend is within the muzzle clearance, in front.",
  blocked_by_geometry: "A wall or an obstacle stands between the muzzle and the target.",
};

/** @type {Record<string, string>} What follows the shooter's name. */
const HINDRANCES = {
  no_weapon: "has no weapon",
  no_ammo: "is out of ammunition",
  cooldown: "is between shots",
  reloading: "is reloading",
  switching: "is switching weapons",
  disabled: "has firing disabled",
  emoting: "is emoting",
  feigning_death: "is feigning death",
};

/** An automatic weapon's short cooldowns would only make the verdict flicker. */
const BRIEF_SECONDS = 0.25;

/**
 * Why the shooter could not fire now, whatever the lane; empty if he could.
 * @param {Api.LaneView} lane
 */
export function hindranceWords({ not_ready: reason, ready_in: wait = Infinity }) {
  if (!reason || (reason === "cooldown" && wait < BRIEF_SECONDS)) return "";
  return HINDRANCES[reason] ?? `cannot fire (${spaced(reason)})`;
}

/** @param {{reason?: string, detail?: string}} refusal */
export const refusalWords = ({ reason = "", detail }) =>
  REFUSALS[reason] ?? `Refused: ${detail ?? spaced(reason)}.`;

/**
 * @param {Api.LaneResult} result
 * @param {Moment} moment
 * @param {number} [radius] The lane's. With it, a friend in the lane is told from one whom only the
 *   shot's dry run found.
 */
export function reasonWords(result, moment, radius = Infinity) {
  const friend = moment.name(result.blocker);
  switch (result.verdict) {
    case undefined:
      return refusalWords(result);
    case "clear":
      return "No friend is in the way.";
    case "grazing":
      return `${friend}, a friend, is too close to the line of fire.`;
    case "muzzle_blocked":
      return `${friend}, a friend, is right in front of the muzzle.`;
    case "blocked_by_geometry":
      return "The map is in the way.";
    default:
      if (result.cause === "self") return "The shot would hurt the shooter.";
      if (result.cause === "allowance") return "The shot is too involved to be checked in time.";
      return (result.closest_approach ?? Infinity) <= radius + 1e-6
        ? `${friend}, a friend, is in the line of fire.`
        : `The shot, its blast or what it spawns would hurt ${friend}, a friend.`;
  }
}

/**
 * Such as "1.20 m left"; empty if there is no sidestep.
 * @param {Api.LaneView} lane
 * @param {Moment} moment
 */
export function sidestepWords({ result: { sidestep }, path }, moment) {
  const length = sidestep ? Math.hypot(...sidestep) : 0;
  if (!sidestep || length === 0) return "";
  const { space } = moment;
  const right = space
    .point(path[path.length - 1])
    .sub(space.point(path[0]))
    .cross(UP);
  return `${moment.length(length)} ${space.vector(sidestep).dot(right) > 0 ? "right" : "left"}`;
}

/**
 * What the shooter can do about it; empty if there is nothing to say.
 * @param {Api.LaneView} lane
 * @param {Moment} moment
 */
export function adviceWords(lane, moment) {
  const { can_fire: canFire, verdict, seconds_until_fire: wait = -1 } = lane.result;
  if (canFire || !verdict) return "";
  if (verdict === "blocked_by_geometry") return "Move, or pick another target.";
  const step = sidestepWords(lane, moment);
  if (wait >= 0) return `Wait ${wait.toFixed(1)} s${step && `, or step ${step}`}.`;
  return step ? `Waiting will not help. Step ${step}.` : "Move, or pick another target.";
}
