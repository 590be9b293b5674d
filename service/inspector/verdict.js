// The chosen shot's verdict: a banner over the picture, and the figures behind it.
import { byId, el, setText, syncChildren } from "./dom.js";
import { adviceWords, hindranceWords, MEANINGS, reasonWords, sidestepWords } from "./lane_words.js";
import { verdictLook } from "./looks.js";
import { brief } from "./moment.js";

/** @typedef {import("./moment.js").Moment} Moment */

const HOLDING_SECONDS = 2;
const REMEMBERED_SECONDS = 30;

/**
 * @param {Api.LaneView} lane
 * @param {Moment} moment
 * @param {Api.ShotHeldEvent | undefined} held The shooter's latest.
 */
function showBanner(lane, moment, held) {
  const { result } = lane;
  const [shooter, target] = [moment.name(lane.shooter), moment.name(lane.target)];
  const ago = moment.time - (held?.time ?? -Infinity);
  const hindrance = result.verdict ? hindranceWords(lane) : "";
  const isReady = result.can_fire && !hindrance;
  const title = isReady
    ? `${shooter} can fire at ${target}`
    : !result.verdict
      ? `${shooter} has no shot`
      : `${shooter} ${hindrance || `${ago < HOLDING_SECONDS ? "is holding" : "should hold"} fire`}`;
  const memory =
    held && result.can_fire && ago < REMEMBERED_SECONDS
      ? `Held fire ${ago.toFixed()} s ago: ${reasonWords(held.lane_result, moment)}`
      : "";
  const isAllowed = result.can_fire && result.verdict === "grazing";
  const isHindered = result.can_fire && !isReady;
  byId("banner").dataset.verdict = isHindered ? "none" : verdictLook(result).id;
  setText(byId("banner-glyph"), isHindered ? "…" : verdictLook(result).glyph);
  setText(byId("banner-title"), title);
  setText(
    byId("banner-reason"),
    isAllowed
      ? `${moment.name(result.blocker)} is close, but grazing is allowed.`
      : reasonWords(result, moment, lane.radius),
  );
  const wait = hindrance && lane.ready_in ? `Ready in ${lane.ready_in.toFixed(1)} s.` : "";
  setText(byId("banner-advice"), wait || adviceWords(lane, moment) || memory);
}

/**
 * The nearest friend's gap, against the lane's radius and graze margin.
 * @param {Api.LaneView} lane
 * @param {Moment} moment
 */
function showGauge({ radius, graze_margin: margin, result, friends }, moment) {
  const gap = result.closest_approach;
  const spare = Math.max(radius + margin, moment.space.perMetre) / 2;
  const widths = [spare / 2 + radius, margin, spare * 1.5];
  const whole = widths[0] + widths[1] + widths[2];
  [...byId("gauge-bands").querySelectorAll("span")].forEach((band, i) => {
    band.style.flex = `${widths[i] / whole} 0 0`;
  });
  byId("gauge-marker").hidden = gap === undefined;
  if (gap === undefined) return;
  const share = 100 * Math.min(Math.max((gap + spare / 2) / whole, 0), 0.99);
  const nearest = friends.find(({ closest_approach: own = NaN }) => Math.abs(own - gap) < 1e-6);
  byId("gauge-marker").style.left = `${share}%`;
  byId("gauge-name").style.transform = `translateX(${-share}%)`;
  setText(
    byId("gauge-name"),
    `${nearest ? moment.name(nearest.actor) : "Nearest friend"}: ${moment.length(gap)}`,
  );
}

/**
 * @param {Api.LaneView} lane
 * @param {Moment} moment
 * @returns {[string, string][]}
 */
function figuresOf(lane, moment) {
  const { result } = lane;
  if (!result.verdict) return [];
  /** @type {(seconds: number | undefined, never: string) => string} */
  const wait = (seconds = -1, never) => (seconds < 0 ? never : `${seconds.toFixed(2)} s`);
  const isWalled = result.verdict === "blocked_by_geometry";
  const waits = [
    result.can_fire ? 0 : (result.seconds_until_fire ?? -1),
    lane.not_ready ? (lane.ready_in ?? -1) : 0,
  ];
  const soonest = waits.includes(-1) ? -1 : Math.max(...waits);
  const status = moment.actors.get(lane.shooter)?.weapon_status;
  return [
    ["Blocker", result.blocker ? moment.name(result.blocker) : "–"],
    [
      "Out of the lane in",
      result.blocker ? wait(result.seconds_until_clear, "not leaving yet") : "–",
    ],
    ["Can fire in", isWalled ? "–" : soonest === 0 ? "now" : wait(soonest, "not soon")],
    ["Sidestep", sidestepWords(lane, moment) || "–"],
    [
      "Radius + graze margin",
      `${moment.length(lane.radius)} + ${moment.length(lane.graze_margin)}`,
    ],
    ["Lookahead", `${brief(lane.lookahead)} s`],
    ["Weapon", lane.weapon ?? "–"],
    ["Its state", status ? `${status.state}, ${status.ammo} loaded` : "–"],
  ];
}

export class Verdict {
  /** @type {Map<number, Api.ShotHeldEvent>} The latest, by actor. */
  #held = new Map();

  /**
   * @param {Moment} moment
   * @param {boolean} isFirst
   */
  update(moment, isFirst) {
    for (const [actor, { time }] of this.#held)
      if (isFirst || moment.time - time > REMEMBERED_SECONDS) this.#held.delete(actor);
    for (const event of moment.view.events)
      if (event.type === "shot_held") this.#held.set(event.actor, event);
  }

  /**
   * @param {Api.LaneView | undefined} lane
   * @param {Moment} moment The lane's.
   * @param {{fault: string, pictured: number}} about Why it may have none; the picture's time.
   */
  show(lane, moment, { fault, pictured }) {
    const look = verdictLook(lane?.result);
    byId("banner").hidden = !lane;
    byId("gauge").hidden = !lane?.result.verdict;
    byId("verdict").dataset.verdict = look.id;
    setText(
      byId("verdict"),
      lane ? `${look.glyph} ${look.name}` : fault ? "No such mode" : "Pick a shooter and a target",
    );
    setText(
      byId("meaning"),
      !lane
        ? fault || "Click an actor for the shooter, and Shift-click the target."
        : (MEANINGS[look.id] ?? reasonWords(lane.result, moment)),
    );
    const cells = (lane ? figuresOf(lane, moment) : []).flatMap(
      ([name, value]) =>
        /** @type {const} */ ([
          { tag: "dt", name, text: name },
          { tag: "dd", name, text: value },
        ]),
    );
    syncChildren(
      byId("figures"),
      cells,
      ({ tag, name }) => tag + name,
      ({ tag }) => el(tag),
      (cell, { text }) => setText(cell, text),
    );
    if (!lane) return;
    const [now, held] = [moment.time, pictured].map((time) => time.toFixed(1));
    const later = `This is the world at ${now} s. The picture holds ${held} s.`;
    setText(byId("banner-later"), moment.time === pictured ? "" : later);
    showBanner(lane, moment, this.#held.get(lane.shooter));
    showGauge(lane, moment);
  }
}
