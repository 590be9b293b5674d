// The level and the obstacles in the 3D view, and the meshes that they need from the daemon.
import { send, worldPath } from "./daemon.js";
import { addGround, Layer, Surface } from "./layer.js";
import { colour } from "./looks.js";
import { solidOf, turnOf } from "./solids.js";
import { Box3, Matrix4, Vector3 } from "./three.module.js";
import { ceilingOver, emptyTriangles, levelTriangles, solidTriangles } from "./triangles.js";

/** @typedef {import("./obstacles.js").Placed} Placed */
/** @typedef {"still" | "movers" | "barriers" | "seen" | "actual"} Kind */

const MOST_OUTLINED_OBSTACLE_TRIANGLES = 2400; // They may move at every poll.
const MOST_IDLE_MESHES = 32;
const RETRY_MS = 2000;

export class GameMap {
  /** A shader's uniform: nothing is drawn above this height. */
  cut = { value: 1e9 };
  /** @type {import("./moment.js").Moment | undefined} The first of the world on show. */
  #first;
  /** @type {Partial<Record<Kind, Placed[]>>} */
  #shown = {};
  /** @type {Map<string, Surface | undefined>} By digest; undefined while it is on its way. */
  #meshes = new Map();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {() => void} levelLoaded
   */
  constructor(stage, levelLoaded) {
    this.stage = stage;
    this.levelLoaded = levelLoaded;
    this.ground = addGround(stage);
    this.level = new Layer(stage, this.cut, ["#344056", "#5d6d8a"]);
    /** @type {(name: string) => [string, string]} */
    const tinted = (name) => [
      colour(name).multiplyScalar(0.55).getStyle(),
      colour(name).getStyle(),
    ];
    /** @type {Record<Kind, Layer>} The last two are the movers of a rewound hit. */
    this.layers = {
      still: new Layer(stage, this.cut, ["#484d59", "#b09c7a"]),
      movers: new Layer(stage, this.cut, tinted("mover")),
      barriers: new Layer(stage, this.cut, tinted("barrier"), 0.45),
      seen: new Layer(stage, { value: 1e9 }, tinted("seen"), 0.7),
      actual: new Layer(stage, { value: 1e9 }, tinted("actual"), 0.2),
    };
  }

  /** Empty if there is no map. */
  get bounds() {
    const { still, movers, barriers } = this.layers;
    return [this.level, still, movers, barriers].reduce(
      (all, { bounds }) => all.union(bounds),
      new Box3(),
    );
  }

  /** @param {Vector3} point */
  ceilingOver(point) {
    const layers = [this.level, this.layers.still];
    return Math.min(...layers.map(({ own }) => ceilingOver(own.triangles, point)));
  }

  /** @param {boolean} isOn */
  seeThrough(isOn) {
    for (const layer of [this.level, ...Object.values(this.layers)]) layer.seeThrough(isOn);
    this.stage.redraw();
  }

  /**
   * Starts on another world, or another level.
   * @param {import("./moment.js").Moment} moment
   */
  begin(moment) {
    this.#first = moment;
    this.#shown = {};
    for (const mesh of this.#meshes.values()) mesh?.dispose();
    this.#meshes = new Map();
    this.level.set(new Surface(emptyTriangles()));
    if (!moment.view.world.level_digest) return;
    void this.#download("", (file) => {
      this.level.set(new Surface(levelTriangles(file, (vertex) => moment.space.point(vertex))));
      this.levelLoaded();
    });
  }

  /** @param {Partial<Record<Kind, Placed[]>>} given Barriers are sorted out of it. */
  show(given) {
    const { still = [], movers = [] } = given;
    const obstacles = {
      ...given,
      still: still.filter(({ team }) => team === undefined),
      movers: movers.filter(({ team }) => team === undefined),
      barriers: [...still, ...movers].filter(({ team }) => team !== undefined),
    };
    for (const kind of /** @type {Kind[]} */ (Object.keys(this.layers))) {
      const [now = [], before] = [obstacles[kind], this.#shown[kind]];
      this.#shown[kind] = now;
      if (before?.length !== now.length || now.some((each, i) => each !== before[i]))
        this.#build(kind);
    }
  }

  /** @param {Kind} kind */
  #build(kind) {
    const [obstacles = [], space] = [this.#shown[kind], this.#first?.space];
    if (!space) return;
    const parts = obstacles.flatMap(({ solids, material = "" }) =>
      solids.map((shape) => ({ solid: solidOf(shape, space), material })),
    );
    const placed = obstacles.flatMap(({ mesh_digest: digest, center, rotation }) => {
      const surface = digest && this.#mesh(digest);
      if (!surface) return [];
      const [at, size] = [new Vector3().fromArray(center), new Vector3(1, 1, 1)];
      const matrix = space.matrix.multiply(new Matrix4().compose(at, turnOf(rotation), size));
      return [{ surface, matrix }];
    });
    const own = new Surface(solidTriangles(parts), MOST_OUTLINED_OBSTACLE_TRIANGLES);
    this.layers[kind].set(own, placed);
  }

  /** @param {string} digest */
  #isUsed(digest) {
    return Object.values(this.#shown).some((list) =>
      list.some((each) => each.mesh_digest === digest),
    );
  }

  /**
   * In the world's own axes. One that has not come yet is asked for.
   * @param {string} digest
   */
  #mesh(digest) {
    const meshes = this.#meshes;
    if (meshes.has(digest)) return meshes.get(digest);
    const idle = [...meshes.keys()].filter((each) => !this.#isUsed(each));
    for (const old of idle.slice(0, -MOST_IDLE_MESHES)) {
      meshes.get(old)?.dispose();
      meshes.delete(old);
    }
    meshes.set(digest, undefined);
    void this.#download(digest, (file) => {
      meshes.set(
        digest,
        new Surface(levelTriangles(file, (vertex) => new Vector3().fromArray(vertex))),
      );
      for (const kind of /** @type {Kind[]} */ (Object.keys(this.layers))) this.#build(kind);
      this.stage.redraw();
    }).then(() => meshes.get(digest) ?? meshes.delete(digest));
    return undefined;
  }

  /**
   * Tries for as long as the mesh is wanted.
   * @param {string} digest Empty for the level.
   * @param {(file: ArrayBuffer) => void} arrived
   */
  async #download(digest, arrived) {
    const first = this.#first;
    while (first && first === this.#first && (!digest || this.#isUsed(digest))) {
      const path = `${worldPath(first.view.world.id)}/mesh${digest && `?digest=${digest}`}`;
      const file = await send("GET", path)
        .then((response) => response.arrayBuffer())
        .catch(() => undefined);
      if (file && first === this.#first) return arrived(file);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
