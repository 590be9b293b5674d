// The canvas and its camera. It draws only when something has changed.
import { colour } from "./looks.js";
import { OrbitControls } from "./OrbitControls.js";
import * as THREE from "./three.module.js";

const FIELD_OF_VIEW = 38;
const KEY_RADIANS = 0.1;
const KEY_ZOOM = 1.2;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Stage {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  /** A shader's uniform: the width of a pixel, one metre from the eye. */
  pixel = { value: 0 };
  /** Another: how far the eye is from what it looks at. */
  reach = { value: 1 };
  size = new THREE.Vector2(1, 1);
  #isDue = false;

  /**
   * Throws if the browser has no WebGL.
   * @param {HTMLElement} viewport
   * @param {() => void} drawn Called after each picture.
   */
  constructor(viewport, drawn) {
    this.viewport = viewport;
    this.drawn = drawn;
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.setClearColor(colour("sky"));
    viewport.prepend(this.renderer.domElement);
    this.controls = new OrbitControls(this.camera, viewport);
    Object.assign(this.controls, { enableKeys: false, minDistance: 0.5, maxDistance: 300_000 });
    this.controls.addEventListener("change", () => this.redraw());
    viewport.addEventListener("keydown", (event) => this.#onKey(event));
    this.renderer.domElement.addEventListener("webglcontextrestored", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(viewport);
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => this.draw());
  }

  /** Draws now. */
  draw() {
    this.#isDue = false;
    this.#measure();
    this.renderer.render(this.scene, this.camera);
    this.drawn();
  }

  #measure() {
    const { clientWidth, clientHeight } = this.viewport;
    const size = new THREE.Vector2(Math.max(clientWidth, 1), Math.max(clientHeight, 1));
    const ratio = Math.min(devicePixelRatio, 2);
    if (!size.equals(this.size) || ratio !== this.renderer.getPixelRatio())
      this.renderer.setDrawingBufferSize(size.x, size.y, ratio);
    this.size = size;
    const reach = (this.reach.value = this.camera.position.distanceTo(this.controls.target));
    Object.assign(this.camera, {
      aspect: size.x / size.y,
      near: reach / 30,
      far: reach * 30 + 300,
    });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    this.pixel.value = (2 * Math.tan((FIELD_OF_VIEW * Math.PI) / 360)) / size.y;
  }

  /**
   * Looks from a direction, from as near as shows every point.
   * @param {THREE.Vector3[]} points
   * @param {THREE.Vector3} from
   */
  frame(points, from) {
    const box = new THREE.Box3().setFromPoints(points);
    const centre = box.getCenter(this.controls.target);
    const back = from.clone().normalize();
    const right = new THREE.Vector3(0, 1, 0).cross(back).normalize();
    const up = back.clone().cross(right);
    this.#measure();
    const slope = (this.pixel.value * this.size.y) / 2;
    const offsets = points.map((point) => point.clone().sub(centre));
    /** @type {(axis: THREE.Vector3, opening: number) => number} */
    const fitAlong = (axis, opening) => {
      const [high, low] = [1, -1].map((sign) =>
        offsets.reduce(
          (most, p) => Math.max(most, sign * p.dot(axis) + opening * p.dot(back)),
          -Infinity,
        ),
      );
      centre.addScaledVector(axis, (high - low) / 2);
      return (high + low) / (2 * opening);
    };
    // The margins leave room for the banner, the tools and the labels.
    const distance = Math.max(
      fitAlong(right, 0.84 * slope * this.camera.aspect),
      fitAlong(up, 0.52 * slope),
      12,
    );
    this.camera.position.copy(centre).addScaledVector(back, distance);
    this.controls.update();
  }

  /** @param {THREE.Vector3} point */
  centreOn(point) {
    this.camera.position.add(point.clone().sub(this.controls.target));
    this.controls.target.copy(point);
    this.controls.update();
  }

  /**
   * In pixels from the top left; undefined if it is out of sight.
   * @param {THREE.Vector3} point
   */
  project(point) {
    const { x, y, z } = point.clone().project(this.camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
    return new THREE.Vector2(((1 + x) / 2) * this.size.x, ((1 - y) / 2) * this.size.y);
  }

  /**
   * Whether it is well inside the picture, clear of the banner and the tools.
   * @param {THREE.Vector3} point
   */
  hasInSight(point) {
    this.#measure();
    const { x, y } = this.project(point)?.divide(this.size) ?? { x: -1, y: -1 };
    return x > 0.04 && x < 0.96 && y > 0.2 && y < 0.88;
  }

  rememberCamera() {
    this.controls.saveState();
  }

  restoreCamera() {
    this.controls.reset();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const zoom = { "+": -1, "=": -1, "-": 1 }[event.key] ?? 0;
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    if (event.ctrlKey || event.metaKey || event.altKey || !(zoom || across || down)) return;
    event.preventDefault();
    this.controls.dispatchEvent({ type: "start", target: null }); // As a drag does.
    const { target } = this.controls;
    const eye = new THREE.Spherical().setFromVector3(this.camera.position.clone().sub(target));
    eye.radius *= KEY_ZOOM ** zoom;
    if (event.shiftKey) {
      const step = new THREE.Vector3(across, 0, down).applyAxisAngle(this.camera.up, eye.theta);
      target.addScaledVector(step, eye.radius / 20);
    } else {
      eye.theta += across * KEY_RADIANS;
      eye.phi += down * KEY_RADIANS;
    }
    this.camera.position.setFromSpherical(eye.makeSafe()).add(target);
    this.controls.update();
  }
}
