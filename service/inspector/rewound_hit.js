// A lag-compensated hit: the victim and the movers as the shooter saw them, beside where they were
// by the time that his shot arrived.
import { byId, setText } from "./dom.js";
import { overhead } from "./draw_actors.js";
import { colour, PATTERN } from "./looks.js";
import { brief, counted } from "./moment.js";
import { extremesOf, solidOf } from "./solids.js";
import { above } from "./space.js";
import { Vector3 } from "./three.module.js";

/** @typedef {import("./moment.js").Moment} Moment */

/**
 * All that is needed to show it, however far the world has moved on.
 * @typedef {object} RewoundHit
 * @property {Api.HitEvent} hit
 * @property {Api.RewindView} [record] Absent if nobody was watching when it happened.
 * @property {string} attacker
 * @property {string} victim
 * @property {import("./obstacles.js").Placed[]} others The obstacles that the record leaves out.
 */

const LOOKS = {
  seen: { colour: colour("seen") },
  actual: { colour: colour("actual"), pattern: PATTERN.ghost },
};
const SHOT = { colour: colour("text") };
const TENSES = /** @type {const} */ (["seen", "actual"]);

/** @param {number} seconds */
export const milliseconds = (seconds) => `${brief(1000 * seconds, 0)} ms`;

/**
 * @param {Api.HitEvent} hit
 * @param {Moment} moment The one that brought it.
 * @returns {RewoundHit}
 */
export function rewoundHitOf(hit, moment) {
  const record = moment.view.rewinds.find(
    (each) =>
      each.attacker === hit.attacker &&
      each.victim === hit.victim &&
      each.time === hit.time &&
      each.rewind === hit.rewind,
  );
  const recorded = new Set(TENSES.flatMap((tense) => record?.[tense].movers.map(({ id }) => id)));
  const { still, movers } = moment.obstacles;
  const others = [...still, ...movers].filter(({ id }) => !recorded.has(id));
  return {
    hit,
    record,
    others,
    attacker: moment.name(hit.attacker),
    victim: moment.name(hit.victim),
  };
}

/**
 * The stretch that ended in the hit. For a blast it starts at the centre.
 * @param {Api.HitEvent} hit
 * @param {import("./space.js").Space} space
 */
function pathOf({ position, direction, distance }, space) {
  const end = space.point(position);
  const heading = space.vector(direction).normalize();
  return [end.clone().addScaledVector(heading, -space.metres(distance)), end];
}

/**
 * What the camera should take in.
 * @param {RewoundHit} rewound
 * @param {import("./space.js").Space} space
 */
export const extentOf = ({ hit, record }, space) => [
  pathOf(hit, space)[1],
  ...TENSES.flatMap((tense) => [
    ...[record?.[tense] ?? [], record?.[tense].movers ?? []]
      .flat()
      .flatMap(({ solids }) => solids.flatMap((shape) => extremesOf(solidOf(shape, space)))),
    ...(record?.[tense].movers ?? []).map(({ center }) => space.point(center)),
  ]),
];

/**
 * The movers themselves are the map's to draw.
 * @param {import("./scene.js").Picture} picture
 * @param {RewoundHit} rewound
 */
export function drawRewoundHit({ painter, labels, moment: { space } }, rewound) {
  const { hit, record, attacker, victim } = rewound;
  /** @type {(key: string, at: Vector3, text: string, look: typeof SHOT, rank: number) => void} */
  const label = (key, at, text, look, rank) =>
    void labels.push({ key, at, text, tone: look.colour.getStyle(), kind: "rewound", rank });
  const [from, to] = pathOf(hit, space);
  painter.lines.add(from, to, 1.4, SHOT);
  painter.dots.add(to, to, 5, SHOT);
  label(
    "shot",
    above(from, 0.1),
    hit.kind === "splash" ? "The blast" : `${attacker}'s shot`,
    SHOT,
    2,
  );
  for (const tense of record ? TENSES : []) {
    const { position = [], solids = [], movers = [] } = record?.[tense] ?? {};
    const body = solids.map((shape) => solidOf(shape, space));
    for (const solid of body) painter[tense === "seen" ? "solid" : "ghost"](solid, LOOKS[tense]);
    const when = tense === "seen" ? "as seen" : "by then";
    label(tense, overhead(space.point(position), body), `${victim}, ${when}`, LOOKS[tense], 0);
    for (const { id, center } of movers)
      label(`${tense} ${id}`, space.point(center), `Obstacle ${id}, ${when}`, LOOKS[tense], 1);
  }
}

/**
 * @param {RewoundHit | undefined} rewound
 * @param {Moment} moment
 */
export function showRewoundHit(rewound, moment) {
  byId("rewound").hidden = !rewound;
  document.body.classList.toggle("rewinding", Boolean(rewound));
  if (!rewound) return;
  const { hit, record, attacker, victim } = rewound;
  const ago = milliseconds(hit.rewind ?? 0);
  setText(byId("rewound-title"), `${attacker} hit ${victim} at ${hit.time.toFixed(2)} s`);
  setText(byId("rewound-seen"), `${attacker} saw the world as it was ${ago} earlier.`);
  if (!record)
    return setText(
      byId("rewound-actual"),
      "It was not recorded: that takes a page that is watching.",
    );
  const [seen, actual] = TENSES.map((tense) => new Vector3().fromArray(record[tense].position));
  const movers = new Set(TENSES.flatMap((tense) => record[tense].movers.map(({ id }) => id))).size;
  setText(
    byId("rewound-actual"),
    `By the time of the hit ${victim} had moved ${moment.length(seen.distanceTo(actual))}` +
      (movers ? `, and ${counted(movers, "obstacle")} near the shot too.` : "."),
  );
}
