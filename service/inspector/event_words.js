// Events in plain words, and the arithmetic of a hit.
import { reasonWords } from "./lane_words.js";
import { brief, spaced } from "./moment.js";

/** @typedef {import("./moment.js").Moment} Moment */

/** @type {Record<string, string>} */
const FACTORS = { friendly: "friendly fire", self: "self damage", protected: "protection" };

/**
 * Such as "20 base × 2 zone (head) = 40; 60 health left". Factors of 1 are left out.
 * @param {Api.HitEvent} hit
 * @param {Moment} moment
 */
function damageWords(hit, moment) {
  /** @type {Record<string, string | undefined>} */
  const causes = { falloff: moment.length(hit.distance), zone: hit.zone };
  const factors = Object.entries(hit.factors)
    .filter(([, scale]) => scale !== 1)
    .map(
      ([name, scale]) =>
        ` × ${brief(scale, 3)} ${FACTORS[name] ?? spaced(name)}` +
        (causes[name] ? ` (${causes[name]})` : ""),
    );
  const product = factors.length ? `${factors.join("")} = ${brief(hit.damage)}` : ", unscaled";
  const shield = hit.shielded ? `; shield took ${brief(hit.shielded)}` : "";
  const armour = hit.absorbed ? `; armour took ${brief(hit.absorbed)}` : "";
  const left = `${brief(hit.health)} health left`;
  return `${brief(hit.base_damage)} base${product}${shield}${armour}; ${left}`;
}

/**
 * @param {Api.HitEvent} hit
 * @param {Moment} moment
 */
function hitWords(hit, moment) {
  const victim = moment.name(hit.victim) + (hit.friendly ? " (a friend)" : "");
  const how = { direct: hit.bullet, splash: `${hit.bullet} splash`, effect: hit.effect }[hit.kind];
  const who = hit.attacker ? `${moment.name(hit.attacker)} hit ${victim}` : `${victim} was hit`;
  return `${who} for ${brief(hit.damage)} with ${how}`;
}

/** @type {Record<string, string>} */
const OUTCOMES = {
  stop: "stopped at",
  bounce: "bounced off",
  penetrate: "went through",
  stick: "stuck to",
};
/** @type {Record<string, string>} */
const ENDINGS = {
  actor: "ended on an actor",
  map: "ended at the map",
  expired: "expired",
  resync: "was dropped by a resync",
  overload: "was dropped by an overload",
};

/**
 * @param {Api.Event} e
 * @param {Moment} moment
 * @returns {[what: string, why?: string]}
 */
export function eventWords(e, moment) {
  const name = moment.name.bind(moment);
  switch (e.type) {
    case "hit":
      return [hitWords(e, moment), damageWords(e, moment)];
    case "shot":
      return [`${name(e.actor)} fired ${e.weapon}`, `${brief(e.spread)}° spread, ${e.ammo} left`];
    case "shot_held":
      return [`${name(e.actor)} held fire`, reasonWords(e.lane_result, moment)];
    case "obstacle_hit":
      return [
        `${e.bullet} hit obstacle ${e.obstacle} for ${brief(e.damage)}`,
        `${brief(e.health)} health left`,
      ];
    case "obstacle_broken":
      return [`${e.attacker ? name(e.attacker) : "A shot"} broke obstacle ${e.obstacle}`];
    case "reflect":
      return [`${name(e.owner)} reflected ${e.bullet}`];
    case "effect_end":
      return [`${name(e.victim)}'s ${e.name} ended`];
    case "death":
      return [
        e.attacker ? `${name(e.attacker)} killed ${name(e.victim)}` : `${name(e.victim)} died`,
      ];
    case "heal":
      return [`${name(e.victim)} gained ${brief(e.amount)} health`, `${brief(e.health)} now`];
    case "damage":
      return [`${name(e.victim)} lost ${brief(e.amount)} health`, `${brief(e.health)} now`];
    case "effect":
      return [`${name(e.victim)} has ${e.name}`, `for ${brief(e.duration)} s`];
    case "bullet_spawn":
      return [`${e.bullet} #${e.bullet_id} was launched`];
    case "impact":
      return [`${e.bullet} ${OUTCOMES[e.outcome] ?? "met"} ${e.material || "the map"}`];
    case "explosion":
      return [`${e.bullet} exploded`, `reaching ${moment.length(e.radius)}`];
    case "bullet_end":
      return [`${e.bullet} ${ENDINGS[e.reason] ?? `ended: ${spaced(e.reason)}`}`];
    case "weapon_state":
      return [`${name(e.actor)}'s ${e.weapon} is ${e.state}`];
    case "dry_fire":
      return [`${name(e.actor)}'s ${e.weapon} is empty`];
    case "overload":
      return [`${e.limit} was reached`, `${e.dropped} dropped`];
    default: {
      const fields = Object.entries(e).filter(([key]) => !["seq", "time", "type"].includes(key));
      return [fields.map(([key, value]) => `${spaced(key)} ${JSON.stringify(value)}`).join(", ")];
    }
  }
}
