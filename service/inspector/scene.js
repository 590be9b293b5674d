// The 3D view: puts a moment on the stage, and works the tools below it.
import { send, worldPath } from "./daemon.js";
import { byId, el, isPressed, onToggle } from "./dom.js";
import { drawActors } from "./draw_actors.js";
import { drawPreview, Fire } from "./draw_fire.js";
import { drawLanes } from "./draw_lanes.js";
import { showLabels } from "./labels.js";
import { VERDICTS } from "./looks.js";
import { GameMap } from "./map.js";
import { Painter } from "./painter.js";
import { above } from "./space.js";
import { Stage } from "./stage.js";
import { Vector2, Vector3 } from "./three.module.js";
import { ceilingOver, emptyTriangles, levelTriangles, obstacleTriangles } from "./triangles.js";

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
 */

const FROM_THE_SIDE = new Vector3(-0.6, 0.5, 1);
const FROM_OVER_THE_WALLS = new Vector3(-0.3, 1.4, 1);
const FROM_ABOVE = new Vector3(0, 1, 0.001);
const COMPACT_METRES = 50; // Any further apart, and actors are too small to make out.
const CUT_SKIN_METRES = 0.013; // A floor at the very height of the cut would flicker.
const HEADROOM_METRES = 2.4;
const MOST_OUTLINED_OBSTACLE_TRIANGLES = 2400; // They may move at every poll.
const CLICK_PIXELS = 28;
const RETRY_MS = 2000;

function showLegend() {
  for (const { id, glyph, name } of VERDICTS) {
    const item = el("li", {}, el("span", { className: "glyph" }, glyph), name);
    item.dataset.verdict = id;
    byId("legend").append(item);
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
  #map = new GameMap(this.#stage);
  #cut = byId("cut", HTMLInputElement);
  #obstacles = "";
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
    onToggle(byId("x-ray"), (isOn) => {
      for (const layer of [this.#map.level, this.#map.obstacles]) layer.seeThrough(isOn);
      this.#stage.redraw();
    });
    this.#cut.addEventListener("input", () => {
      this.#isByHand.cut = true;
      this.#applyCut();
    });
    this.#stage.controls.addEventListener("start", () => (this.#isByHand.camera = true));
    this.#listenForClicks(picked);
  }

  /**
   * Takes in a new moment, before it is shown.
   * @param {Moment} moment
   * @param {boolean} isFirst
   */
  update(moment, isFirst) {
    const { world } = moment.view;
    const obstacles = JSON.stringify(world.obstacles);
    this.#fire.update(moment, isFirst);
    if (isFirst || obstacles !== this.#obstacles) {
      this.#obstacles = obstacles;
      this.#map.obstacles.set(
        obstacleTriangles(world.obstacles, moment.space),
        MOST_OUTLINED_OBSTACLE_TRIANGLES,
      );
    }
  }

  /** @param {Contents} contents */
  show(contents) {
    const { moment, lanes, shooter, target, chosen, preview } = contents;
    const before = this.#contents;
    this.#contents = contents;
    if (before?.moment.space !== moment.space) {
      this.#isByHand = { camera: false, cut: false };
      this.#map.level.set(emptyTriangles());
      this.#settle();
      if (moment.view.world.level_digest) void this.#loadLevel(moment);
    } else if (before.moment.actors.size === 0 && moment.actors.size > 0) {
      this.#settle();
    } else if (before.shooter !== shooter || before.target !== target) {
      this.#chooseCut();
      if (!this.#isByHand.camera && !this.#isCompact()) this.#fit(this.#shot());
    }
    const picture = { painter: this.#painter, labels: (this.#labels = []), moment };
    drawActors(picture, [shooter, target, chosen?.result.blocker]);
    drawLanes(picture, lanes, chosen);
    this.#fire.draw(picture);
    drawPreview(picture, preview);
    this.#painter.flush();
    this.#follow();
  }

  /** @param {Moment} moment */
  async #loadLevel({ view, space }) {
    const isWanted = () => this.#contents?.moment.space === space;
    while (isWanted()) {
      const file = await send("GET", `${worldPath(view.world.id)}/mesh`)
        .then((response) => response.arrayBuffer())
        .catch(() => undefined);
      if (file && isWanted()) {
        this.#map.level.set(levelTriangles(file, space));
        return this.#settle();
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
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
    const { shooter, target, chosen } = this.#contents ?? {};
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
    const [feet] = isPressed(byId("follow")) ? this.#feet(this.#contents?.shooter) : [];
    if (feet) this.#stage.centreOn(above(feet, 1));
    this.#stage.redraw();
  }

  /** Takes the roof off, if the shooter is under one. With nobody there, it tries the middle. */
  #chooseCut() {
    const { level, obstacles, bounds } = this.#map;
    if (!this.#isByHand.cut) {
      const [feet = bounds.getCenter(new Vector3())] = this.#feet(this.#contents?.shooter);
      const ceiling = Math.min(
        ...[level, obstacles].map(({ triangles }) => ceilingOver(triangles, above(feet, 1))),
      );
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

  /** @param {(id: number, asTarget: boolean) => void} picked */
  #listenForClicks(picked) {
    const viewport = byId("viewport");
    const pressed = new Vector2();
    viewport.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    viewport.addEventListener("click", (event) => {
      const at = new Vector2(event.offsetX, event.offsetY);
      const moment = this.#contents?.moment;
      if (!moment || at.distanceTo(pressed) > 4) return;
      const [nearest] = [...moment.actors.values()]
        .map(({ id, position, hull }) => {
          const centre = above(moment.space.point(position), moment.space.metres(hull.height) / 2);
          return { id, away: this.#stage.project(centre)?.distanceTo(at) ?? Infinity };
        })
        .filter(({ away }) => away < CLICK_PIXELS)
        .sort((a, b) => a.away - b.away);
      if (nearest) picked(nearest.id, event.shiftKey);
    });
  }
}
