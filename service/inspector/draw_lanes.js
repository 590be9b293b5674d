// Lanes: a tube in the verdict's colour and pattern, a ghost where each friend will be, and an
// arrow for the sidestep.
import { hullCapsule } from "./draw_actors.js";
import { LANE_SECONDS } from "./lane_board.js";
import { sidestepWords } from "./lane_words.js";
import { colour, PATTERN, teamLook, verdictLook } from "./looks.js";
import { brief } from "./moment.js";
import { above, UP } from "./space.js";

/** @typedef {import("./scene.js").Picture} Picture */
/** @typedef {{lane: Api.LaneView, key: string, strength: number, isChosen: boolean}} Shown */

const ADVICE = colour("clear");
const LEAST_MOVE_METRES = 0.05;
const FEW_LANES = 4;
const UNCROWDED_LANES = 12;

/**
 * @param {Picture} picture
 * @param {Shown} shown
 * @param {boolean} isSigned
 */
function drawTube(
  { painter, labels, moment: { space } },
  { lane, key, strength, isChosen },
  isSigned,
) {
  const look = verdictLook(lane.result);
  const corners = lane.path.map((corner) => space.point(corner));
  const radiusAt = (/** @type {number} */ along) => space.metres(lane.radius) + lane.flare * along;
  const line = { ...look, alpha: Math.min(2.4 * strength, 1) };
  const legs = corners.slice(1).map((to, i) => ({ from: corners[i], to, starts: 0, ends: 0 }));
  let total = 0;
  for (const leg of legs) {
    const { from, to } = leg;
    [leg.starts, leg.ends] = [total, (total += from.distanceTo(to))];
    painter.tubes.add(
      from,
      to,
      radiusAt(leg.starts),
      { ...look, alpha: strength },
      radiusAt(leg.ends),
      leg.starts,
    );
    painter.lines.add(from, to, isChosen ? 1.3 : 0.7, line);
  }
  const [first, last] = [legs[0], legs[legs.length - 1]];
  if (isChosen) {
    for (const [{ from, to }, end, radius] of /** @type {const} */ ([
      [first, first.from, radiusAt(0)],
      [last, last.to, radiusAt(total)],
    ]))
      painter.ring(end, to.clone().sub(from).normalize(), radius * 0.92, radius, look);
  }
  if (!isSigned) return;
  const at = total * (isChosen ? 0.7 : 0.2);
  const { from, to, starts, ends } = legs.find((leg) => leg.ends >= at) ?? last;
  const middle = from.clone().lerp(to, (at - starts) / (ends - starts || 1));
  labels.push({
    key,
    at: above(middle, -0.2),
    under: isChosen ? above(middle, -radiusAt(at) / 2) : undefined,
    text: isChosen ? `${look.glyph} ${look.name}` : look.glyph,
    tone: look.colour.getStyle(),
    kind: isChosen ? "chosen lane" : undefined,
    rank: isChosen ? 1 : 5,
  });
}

/**
 * @param {Picture} picture
 * @param {Shown} shown
 * @param {Set<string>} drawn Ghosts that other lanes have drawn already.
 */
function drawGhosts({ painter, labels, moment }, { lane, strength, isChosen }, drawn) {
  const { space } = moment;
  for (const friend of lane.friends) {
    const actor = moment.actors.get(friend.actor);
    const [now, then] = [space.point(friend.position), space.point(friend.projected)];
    const key = `ghost ${friend.actor} ${lane.lookahead}`;
    if (!actor || now.distanceTo(then) < LEAST_MOVE_METRES || drawn.has(key)) continue;
    drawn.add(key);
    const paint = { colour: teamLook(actor.team).colour, alpha: Math.min(2 * strength, 1) };
    const [low, high, radius] = hullCapsule(actor.hull, then, space);
    painter.bubbles.add(low, high, radius, { ...paint, pattern: PATTERN.ghost });
    painter.ring(then, UP, radius * 0.85, radius, paint);
    painter.lines.add(above(now, 0.03), above(then, 0.03), 1, paint);
    if (isChosen) {
      labels.push({
        key,
        at: then,
        under: then,
        text: `in ${brief(lane.lookahead)} s`,
        rank: 4,
        tone: teamLook(actor.team).css,
      });
    }
  }
}

/**
 * @param {Picture} picture
 * @param {Shown} shown
 */
function drawSidestep({ painter, labels, moment }, { lane, strength, isChosen }) {
  const { space } = moment;
  const shooter = moment.actors.get(lane.shooter);
  const words = sidestepWords(lane, moment);
  if (!shooter || !words || !lane.result.sidestep) return;
  const step = space.vector(lane.result.sidestep);
  const muzzle = space.point(lane.path[0]);
  const from = above(
    lane.elsewhere ? above(muzzle, -space.metres(shooter.hull.eye)) : space.point(shooter.position),
    0.12,
  );
  const to = from.clone().add(step);
  painter.arrow(from, to, isChosen ? 0.07 : 0.05, {
    colour: ADVICE,
    alpha: Math.min(3 * strength, 1),
  });
  if (!isChosen) return;
  const radius = space.metres(shooter.hull.radius);
  painter.ring(above(to, -0.12), UP, radius * 0.85, radius, { colour: ADVICE });
  painter.lines.add(muzzle.add(step), space.point(lane.path[lane.path.length - 1]), 0.7, {
    colour: ADVICE,
    alpha: 0.7,
  });
  labels.push({
    key: "sidestep",
    at: to,
    under: from,
    text: `step ${words}`,
    tone: ADVICE.getStyle(),
    rank: 2,
    kind: "advice",
  });
}

/**
 * Whether two lanes would look the same.
 * @param {Api.LaneView} a
 * @param {Api.LaneView} b
 */
const isAlike = (a, b) =>
  a.shooter === b.shooter &&
  a.target === b.target &&
  !a.elsewhere &&
  a.radius === b.radius &&
  a.path.length === b.path.length &&
  (a.result.verdict === b.result.verdict || a.time < b.time);

/**
 * @param {Picture} picture
 * @param {Api.LaneView[]} recorded Oldest first.
 * @param {Api.LaneView | undefined} chosen
 */
export function drawLanes(picture, recorded, chosen) {
  const crowding = Math.sqrt(Math.max(recorded.length / UNCROWDED_LANES, 1));
  /** @type {Shown[]} */
  const all = chosen?.path.length
    ? [{ lane: chosen, key: "lane", strength: 0.8, isChosen: true }]
    : [];
  /** @type {Map<number | undefined, Api.LaneView>} The newest with a target, by shooter. */
  const newest = new Map(
    [...recorded, ...(chosen ? [chosen] : [])]
      .filter((lane) => lane.target && !lane.elsewhere)
      .map((lane) => [lane.shooter, lane]),
  );
  for (const [i, lane] of [...recorded.entries()].reverse()) {
    const newer = newest.get(lane.shooter);
    if (newer && newer !== lane && isAlike(lane, newer)) continue;
    const fade = Math.max(1 - (picture.moment.time - lane.time) / LANE_SECONDS, 0.3);
    const strength = ((chosen ? 0.24 : 0.5) * fade) / Math.min(crowding, 3);
    all.push({ lane, key: `lane ${i}`, strength, isChosen: false });
  }
  const ghosts = new Set();
  for (const shown of all) {
    // Among many, a plain tube with no sign is a clear one.
    drawTube(
      picture,
      shown,
      shown.isChosen || all.length <= FEW_LANES || shown.lane.result.verdict !== "clear",
    );
    drawGhosts(picture, shown, ghosts);
    drawSidestep(picture, shown);
  }
}
