// The 3D view: puts a moment on the stage, and works the tools below it.
import { byId, el, isPressed, onToggle } from "./dom.js";
import { drawActors } from "./draw_actors.js";
import { drawPreview, Fire } from "./draw_fire.js";
import { drawLanes } from "./draw_lanes.js";
import { showLabels } from "./labels.js";
import { teamLook, VERDICTS } from "./looks.js";
import { GameMap } from "./map.js";
import { Painter } from "./painter.js";
import { listenForPicks } from "./picking.js";
import { drawRewoundHit, extentOf } from "./rewound_hit.js";
import { above } from "./space.js";
import { Stage } from "./stage.js";
import { Vector3 } from "./three.module.js";

/** @typedef {import("./moment.js").Moment} Moment */
/** @typedef {{painter: Painter, labels: import("./labels.js").Label[], moment: Moment}} Picture */

/**
 * @typedef {object} Contents
 * @property {Moment} moment
 * @property {Api.LaneView[]} lanes
 * @property {number | undefined} shooter
 * @property {number | undefined} target
 * @property {Api.LaneView | undefined} chosen
 * @property {Api.Event[]} preview
 * @property {import("./rewound_hit.js").RewoundHit} [rewound] Shown in place of the moment.
 */

const FROM_THE_SIDE = new Vector3(-0.6, 0.5, 1);
const FROM_OVER_THE_WALLS = new Vector3(-0.3, 1.4, 1);
const FROM_ABOVE = new Vector3(0, 1, 0.001);
const COMPACT_METRES = 50; // Any further apart, and actors are too small to make out.
const CUT_SKIN_METRES = 0.013; // A floor at the very height of the cut would flicker.
const HEADROOM_METRES = 2.4;
const FAR_APART_METRES = 150;

function showLegend() {
  for (const { id, glyph, name } of VERDICTS) {
    const item = el("li", {}, el("span", { className: "glyph" }, glyph), name);
    item.dataset.verdict = id;
    byId("legend").append(item);
  }
}

/** @param {Picture} picture */
function labelBarriers({ labels, moment: { obstacles, space } }) {
  for (const { id, center, team } of [...obstacles.still, ...obstacles.movers]) {
    if (team === undefined) continue;
    const { glyph, css: tone } = teamLook(team);
    const text = `${glyph} Team ${team}'s barrier`;
    labels.push({ key: `barrier ${id}`, at: space.point(center), text, tone, rank: 4 });
  }
}

export class Scene {
  /** @type {Contents | undefined} */
  #contents;
  /** @type {import("./labels.js").Label[]} */
  #labels = [];
  #fire = new Fire();
  #stage = new Stage(byId("viewport"), () => showLabels(this.#labels, this.#stage));
  #painter = new Painter(this.#stage);
  #map = new GameMap(this.#stage, () => this.#settle());
  #cut = byId("cut", HTMLInputElement);
  /** Whether the user has taken over the camera, and the cut. */
  #isByHand = { camera: false, cut: false };

