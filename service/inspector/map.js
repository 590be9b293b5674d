// Draws the level, the obstacles and a grid below them. The map can be cut away or seen through.
import { colour } from "./looks.js";
import * as THREE from "./three.module.js";
import { emptyTriangles } from "./triangles.js";

/** @typedef {import("./triangles.js").Triangles} Triangles */

const MOST_OUTLINED = 30_000; // Finding creases is slow.
const GROUND_METRES = 3000;

const VERTEX = `
  attribute float material;
  varying vec3 place;
  varying float shade;

  void main() {
    place = (modelMatrix * vec4(position, 1)).xyz;
    shade = material;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1);
  }`;

const FRAGMENT = `
  uniform vec3 base, sky;
  uniform float cut, reach, opacity;
  varying vec3 place;
  varying float shade;

  float grid(float spacing) {
    vec2 cell = place.xz / spacing, soft = fwidth(cell) + 1e-6;
    vec2 away = abs(fract(cell - 0.5) - 0.5) / soft;
    return max(1.0 - min(away.x, away.y), 0.0) * (1.0 - smoothstep(0.05, 0.3, max(soft.x, soft.y)));
  }

  void main() {
    vec3 colour = base;
    #ifndef OUTLINE
      vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
      float hue = floor(shade + 0.5) * 2.4;
      colour *= 1.0 + 0.07 * cos(hue + vec3(0, 0.5, 1));
      colour *= 1.0 + dot(normal, vec3(-0.12, -0.22, 0.2));
      colour += step(0.7, abs(normal.y)) * (0.03 * grid(1.0) + 0.04 * grid(5.0));
      colour += 0.3 * step(cut - 1.5 * fwidth(place.y), place.y) * step(abs(normal.y), 0.99);
    #endif
    if (place.y > cut) discard;
    float haze = smoothstep(reach, 3.0 * reach + 20.0, distance(cameraPosition, place));
    gl_FragColor = vec4(mix(colour, sky, HAZE * haze), opacity);
  }`;

/** @param {Triangles} triangles */
function geometryOf({ corners, materials }) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(corners, 3));
  geometry.setAttribute("material", new THREE.BufferAttribute(materials, 1));
  return geometry;
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {string} base
 * @param {{value: number}} cut
 * @param {Record<string, unknown>} defines
 */
function materialOf(stage, base, cut, defines) {
  const material = new THREE.ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    defines,
    side: THREE.DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
    uniforms: {
      base: { value: new THREE.Color(base) },
      sky: { value: colour("sky") },
      cut,
      reach: stage.reach,
      opacity: { value: 1 },
    },
  });
  material.extensions.derivatives = true;
  return material;
}

/** Triangles of one colour, with their creases drawn in. */
class Layer {
  triangles = emptyTriangles();
  bounds = new THREE.Box3();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {{value: number}} cut
   * @param {string} face
   * @param {string} edge
   */
  constructor(stage, cut, face, edge) {
    this.paint = materialOf(stage, face, cut, { HAZE: 0.8 });
    this.faces = new THREE.Mesh(geometryOf(this.triangles), this.paint);
    this.edges = new THREE.LineSegments(
      geometryOf(this.triangles),
      materialOf(stage, edge, cut, { HAZE: 0.9, OUTLINE: true }),
    );
    this.faces.frustumCulled = this.edges.frustumCulled = false;
    stage.scene.add(this.faces, this.edges);
  }

  /**
   * @param {Triangles} triangles
   * @param {number} [mostOutlined]
   */
  set(triangles, mostOutlined = MOST_OUTLINED) {
    const count = triangles.corners.length / 9;
    this.faces.geometry.dispose();
    this.edges.geometry.dispose();
    this.triangles = triangles;
    this.bounds.setFromArray(triangles.corners);
    this.faces.geometry = geometryOf(triangles);
    this.faces.visible = count > 0;
    this.edges.visible = count > 0 && count <= mostOutlined;
    if (this.edges.visible) this.edges.geometry = new THREE.EdgesGeometry(this.faces.geometry, 25);
  }

  /** @param {boolean} isOn */
  seeThrough(isOn) {
    Object.assign(this.paint, { transparent: isOn, depthWrite: !isOn });
    this.paint.uniforms.opacity.value = isOn ? 0.22 : 1;
  }
}

export class GameMap {
  /** A shader's uniform: nothing is drawn above this height. */
  cut = { value: 1e9 };

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.level = new Layer(stage, this.cut, "#344056", "#5d6d8a");
    this.obstacles = new Layer(stage, this.cut, "#484d59", "#b09c7a");
    const paint = materialOf(stage, "#141b27", { value: 1e9 }, { HAZE: "1.0" });
    const plane = new THREE.PlaneBufferGeometry(GROUND_METRES, GROUND_METRES, 30, 30);
    this.ground = new THREE.Mesh(plane.rotateX(-Math.PI / 2), paint);
    paint.depthWrite = false;
    this.ground.renderOrder = -1;
    stage.scene.add(this.ground);
  }

  /** Empty if there is no map. */
  get bounds() {
    return this.level.bounds.clone().union(this.obstacles.bounds);
  }
}