  /**
   * Throws if the browser has no WebGL.
   * @param {(id: number, asTarget: boolean) => void} picked
   */
  constructor(picked) {
    showLegend();
    byId("fit").addEventListener("click", () => this.#fit(this.#everything()));
    byId("zoom").addEventListener("click", () => this.#fit(this.#shot()));
    byId("top").addEventListener("click", () => this.#fit(this.#everything(), FROM_ABOVE));
    onToggle(byId("follow"), () => this.#follow());
    onToggle(byId("x-ray"), (isOn) => this.#map.seeThrough(isOn));
    this.#cut.addEventListener("input", () => {
      this.#isByHand.cut = true;
      this.#applyCut();
    });
    this.#stage.controls.addEventListener("start", () => (this.#isByHand.camera = true));
    const pictured = () => (this.#contents?.rewound ? undefined : this.#contents?.moment);
    listenForPicks(this.#stage, pictured, picked);
  }

  /**
   * Takes in a new moment, before it is shown.
   * @param {Moment} moment
   * @param {boolean} isFirst
   */
  update(moment, isFirst) {
    this.#fire.update(moment, isFirst);
  }

  /** @param {Contents} contents */
  show(contents) {
    const { moment, lanes, shooter, target, chosen, preview, rewound } = contents;
    const before = this.#contents;
    this.#contents = contents;
    if (before?.moment.space !== moment.space) this.#map.begin(moment);
    const { seen, actual } = rewound?.record ?? {};
    this.#map.show(
      rewound
        ? { still: rewound.others, seen: seen?.movers, actual: actual?.movers }
        : moment.obstacles,
    );
    this.#moveCamera(before, contents);
    const picture = { painter: this.#painter, labels: (this.#labels = []), moment };
    if (rewound) {
      drawRewoundHit(picture, rewound);
    } else {
      drawActors(picture, [shooter, target, chosen?.result.blocker]);
      labelBarriers(picture);
      drawLanes(picture, lanes, chosen);
      this.#fire.draw(picture);
      drawPreview(picture, preview);
    }
    this.#painter.flush();
    this.#follow();
  }

  /**
   * Brings an actor into sight: with the rest of the chosen shot, unless that would make him a dot.
   * @param {number} id
   */
  reveal(id) {
    const [feet] = this.#feet(id);
    if (!feet) return;
    const shot = this.#shot();
    const isFar = (/** @type {Vector3} */ point) => point.distanceTo(feet) > FAR_APART_METRES;
    if (this.#stage.hasInSight(feet) && !isFar(this.#stage.camera.position)) return;
    this.#fit(shot.some(isFar) ? [feet] : shot);
  }

  /**
   * @param {Contents | undefined} before
   * @param {Contents} contents
   */
  #moveCamera(before, { moment, shooter, target, rewound }) {
    if (before?.moment.space !== moment.space) {
      this.#isByHand = { camera: false, cut: false };
      this.#settle();
    } else if (rewound !== before.rewound) {
      if (!before.rewound) this.#stage.rememberCamera();
      this.#chooseCut();
      if (rewound) this.#fit(this.#shot());
      else this.#stage.restoreCamera();
    } else if (before.moment.actors.size === 0 && moment.actors.size > 0) {
      this.#settle();
    } else if (before.shooter !== shooter || before.target !== target) {
      this.#chooseCut();
      if (!this.#isByHand.camera && !this.#isCompact()) this.#fit(this.#shot());
    }
  }

  /** Places the ground, the cut and the camera to suit what there is. */
  #settle() {
    const { bounds } = this.#map;
    const heights = this.#feet().map(({ y }) => y);
    const lowest = heights.reduce((a, b) => Math.min(a, b), bounds.min.y);
    this.#map.ground.position.y = Number.isFinite(lowest) ? lowest - 0.01 : 0;
    this.#chooseCut();
    if (!this.#isByHand.camera) this.#fit(this.#isCompact() ? this.#everything() : this.#shot());
  }

  #isCompact() {
    return this.#feet().every((feet, _, [first]) => feet.distanceTo(first) < COMPACT_METRES);
  }

  /** @param {number} [only] */
  #feet(only) {
    const moment = this.#contents?.moment;
    return (
      moment?.view.world.actors
        .filter(({ id }) => only === undefined || id === only)
        .map(({ position }) => moment.space.point(position)) ?? []
    );
  }

  /** Everyone, or with nobody there the map. */
  #everything() {
    const { bounds } = this.#map;
    const { min, max } = bounds;
    const feet = this.#feet();
    if (feet.length > 0) return feet;
    return bounds.isEmpty()
      ? [new Vector3()]
      : [min, max, min.clone().setX(max.x), max.clone().setX(min.x)];
  }

  /** The chosen shot, with some room round the shooter. */
  #shot() {
    const { shooter, target, chosen, rewound, moment } = this.#contents ?? {};
    if (rewound && moment) return extentOf(rewound, moment.space);
    const feet = [shooter, target, chosen?.result.blocker].flatMap((id) =>
      id ? this.#feet(id) : [],
    );
    if (feet.length === 0) return this.#everything();
    return [...feet, ...[-1, 1].map((side) => feet[0].clone().add(new Vector3(side, 0, 2 * side)))];
  }

  /**
   * @param {Vector3[]} feet
   * @param {Vector3} [from]
   */
  #fit(feet, from = this.#cut.valueAsNumber < 1 ? FROM_OVER_THE_WALLS : FROM_THE_SIDE) {
    this.#stage.frame(
      feet.flatMap((point) => [point, above(point, 2)]),
      from,
    );
    this.#stage.redraw();
  }

  #follow() {
    const isFollowing = isPressed(byId("follow")) && !this.#contents?.rewound;
    const [feet] = isFollowing ? this.#feet(this.#contents?.shooter) : [];
    if (feet) this.#stage.centreOn(above(feet, 1));
    this.#stage.redraw();
  }

  /** Takes the roof off over the shooter, or a rewound victim, or else the middle of the map. */
  #chooseCut() {
    const { bounds } = this.#map;
    if (!this.#isByHand.cut) {
      const { shooter, rewound, moment } = this.#contents ?? {};
      const victim = rewound?.record && moment?.space.point(rewound.record.seen.position);
      const feet = victim ?? this.#feet(shooter)[0] ?? bounds.getCenter(new Vector3());
      const ceiling = this.#map.ceilingOver(above(feet, 1));
      const height = Math.min(feet.y + HEADROOM_METRES, ceiling - 0.1);
      const share = (height - bounds.min.y) / (bounds.max.y - bounds.min.y);
      this.#cut.valueAsNumber = ceiling < Infinity && share < 1 ? Math.floor(share * 200) / 200 : 1;
    }
    this.#applyCut();
  }

  #applyCut() {
    const {
      bounds: { min, max },
      cut,
    } = this.#map;
    const share = this.#cut.valueAsNumber;
    cut.value =
      share < 1 && min.y <= max.y ? min.y + share * (max.y - min.y) + CUT_SKIN_METRES : 1e9;
    this.#stage.redraw();
  }
}
